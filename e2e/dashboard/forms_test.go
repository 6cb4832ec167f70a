package dashboard_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"tapline/node/frame/auth"
	"tapline/node/links"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/exports"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
	"tapline/testenv/fakedns"
	"tapline/testenv/fakemail"
	"tapline/testenv/fakeoidc"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

// isForm is false for JSON routes, a form's live preview, and the route that only carries a form through a sign-in.
func isForm(path string) bool {
	return !strings.HasPrefix(path, "/api/") && !strings.HasSuffix(path, "/destinations") && path != "/me/kept-form"
}

func TestEveryFormIsSafeToSendTwiceAndFromAStaleTab(t *testing.T) {
	t.Parallel()
	laptop := browser.Laptop(apitest.Desktop)
	laptop.AllowedErrors = []string{"status of 40", "status of 410"} // each is checked where it is expected
	if !browser.TakingScreenshots() {
		laptop.Width, laptop.Height = 200, 100 // painting would take most of the time
	}
	tab, box := browser.Start(t).Open(t, laptop), fakemail.New(t)
	_, resolver := fakedns.Start(t)
	n := nodetest.Start(t, fakeoidc.New(t).Settings(append(box.Settings, "OPEN_SIGNUPS=1", "WEBHOOK_ALLOW_PRIVATE=1",
		"RESET_RATE_LIMIT=0", "MAIL_RATE_LIMIT=0", "CUSTOM_DOMAIN_TARGET=edge.tapline.example", "CUSTOM_DOMAIN_DNS="+resolver)...)...)
	n.Links.FileChecker = links.NewFileChecker(unconnectedDialer(), nil)
	s := &sender{tab, t, n, map[string]bool{}}

	s.setUp()
	s.resetPassword(box)
	tenant := pagetest.NewTenant(t, n, "orchard")
	s.enter(auth.Recipient{Username: "orchard", Operator: true})
	s.editLinks(tenant)
	s.editApps(tenant)
	s.changeSettings(tenant)
	s.connectServices(tenant)
	s.moveData(tenant)
	s.changeCosts()
	s.changeTeam(box)
	s.handleAlerts() // after all that reads the mailbox, since it sends mail
	s.changeLogin()

	for _, route := range n.Dashboard.Routes() {
		if route.Method == http.MethodPost && isForm(route.Path) && !s.covered[route.Path] {
			t.Errorf("add the form of POST %s to e2e/dashboard/forms_test.go", route.Path)
		}
	}
}

// unconnectedDialer looks up no name and opens no socket.
func unconnectedDialer() *net.Dialer {
	refused := errors.New("the test has no network")
	noLookup := func(context.Context, string, string) (net.Conn, error) { return nil, refused }
	return &net.Dialer{
		Resolver: &net.Resolver{PreferGo: true, Dial: noLookup},
		Control:  func(string, string, syscall.RawConn) error { return refused },
	}
}

func (s *sender) enter(who auth.Recipient) {
	s.Visit(testenv.Must(s.n.Accounts.NewLoginLink(s.t.Context(), who)).URL)
}

func (s *sender) pathOf(link string) string { return strings.TrimPrefix(link, s.n.Hosts.Web) }

func (s *sender) sees(text string) {
	s.t.Helper()
	if page := s.Eval("document.body.innerText"); !strings.Contains(page, text) {
		s.t.Errorf("the page lacks %q:\n%s", text, page)
	}
}

func (s *sender) setUp() {
	s.twice(form{
		route: "/setup", page: s.pathOf(s.n.Accounts.SetupLink(s.t.Context())), stale: http.StatusConflict,
		input: []string{"username", "first", "email", "first@example.com", "password", pagetest.Password},
	})
	s.n.Visitor().WithKey(s.Eval(`document.querySelector(".notice code").textContent`)).Get("/api/v1/links").Want(http.StatusOK)
	s.twice(form{route: "/:account/start/app", page: "/dashboard/first/start", input: []string{"name", "First"}, makes: true})
	s.twice(form{route: "/:account/start/link", page: "/dashboard/first/start", input: []string{"slug", "one"}, stale: http.StatusConflict})
	s.twice(form{route: "/new-account", page: "/dashboard/new-account", input: []string{"username", "second"}, stale: http.StatusConflict})
	s.twice(form{route: "/contact", page: "/dashboard/contact", input: []string{"name", "A", "message", "One\nTwo"}, makes: true})
	s.twice(form{route: "/admin/messages/:message/delete", page: "/dashboard/admin/messages"})
	s.twice(form{route: "/sign-out", page: "/dashboard/me"})
}

