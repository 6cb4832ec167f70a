package pagetest

import (
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// An id makes something in an account, and returns what names it in a path.
type id func(t testing.TB, n *nodetest.Node, account nodetest.Account) string

// IDs has an entry for each path parameter that names something of an account.
// The walk fails for a parameter that is neither here nor in constants.
var IDs = map[string]id{
	"install": NewInstall, "customer": NewCustomer, "site": siteKeyID, "delivery": deliveryID, "webhook": webhookID, "export": exportID,
	"slug": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("links", `{"slug":"of-`+a.Username+`","routing_rules":[{"percent":5,"target":"https://a.example"}]}`).Field("slug")
	},
	"app": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("apps", apitest.App).Field("id")
	},
	"template": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		Enter(t, n, auth.Recipient{Username: a.Username}).
			Post(ui.AccountPath(a.Username, "new-template"), "name", "Spring").Want(http.StatusSeeOther)
		return nodetest.Rows[string](n, `SELECT id FROM link_templates WHERE user_id = ?`, a.ID)[0]
	},
	"key": func(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
		return nodetest.Rows[string](n, `SELECT id FROM api_keys WHERE user_id = ? AND kind = 'sdk'`, a.ID)[0]
	},
	"server": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("server-keys", `{"name":"Reports","access":"read"}`).Field("id")
	},
	"partner": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("partner-pages", `{"tag":"agency"}`).Field("id")
	},
	"share": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return path.Base(a.Owner.Post("partner-pages", `{"tag":"agency","name":"Spring campaign","show_revenue":true}`).Field("url"))
	},
	"domain": NewDomain, "destination": destinationID,
	"alert": func(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
		n.Exec(`INSERT INTO alerts (id, user_id, kind, subject, title, detail, ending, raised_at, resolved_at)
			VALUES (?1, ?2, 'installs', 'fell', 'Installs fell from 60 to 3 in 24 hours', 'The usual range is 45 to 77.', 'recovered', ?3, ?3)`,
			"alert-of-"+a.Username, a.ID, n.Now())
		return "alert-of-" + a.Username
	},
	"invite": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		if _, err := n.Auth.Invite(t.Context(), change.Operator.In(a.ID), 0, "invited@example.com", accounts.Viewer); err != nil {
			t.Fatal(err)
		}
		return nodetest.Rows[string](n, `SELECT id FROM invites WHERE user_id = ?`, a.ID)[0]
	},
	"person": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		_, person := Teammate(t, n, a.ID, "colleague@"+a.Username+".example", accounts.Member)
		return fmt.Sprint(person.ID)
	},
}

// constants are the parameters that name nothing of an account.
var constants = map[string]string{"subject": "nobody", "rule": "1", "file": "logo.svg", "provider": "oidc",
	"session": "none", "service": "meta", "message": "none"}

// Tenant is an account with one of everything that a path can name.
type Tenant struct {
	nodetest.Account
	IDs map[string]string
}

// NewTenant creates an account, and something for each entry of IDs.
func NewTenant(t testing.TB, n *nodetest.Node, username string) Tenant {
	made := Tenant{n.NewAccount(username), map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(IDs)) {
		made.IDs[name] = IDs[name](t, n, made.Account)
	}
	return made
}

// Address fills a route with one account's name, and another's ids. It reports whether it used any.
func Address(t testing.TB, route ui.Route, account, owner Tenant) (path string, usedID bool) {
	t.Helper()
	segments := strings.Split(route.Pattern(), "/")
	for i, segment := range segments {
		switch name, isParameter := strings.CutPrefix(segment, ":"); {
		case !isParameter:
		case name == "account":
			segments[i] = account.Username
		case constants[name] != "":
			segments[i] = constants[name]
		case owner.IDs[name] != "":
			segments[i], usedID = owner.IDs[name], true
		default:
			t.Fatalf("%s: add %q to IDs or to constants in testenv/pagetest/tenant.go", route.Path, name)
		}
	}
	return strings.Join(segments, "/") + "?account=" + account.Username, usedID
}
