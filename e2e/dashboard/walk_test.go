package dashboard_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

// These need an invitation, a token or a setting to be more than an error page.
var gated = regexp.MustCompile(`^/(setup|sign-up|enter|reset-password|accept-invite|new-account|api/auth/.*)$`)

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
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	n.NewAccount("first")
	pagetest.Enter(t, n, auth.Recipient{Username: "first"}) // becomes the operator, so that nobody else does
	ours, theirs := pagetest.NewTenant(t, n, "orchard"), pagetest.NewTenant(t, n, "rival")
	team := map[ui.Role]*pagetest.Client{}
	for role, name := range map[ui.Role]accounts.Role{ui.Viewer: accounts.Viewer, ui.Member: accounts.Member, ui.Owner: accounts.Owner} {
		team[role], _ = pagetest.Teammate(t, n, ours.ID, string(name)+"@example.com", name)
	}
	operator := pagetest.Enter(t, n, auth.Recipient{Username: "first"})
	before := state(t, n)

	for _, route := range n.Dashboard.Routes() {
		name := route.Method + " " + route.Pattern()
		want := func(who string, answer pagetest.Page, status int) {
			if answer.Status != status {
				t.Errorf("%s, %s: got %d, want %d", name, who, answer.Status, status)
			}
		}
		path, _ := pagetest.Address(t, route, ours, ours)
		if route.Role == 0 {
			t.Errorf("%s declares no role", name)
		}
		if route.Method != http.MethodGet {
			want("from another site", team[ui.Owner].With("Sec-Fetch-Site", "cross-site").Do(route.Method, path, nil), http.StatusForbidden)
			want("from a link host", team[ui.Owner].With("Origin", "http://rival.localhost").Do(route.Method, path, nil),
				http.StatusForbidden)
		}
		if answer := team[ui.Owner].With("Host", "orchard.localhost").Do(route.Method, path, nil); answer.Header.Get("Cross-Origin-Opener-Policy") != "" {
			t.Errorf("%s is served on a link host", name)
		}
		if route.Role == ui.Public {
			continue
		}
		if answer := pagetest.NewClient(n).Do(route.Method, path, nil); answer.Status != http.StatusUnauthorized && !answer.LeadsToSignIn() {
			t.Errorf("%s, with no session: got %d", name, answer.Status)
		}
		for role, person := range team {
			if role < route.Role {
				want("as "+role.String(), person.Do(route.Method, path, nil), http.StatusForbidden)
			}
		}
		if route.Role.InAccount() {
			want("as an operator who is not on the team", operator.Do(route.Method, path, nil), http.StatusNotFound)
			foreign, _ := pagetest.Address(t, route, theirs, theirs)
			want("in another account", team[ui.Owner].Do(route.Method, foreign, nil), http.StatusNotFound)
			if mixed, usedID := pagetest.Address(t, route, ours, theirs); usedID {
				want("with another account's id", team[ui.Owner].Do(route.Method, mixed, nil), http.StatusNotFound)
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
	testenv.Slow(t, "makes an account for each route")
	t.Parallel()
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	readOnly := pagetest.NewTenant(t, n, "orchard")
	for i, route := range n.Dashboard.Routes() {
		account := readOnly
		for _, role := range []ui.Role{ui.Viewer, ui.Member, ui.Owner} {
			if route.Role.InAccount() && role < route.Role || !route.Role.InAccount() && role != ui.Viewer {
				continue
			}
			if route.Method != http.MethodGet && route.Role.InAccount() { // it may delete what the next one needs
				account = pagetest.NewTenant(t, n, fmt.Sprintf("%s-%d", role, i))
			}
			email := fmt.Sprintf("%s-%d@example.org", role, i)
			person, _ := pagetest.Teammate(t, n, account.ID, email, accounts.Role(role.String()))
			if route.Role == ui.Operator {
				person = pagetest.Enter(t, n, auth.Recipient{Email: email, Operator: true})
			}
			path, _ := pagetest.Address(t, route, account, account)
			answer := person.Do(route.Method, path, nil)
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
	n, _, owner := pagetest.Orchard(t)
	n.Dashboard.Add(ui.Route{Method: http.MethodGet, Path: "/forgotten", Handle: func(v *ui.Visit) error { return v.JSON("open") }})
	owner.Get("/dashboard/forgotten").Says(http.StatusForbidden, "declares no role")
}

func TestTooLowARoleIsNamed(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	member, _ := pagetest.Teammate(t, n, account.ID, "member@example.com", accounts.Member)
	member.Do(http.MethodPut, "/api/admin/settings/retention", `{"retention_days":30}`).
		WantError(http.StatusForbidden, "insufficient_role").Has("error.role", "member").Has("error.required_role", "owner")
	owner.Do(http.MethodPut, "/api/admin/settings/retention", `{"retention_days":30}`).Want(http.StatusOK).
		Has("effective_retention_days", 30)
}

func TestALinkCanBeNamedDashboard(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	account.Owner.Post("links", `{"slug":"dashboard","fallback_url":"https://orchard.example/board"}`).Want(http.StatusCreated)
	answer := owner.With("Host", "orchard.localhost").With("User-Agent", apitest.Desktop).Get("/dashboard")
	if got := answer.Header.Get("Location"); !strings.HasPrefix(got, "https://orchard.example/board") {
		t.Errorf("the tap led to %q", got)
	}
}
