package sdkapi_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// orchard is a node with one account, one app and the links pears and plums.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t     *testing.T
	appID string
}

func start(t *testing.T) orchard {
	t.Parallel()
	return plant(t, nodetest.Start(t, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0"), "orchard")
}

func plant(t *testing.T, n *nodetest.Node, username string) orchard {
	o := orchard{Node: n, Account: n.NewAccount(username), t: t}
	o.appID = o.Owner.Post("apps", apitest.App).Want(http.StatusCreated).Field("id")
	for _, slug := range []string{"pears", "plums"} {
		o.Owner.Post("links", object{"slug": slug}).Want(http.StatusCreated)
	}
	return o
}

// tap returns the referrer that Play would pass on. Its address is no install's.
func (o orchard) tap(path string) string {
	o.t.Helper()
	return o.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", "198.51.100.1").Get("/r/" + o.Username + "/" + path).Referrer()
}

// install is a first launch after a tap on path, or an organic one for "".
func (o orchard) install(device, path string, more ...any) string {
	o.t.Helper()
	body := object{"device_id": device, "os": "android"}
	if path != "" {
		body["install_referrer"] = o.tap(path)
	}
	for pair := range slices.Chunk(more, 2) {
		body[pair[0].(string)] = pair[1]
	}
	return o.SDK.Post("app-installs", body).Want(http.StatusOK).Field("install_id")
}

// send posts events, given as JSON, with the account key.
func (o orchard) send(device, install string, events ...string) apitest.Response {
	o.t.Helper()
	return o.Owner.Post("events", batch(device, install, events...)).Want(http.StatusOK)
}

func batch(device, install string, events ...string) string {
	return fmt.Sprintf(`{"device_id":%q,"install_id":%q,"events":[%s]}`, device, install, strings.Join(events, ","))
}

func identify(customer string) string {
	return fmt.Sprintf(`{"type":"identify","customer_id":%q}`, customer)
}

// rows returns the account's rows of a table, each as its columns with | between them.
func (o orchard) rows(columns, table, rest string) []string {
	o.t.Helper()
	o.Settle()
	row := "coalesce(" + strings.ReplaceAll(columns, "; ", ", '') || '|' || coalesce(") + ", '') || ''"
	return nodetest.Rows[string](o.Node, "SELECT "+row+" FROM "+table+" WHERE user_id = ? "+rest, o.ID)
}

func (o orchard) want(columns, table, rest string, want ...string) {
	o.t.Helper()
	if got := o.rows(columns, table, rest); !slices.Equal(got, want) {
		o.t.Errorf("%s of %s:\n got %q\nwant %q", columns, table, got, want)
	}
}
