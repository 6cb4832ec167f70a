// Package sdktest plays the phones of an app: taps, first launches and events.
package sdktest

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

// Orchard is a node with one account, one app and the links pears and plums.
type Orchard struct {
	*nodetest.Node
	nodetest.Account
	T *testing.T
}

// Start makes the test parallel, and returns an orchard on a node with no rate limits.
func Start(t *testing.T, settings ...string) Orchard {
	t.Parallel()
	return Plant(t, nodetest.Start(t, append(settings, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0")...), "orchard")
}

// Plant adds an orchard to a node.
func Plant(t *testing.T, n *nodetest.Node, username string) Orchard {
	return Orchard{n, n.NewAccountWithApp(username, `{"slug":"pears"}`, `{"slug":"plums"}`), t}
}

// Tap returns the referrer that Play would pass on. Its address is no install's.
func (o Orchard) Tap(path string) string {
	o.T.Helper()
	return o.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", "198.51.100.1").
		Get("/r/" + o.Username + "/" + path).Referrer()
}

// Install is a first launch after a tap on path, or an organic one for "".
func (o Orchard) Install(device, path string, more ...any) string {
	o.T.Helper()
	body := object{"device_id": device, "os": "android"}
	if path != "" {
		body["install_referrer"] = o.Tap(path)
	}
	for pair := range slices.Chunk(more, 2) {
		body[pair[0].(string)] = pair[1]
	}
	return o.SDK.Post("app-installs", body).Want(http.StatusOK).Field("install_id")
}

// Send posts events, given as JSON, with the account key.
func (o Orchard) Send(device, install string, events ...string) apitest.Response {
	o.T.Helper()
	return o.Owner.Post("events", Batch(device, install, events...)).Want(http.StatusOK)
}

// Batch is the body that carries events, which are given as JSON.
func Batch(device, install string, events ...string) string {
	return fmt.Sprintf(`{"device_id":%q,"install_id":%q,"events":[%s]}`, device, install, strings.Join(events, ","))
}

// Identify is the event that names a device's customer.
func Identify(customer string) string {
	return fmt.Sprintf(`{"type":"identify","customer_id":%q}`, customer)
}

// Rows returns the account's rows of a table, each as its columns with | between them.
func (o Orchard) Rows(columns, table, rest string) []string {
	o.T.Helper()
	return o.Lines(columns, table+" WHERE user_id = ? "+rest, o.ID)
}

// Want checks what Rows returns.
func (o Orchard) Want(columns, table, rest string, want ...string) {
	o.T.Helper()
	if got := o.Rows(columns, table, rest); !slices.Equal(got, want) {
		o.T.Errorf("%s of %s:\n got %q\nwant %q", columns, table, got, want)
	}
}