func (s *sender) resetPassword(box fakemail.Mailbox) {
	s.twice(form{route: "/sign-in-with", page: "/dashboard/sign-in", button: "[name=provider]", reads: true, noPage: true})
	s.twice(form{route: "/forgot-password", page: "/dashboard/forgot-password", input: []string{"email", "first@example.com"}, makes: true})
	// One mail is for the first tab's three sends, and one for the stale tab's, which cancels it.
	link := box.Link("first@example.com")
	if other := box.Link("first@example.com"); s.n.Visitor().Get(s.pathOf(other)).Status == http.StatusOK {
		link = other
	}
	s.twice(form{route: "/reset-password", page: s.pathOf(link), input: []string{"password", pagetest.Password}, stale: http.StatusGone})
	s.twice(form{
		route: "/sign-in", page: "/dashboard/sign-in", makes: true,
		input: []string{"email", "first@example.com", "password", pagetest.Password},
	})
}

func (s *sender) editLinks(tenant pagetest.Tenant) {
	const link, route = "links/of-orchard", "/:account/links/:slug"
	s.twice(form{route: "/:account/new-link", page: "new-link", input: []string{"target", "https://a.example"}, makes: true})
	s.conflict(edit{route + "/settings", link + "/settings", "label", "Mine", "Theirs", []string{"og_description", "One\nTwo"}})

	s.open(link + "/settings")
	s.click(form{route: route + "/state?to=paused"})
	s.Do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	s.WaitFor(`location.pathname.endsWith("/settings") && document.readyState == "complete"`)
	s.Eval(script(form{route: route + "/settings"}, "fill", []string{"label", "After Back"}))
	s.click(form{route: route + "/settings"})
	tenant.Owner.Get(link).Has("label", "After Back")
	s.n.WantCount(1, pausedLinks)
	s.twice(form{route: route + "/state?to=resumed", page: link})

	s.conflict(edit{route + "/rules/:rule", link + "/rules/1", "percent", "10", "20", []string{"countries", "DE"}})
	s.twice(form{route: route + "/rules/:rule", page: link + "/rules/new", makes: true,
		input: []string{"percent", "5", "target", "https://b.example"}})
	s.twice(form{route: route + "/rules", page: link + "/rules", button: "[name=up]", stale: http.StatusConflict})
	s.twice(form{route: route + "/rules", page: link + "/rules", button: "[name=remove]", stale: http.StatusConflict})
	tenant.Owner.Put(link, `{"routing_rules":[{"percent":50,"target":"https://b.example"}]}`).Want(http.StatusOK)
	s.twice(form{route: route + "/ab-test", page: link + "/ab-test", button: "[name=arm]", stale: http.StatusConflict})
	s.twice(form{route: route + "/copy", page: link + "/copy", makes: true})
	s.twice(form{route: "/:account/edit-links", page: "edit-links?slug=of-orchard", input: []string{"add_tags", "spring"}})
	ticked := []string{"slug", "true"}
	s.twice(form{route: "/:account/qr-codes", page: "links", input: ticked, button: "[formaction*=qr-codes]", reads: true})
	s.twice(form{route: "/:account/selected-links", page: "links", input: ticked, button: "[value=archive]"})
	s.twice(form{route: route + "/state?to=deleted", page: link, stale: http.StatusNotFound})
	s.twice(form{route: route + "/state?to=purged", page: link, stale: http.StatusNotFound})

	temporary := tenant.Owner.Post("temp-links", `{"target":"https://a.example"}`).Field("slug")
	s.conflict(edit{route + "/settings", "links/" + temporary + "/settings", "og_title", "Mine", "Theirs", nil})
	s.n.Exec(`UPDATE links SET expires_at = 1 WHERE slug = ?`, temporary)
	s.twice(form{route: "/:account/delete-expired-links", page: "links?kind=temporary"})

	template := "templates/" + tenant.IDs["template"]
	s.twice(form{route: "/:account/new-template", page: "new-template", input: []string{"name", "Autumn"}, makes: true})
	s.conflict(edit{"/:account/templates/:template", template, "name", "Mine", "Theirs", []string{"og_title", "Title"}})
	s.twice(form{route: "/:account/templates/:template/delete", page: template, stale: http.StatusNotFound})
}

