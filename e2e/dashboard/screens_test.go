package dashboard_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/testenv"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

// TestEveryScreenFitsAPhone opens each page of the route table in a browser,
// which fails on a console error.
func TestEveryScreenFitsAPhone(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	n := nodetest.Start(t, "OPEN_SIGNUPS=true", "SIGN_IN_RATE_LIMIT=0")
	full, empty := pagetest.NewTenant(t, n, "orchard"), pagetest.Tenant{Account: n.NewAccount("empty")}
	full.Owner.Post("links", `{"slug":"a-long-slug-for-the-spring-sale-of-pears-and-plums","campaign":"Spring sale in every region","label":"Poster",
		"target":"https://orchard.example/a/long/path/that/goes/on/and/on?with=a&query=string","disabled":true}`).Want(http.StatusCreated)
	n.Visitor().Post("/api/contact", `{"name":"Sender","email":"sender@example.com","subject":"A question","message":"May I have an account?"}`)

	for _, account := range []pagetest.Tenant{full, empty} {
		t.Run(account.Username, func(t *testing.T) {
			to := auth.Recipient{Username: account.Username, Operator: true}
			probe := pagetest.Enter(t, n, to)
			browser.OnEachScreen(t, chromium, func(c browser.Camera) {
				c.Visit(testenv.Must(n.Accounts.NewLoginLink(t.Context(), to)).URL)
				for _, route := range n.Dashboard.Routes() {
					if route.Method != http.MethodGet || account.IDs == nil && (!route.Role.InAccount() || strings.Count(route.Path, ":") > 1) {
						continue
					}
					path, _ := pagetest.Address(t, route, account, account)
					if answer := probe.Get(path); answer.Status != http.StatusOK || !strings.HasPrefix(answer.Body, "<!doctype html>") {
						continue // a redirect, a file, or a page that needs a token
					}
					c.Visit(n.Hosts.Web + path)
					c.Look(account.Username + regexp.MustCompile(`\W+`).ReplaceAllString(strings.TrimPrefix(route.Path, "/:account"), "-"))
				}
			})
		})
	}
}
