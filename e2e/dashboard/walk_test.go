package dashboard_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// An id makes something in an account, and returns what names it in a path.
type id func(t testing.TB, n *nodetest.Node, account nodetest.Account) string

// ids has an entry for each path parameter that names something of an account.
// The walk fails for a parameter that is neither here nor in constants.
var ids = map[string]id{
	"install": newInstall, "customer": newCustomer, "site": siteKeyID, "delivery": deliveryID, "webhook": webhookID, "export": exportID,
	"slug": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("links", `{"slug":"of-`+a.Username+`","routing_rules":[{"percent":5,"target":"https://a.example"}]}`).Field("slug")
	},
	"app": func(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
		return a.Owner.Post("apps", apitest.App).Field("id")
	},
	"template": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		enter(t, n, auth.Recipient{Username: a.Username}).post(ui.AccountPath(a.Username, "new-template"), "name", "Spring").Want(http.StatusSeeOther)
		return nodetest.Rows[string](n, `SELECT id FROM link_templates WHERE user_id = ?`, a.ID)[0]
	},
	"key": func(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
		return nodetest.Rows[string](n, `SELECT id FROM api_keys WHERE user_id = ? AND kind = 'sdk'`, a.ID)[0]
	},
	"domain": domainID,
	"invite": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		if _, err := n.Auth.Invite(t.Context(), change.Operator.In(a.ID), 0, "invited@example.com", accounts.Viewer); err != nil {
			t.Fatal(err)
		}
		return nodetest.Rows[string](n, `SELECT id FROM invites WHERE user_id = ?`, a.ID)[0]
	},
	"person": func(t testing.TB, n *nodetest.Node, a nodetest.Account) string {
		_, person := teammate(t, n, a.ID, "colleague@"+a.Username+".example", accounts.Member)
		return fmt.Sprint(person.ID)
	},
}

// constants are the parameters that name nothing of an account.
var constants = map[string]string{"subject": "nobody", "rule": "1", "file": "logo.svg", "provider": "oidc", "session": "none", "message": "none"}

// These need an invitation, a token or a setting to be more than an error page.
var gated = regexp.MustCompile(`^/(setup|sign-up|enter|reset-password|accept-invite|new-account|api/auth/.*)$`)

type tenant struct {
	nodetest.Account
	ids map[string]string
}

func newTenant(t testing.TB, n *nodetest.Node, username string) tenant {
	made := tenant{n.NewAccount(username), map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(ids)) {
		made.ids[name] = ids[name](t, n, made.Account)
	}
	return made
}

// address fills a route with one account's name, and another's ids. It reports whether it used any.
func address(t testing.TB, route ui.Route, account, owner tenant) (path string, usedID bool) {
	t.Helper()
	segments := strings.Split(route.Pattern(), "/")
	for i, segment := range segments {
		switch name, isParameter := strings.CutPrefix(segment, ":"); {
		case !isParameter:
		case name == "account":
			segments[i] = account.Username
		case constants[name] != "":
			segments[i] = constants[name]
		case owner.ids[name] != "":
			segments[i], usedID = owner.ids[name], true
		default:
			t.Fatalf("%s: add %q to ids or to constants", route.Path, name)
		}
	}
	return strings.Join(segments, "/") + "?account=" + account.Username, usedID
}