func (s *sender) editApps(tenant pagetest.Tenant) {
	app, route := "apps/"+tenant.IDs["app"], "/:account/apps/:app"
	s.twice(form{route: "/:account/new-app", page: "new-app", input: []string{"name", "Another"}, makes: true})
	s.conflict(edit{route + "/settings", app + "/settings", "name", "Mine", "Theirs", []string{"ios_app_scheme", "theirs"}})
	s.twice(form{route: route + "/check-files", page: app, reads: true})

	s.open(app + "/stores")
	s.click(form{route: route + "/stores"})
	s.conflict(edit{route + "/stores", app + "/stores", "play_service_account", "mine@a.example", "theirs@a.example", nil})
	s.twice(form{route: route + "/stores/rotate", page: app + "/stores"})
	s.twice(form{route: route + "/stores/disable", page: app + "/stores"})

	var logo bytes.Buffer
	if err := png.Encode(&logo, image.NewGray(image.Rect(0, 0, 128, 128))); err != nil {
		s.t.Fatal(err)
	}
	s.twice(form{route: "/:account/logos", page: "logos", input: []string{"logo", base64.StdEncoding.EncodeToString(logo.Bytes())}})
	s.twice(form{route: "/:account/logos/delete", page: "logos"})
	s.twice(form{route: route + "/delete", page: app + "/settings", stale: http.StatusNotFound})
}

func (s *sender) changeSettings(tenant pagetest.Tenant) {
	const route, general, keys = "/:account/settings", "settings/general", "settings/keys"
	s.conflict(edit{route + "/time-zone", general, "time_zone", "Europe/Berlin", "Asia/Tokyo", nil})
	s.conflict(edit{route + "/hosts", general, "allowed_redirect_hosts", "a.example\nb.example", "c.example", nil})
	s.conflict(edit{route + "/retention", general, "retention_days", "30", "20", nil})
	s.conflict(edit{route + "/currency", "settings/currency", "currency", "CHF", "GBP", nil})
	s.twice(form{route: route + "/keys", page: keys, input: []string{"name", "Beta"}, makes: true})
	s.twice(form{route: route + "/keys/:key/short-links", page: keys})
	s.twice(form{route: route + "/keys/:key/revoke", page: keys})
	s.twice(form{route: route + "/server-keys", page: keys, input: []string{"name", "Billing"}, makes: true})
	s.twice(form{route: route + "/server-keys/:server/revoke", page: keys})
	s.twice(form{route: route + "/test-environment", page: general, stale: http.StatusConflict})
	s.sees("shown only now")
	s.twice(form{route: route + "/account-key", page: "/dashboard/t-orchard/" + keys, makes: true})
	s.twice(form{route: route + "/delete", page: "/dashboard/t-orchard/" + general,
		input: []string{"username", "t-orchard"}, stale: http.StatusNotFound})

	const sites = "settings/site-keys"
	s.twice(form{route: "/:account/" + sites, page: sites, input: []string{"origins", "https://a.example"}, makes: true})
	s.conflict(edit{"/:account/" + sites + "/:site", sites + "/" + tenant.IDs["site"], "name", "Mine", "Theirs",
		[]string{"origins", "https://b.example\nhttps://c.example"}})
	s.twice(form{route: "/:account/" + sites + "/:site/revoke", page: sites, stale: http.StatusNotFound})

	s.twice(form{route: route + "/partners", page: "settings/partners", input: []string{"tag", "video"}, makes: true})
	s.sees("shown only now")
	s.twice(form{route: route + "/partners/:partner/revoke", page: "settings/partners", stale: http.StatusNotFound})

	const domains = "settings/domains"
	second := tenant.Account
	second.Username = "second"
	pagetest.NewDomain(s.t, s.n, second)
	for _, action := range []string{"canonical", "check", "remove", "restore"} {
		s.twice(form{route: route + "/domains/:domain/" + action, page: domains})
	}
	s.twice(form{route: route + "/domains", page: domains, input: []string{"hostname", "get.orchard.example"}, stale: http.StatusConflict})
}

func (s *sender) connectServices(tenant pagetest.Tenant) {
	const hooks, route = "settings/webhooks", "/:account/settings/webhooks/:webhook"
	hook, receiver := hooks+"/"+tenant.IDs["webhook"], s.n.URL+"/healthz"
	s.twice(form{route: "/:account/" + hooks, page: hooks, input: []string{"url", receiver}, makes: true})
	s.sees("whsec_")
	s.conflict(edit{route, hook, "url", receiver + "?mine", receiver + "?theirs", nil})
	for _, action := range []string{"/test", "/deliveries/:delivery/resend", "/secret"} {
		s.twice(form{route: route + action, page: hook, makes: true})
	}
	s.twice(form{route: route + "/delete", page: hook, stale: http.StatusNotFound})

	const added, destination = "settings/new-data-destination/", "/:account/settings/data-destinations/:destination"
	s.twice(form{route: "/:account/" + added + ":service", page: added + "posthog", makes: true,
		input: []string{"secret", "phc_made_up", "url", s.n.URL}})
	postHog := "settings/data-destinations/" + tenant.Owner.Get("destinations").Field("data.1.id")
	s.conflict(edit{destination, postHog, "name", "Mine", "Theirs", nil})
	s.twice(form{route: destination + "/test", page: postHog, makes: true})
	s.twice(form{route: destination + "/delete", page: postHog, stale: http.StatusNotFound})

	const integrations = "settings/integrations"
	for _, provider := range []string{"revenuecat", "stripe"} {
		for _, action := range []string{"", "/rotate", "/disable"} {
			s.twice(form{route: "/:account/" + integrations + "/" + provider + action, page: integrations})
		}
	}
}

func (s *sender) handleAlerts() {
	s.enter(auth.Recipient{Username: "orchard"})
	s.n.Exec(`UPDATE alerts SET resolved_at = NULL, ending = NULL`)
	s.twice(form{route: "/:account/alerts/:alert/expected", page: "alerts"})
	s.twice(form{route: "/:account/alerts/test", page: "alerts", makes: true})

	// It has only lists of checkboxes, which conflict cannot fill. Each tab changes one, and both are kept.
	choices := form{route: "/:account/alerts"}
	s.open("alerts")
	call[landing](s, choices, "sendFromOtherTab", []string{"kinds", "false"})
	s.Eval(script(choices, "fill", []string{"mail_to", "false"}))
	s.click(choices)
	s.n.WantCount(1, `SELECT count(*) FROM alert_settings WHERE kinds_off = '["matching"]' AND person_ids NOT NULL`)
	s.covered[choices.route] = true
	s.twice(choices)
}