// state is a digest of every table that a refused request must leave alone.
func state(t testing.TB, n *nodetest.Node) map[string]string {
	t.Helper()
	n.Settle()
	sums, err := storage.Checksums(n.DB.Reader(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range []string{"login_sessions", "replica_state", "sqlite_sequence", "command_results"} {
		delete(sums, table)
	}
	return sums
}

func TestEveryRouteKeepsOutThoseItIsNotFor(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	n.NewAccount("first")
	enter(t, n, auth.Recipient{Username: "first"}) // becomes the operator, so that nobody else does
	ours, theirs := newTenant(t, n, "orchard"), newTenant(t, n, "rival")
	team := map[ui.Role]*client{}
	for role, name := range map[ui.Role]accounts.Role{ui.Viewer: accounts.Viewer, ui.Member: accounts.Member, ui.Owner: accounts.Owner} {
		team[role], _ = teammate(t, n, ours.ID, string(name)+"@example.com", name)
	}
	operator := enter(t, n, auth.Recipient{Username: "first"})
	before := state(t, n)

	for _, route := range n.Dashboard.Routes() {
		name := route.Method + " " + route.Pattern()
		want := func(who string, answer page, status int) {
			if answer.Status != status {
				t.Errorf("%s, %s: got %d, want %d", name, who, answer.Status, status)
			}
		}
		path, _ := address(t, route, ours, ours)
		if route.Role == 0 {
			t.Errorf("%s declares no role", name)
		}
		if route.Method != http.MethodGet {
			want("from another site", team[ui.Owner].with("Sec-Fetch-Site", "cross-site").do(route.Method, path, nil), http.StatusForbidden)
			want("from a link host", team[ui.Owner].with("Origin", "http://rival.localhost").do(route.Method, path, nil), http.StatusForbidden)
		}
		if answer := team[ui.Owner].with("Host", "orchard.localhost").do(route.Method, path, nil); answer.Header.Get("Cross-Origin-Opener-Policy") != "" {
			t.Errorf("%s is served on a link host", name)
		}
		if route.Role == ui.Public {
			continue
		}
		if answer := newClient(n).do(route.Method, path, nil); answer.Status != http.StatusUnauthorized && !answer.leadsToSignIn() {
			t.Errorf("%s, with no session: got %d", name, answer.Status)
		}
		for role, person := range team {
			if role < route.Role {
				want("as "+role.String(), person.do(route.Method, path, nil), http.StatusForbidden)
			}
		}
		if route.Role.InAccount() {
			want("as an operator who is not on the team", operator.do(route.Method, path, nil), http.StatusNotFound)
			foreign, _ := address(t, route, theirs, theirs)
			want("in another account", team[ui.Owner].do(route.Method, foreign, nil), http.StatusNotFound)
			if mixed, usedID := address(t, route, ours, theirs); usedID {
				want("with another account's id", team[ui.Owner].do(route.Method, mixed, nil), http.StatusNotFound)
			}
		}
	}
	for table, sum := range state(t, n) {
		if sum != before[table] {
			t.Errorf("a refused request changed %s", table)
		}
	}
}

func TestEveryRouteAdmitsThoseItIsFor(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	readOnly := newTenant(t, n, "orchard")
	for i, route := range n.Dashboard.Routes() {
		account := readOnly
		for _, role := range []ui.Role{ui.Viewer, ui.Member, ui.Owner} {
			if route.Role.InAccount() && role < route.Role || !route.Role.InAccount() && role != ui.Viewer {
				continue
			}
			if route.Method != http.MethodGet && route.Role.InAccount() { // it may delete what the next one needs
				account = newTenant(t, n, fmt.Sprintf("%s-%d", role, i))
			}
			email := fmt.Sprintf("%s-%d@example.org", role, i)
			person, _ := teammate(t, n, account.ID, email, accounts.Role(role.String()))
			if route.Role == ui.Operator {
				person = enter(t, n, auth.Recipient{Email: email, Operator: true})
			}
			path, _ := address(t, route, account, account)
			answer := person.do(route.Method, path, nil)
			refused := answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden ||
				route.Method == http.MethodGet && answer.Status >= http.StatusBadRequest || route.Role.InAccount() && answer.Status == http.StatusNotFound
			if answer.Status >= http.StatusInternalServerError || refused && !gated.MatchString(route.Path) && route.Path != "/api/admin/bootstrap" {
				t.Errorf("%s %s, as %s: got %d", route.Method, route.Pattern(), role, answer.Status)
			}
			if !strings.Contains(answer.Header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s %s has no policy", route.Method, route.Pattern())
			}
		}
	}
}

func TestARouteWithNoRoleAdmitsNobody(t *testing.T) {
	n, _, owner := orchard(t)
	n.Dashboard.Add(ui.Route{Method: http.MethodGet, Path: "/forgotten", Handle: func(v *ui.Visit) error { return v.JSON("open") }})
	owner.get("/dashboard/forgotten").says(http.StatusForbidden, "declares no role")
}

func TestTooLowARoleIsNamed(t *testing.T) {
	n, account, owner := orchard(t)
	member, _ := teammate(t, n, account.ID, "member@example.com", accounts.Member)
	member.do(http.MethodPut, "/api/admin/settings/retention", `{"retention_days":30}`).
		WantError(http.StatusForbidden, "insufficient_role").Has("error.role", "member").Has("error.required_role", "owner")
	owner.do(http.MethodPut, "/api/admin/settings/retention", `{"retention_days":30}`).Want(http.StatusOK).Has("effective_retention_days", 30)
}

func TestALinkCanBeNamedDashboard(t *testing.T) {
	_, account, owner := orchard(t)
	account.Owner.Post("links", `{"slug":"dashboard","fallback_url":"https://orchard.example/board"}`).Want(http.StatusCreated)
	answer := owner.with("Host", "orchard.localhost").with("User-Agent", apitest.Desktop).get("/dashboard")
	if got := answer.Header.Get("Location"); !strings.HasPrefix(got, "https://orchard.example/board") {
		t.Errorf("the tap led to %q", got)
	}
}