func (s *sender) moveData(tenant pagetest.Tenant) {
	sheet := base64.StdEncoding.EncodeToString([]byte("slug,target\nplums,https://a.example\n"))
	s.twice(form{route: "/:account/import", page: "import", input: []string{"file", sheet}, reads: true})
	s.twice(form{route: "/:account/import", button: "[name=confirm]"})
	s.sees("Imported")
	s.twice(form{route: "/:account/import/key", page: "import", input: []string{"key", "dtg_pub_" + strings.Repeat("ab", 16)}})

	s.twice(form{route: "/:account/settings/exports", page: "settings/exports", noPage: true})
	s.twice(form{route: "/:account/settings/export-rows", page: "overview/breakdown", button: "[name=data]", noPage: true})
	s.n.Write(func(tx *storage.Tx) error {
		_, err := exports.AddJob(tx, "clicks", exports.Selection{AccountID: tenant.ID}, 0)
		return err
	})
	s.twice(form{route: "/:account/settings/exports/:export/delete", page: "settings/exports"})

	install, customer := "installs/"+tenant.IDs["install"], "customers/"+tenant.IDs["customer"]
	s.twice(form{route: "/:account/installs/:install/export", page: install, noPage: true})
	s.twice(form{route: "/:account/customers/:customer/export", page: customer, noPage: true})
	s.twice(form{route: "/:account/installs/:install/erase", page: install, stale: http.StatusNotFound})
	s.twice(form{route: "/:account/customers/:customer/erase", page: customer, stale: http.StatusNotFound})
}

func (s *sender) changeCosts() {
	const route = "/:account/costs"
	today := s.n.Now().UTC().Format("2006-01-02")
	export := base64.StdEncoding.EncodeToString([]byte("Campaign name,Day,Amount spent (EUR)\nPears," + today + ",5\n"))
	s.twice(form{route: route + "/upload", page: "costs", input: []string{"file", export}, reads: true})
	s.twice(form{route: route + "/upload", button: "[name=confirm]"})
	s.sees("Pears")
	s.twice(form{route: route + "/new", page: "costs/new", input: []string{"network", "x", "campaign", "A", "date", today, "cost", "1"}})
	s.twice(form{route: route + "/map", page: "costs?map=Pears&network=meta", input: []string{"campaign", "pears"}})
	s.twice(form{route: route + "/unmap", page: "costs", stale: http.StatusNotFound})
	s.twice(form{route: route + "/delete", page: "costs/delete?network=meta", stale: http.StatusConflict})
}

func (s *sender) changeTeam(box fakemail.Mailbox) {
	const route, team = "/:account/settings", "settings/team"
	s.conflict(edit{route + "/team/:person/role", team, "role", "owner", "viewer", nil})
	s.twice(form{route: route + "/team/:person/remove", page: team, stale: http.StatusNotFound})
	s.twice(form{route: route + "/invites/:invite/revoke", page: team, stale: http.StatusNotFound})
	s.twice(form{route: route + "/invites", page: team, input: []string{"email", "new@example.com"}, makes: true})
	link := box.Link("new@example.com")
	if other := box.Link("new@example.com"); s.n.Visitor().Get(s.pathOf(other)).Status == http.StatusOK {
		link = other
	}
	s.click(form{route: "/sign-out"})
	s.twice(form{route: "/accept-invite", page: s.pathOf(link), input: []string{"password", pagetest.Password}, stale: http.StatusConflict})
	s.sees("You have joined")
	s.twice(form{route: route + "/leave", page: "settings/general", stale: http.StatusNotFound})
}

func (s *sender) changeLogin() {
	const me = "/dashboard/me"
	for range 2 { // a link spares the current password
		s.enter(auth.Recipient{Email: "new@example.com"})
	}
	s.twice(form{route: "/me/sessions/:session/end", page: me})
	s.twice(form{route: "/me/connect/:provider", page: me, reads: true, noPage: true})
	s.n.Write(func(tx *storage.Tx) error {
		person, err := accounts.PersonByEmail(tx, "new@example.com")
		if err != nil {
			return err
		}
		return accounts.ConnectIdentity(tx, person.ID, accounts.Identity{Issuer: s.n.Auth.Providers[0].Issuer, Subject: "new"})
	})
	s.twice(form{route: "/me/password", page: me, input: []string{"password", pagetest.Password + "!"}})
	s.twice(form{route: "/me/disconnect/:provider", page: me})
	s.twice(form{route: "/me/delete", page: me})
	s.twice(form{
		route: "/sign-up", page: "/dashboard/sign-up", stale: http.StatusConflict,
		input: []string{"username", "third", "email", "third@example.com", "password", pagetest.Password},
	})
	s.sees("shown only now")
}
