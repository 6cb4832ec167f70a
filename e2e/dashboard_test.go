package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"tapline/e2e/harness"
	"tapline/node/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

// typist uses the dashboard by keyboard.
type typist struct{ *browser.Tab }

// submit types into the named fields, and presses Enter in the last.
func (p typist) submit(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		field, keys := "[name="+pairs[i]+"]", pairs[i+1]
		if i == len(pairs)-2 {
			keys += "\r"
		}
		p.WaitFor(fmt.Sprintf(`document.readyState == "complete" && document.querySelector(%q)`, field))
		p.Eval(fmt.Sprintf(`document.querySelector(%q).select()`, field))
		p.Do(chromedp.SendKeys(chromedp.CSS(field), keys))
	}
}

func (p typist) sees(text string) {
	p.WaitFor(`document.readyState == "complete" && document.body.innerText.includes(` + strconv.Quote(text) + `)`)
}

func TestDashboardFromSetupToAViewerOnAReplica(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	cluster := harness.Start(t, 3)
	replicas := cluster.Others(cluster.Primary())
	replica, printed := replicas[0], regexp.MustCompile(`/dashboard/setup\?token=\w+`)
	apitest.Eventually(t, "a setup link", func() bool { return printed.MatchString(replicas[1].Log()) })

	laptop := browser.Laptop(apitest.Desktop)
	laptop.AllowedErrors = []string{"status of 400"} // the form that is refused below
	owner := typist{chromium.Open(t, laptop)}
	owner.Visit(replica.URL + printed.FindString(replicas[1].Log()))
	owner.Screenshot("setup")
	owner.submit("username", "orchard", "email", "owner@example.com", "password", "correct horse battery")
	owner.sees("Your account is ready")
	owner.Screenshot("first-steps")
	owner.submit("name", "Orchard", "android_store_url", "https://elsewhere.example")
	owner.sees("Google Play URL must be on play.google.com")
	owner.Screenshot("refused-form")
	owner.WaitFor(`document.activeElement.name == "android_store_url" && document.querySelector("[name=name]").value == "Orchard"`)
	owner.submit("android_store_url", "https://play.google.com/store/apps/details?id=com.orchard.app")
	owner.submit("slug", "pears", "target", "https://orchard.example/pears")
	owner.sees("Your first link is live")
	owner.WaitFor(`document.querySelector("img.qr").naturalWidth > 0`)

	replicas[1].Phone().Get(harness.LinkPath).Want(http.StatusFound)
	cluster.Settle()
	owner.Visit(replica.URL + "/dashboard/orchard/links/pears")
	if got := owner.Eval(`document.querySelector("#clicks").innerText`); got != "1" {
		t.Errorf("the link shows %s clicks", got)
	}

	owner.Visit(replica.URL + "/dashboard/orchard/settings/team")
	owner.submit("email", "viewer@example.com")
	owner.sees("Send this link to viewer@example.com")
	invitation := owner.Eval(`document.querySelector(".notice code").textContent`)
	owner.Click(".person summary")
	owner.Click(".person button")
	owner.sees("You are signed out")

	viewer := typist{chromium.Open(t, browser.Phone(apitest.IPhone))}
	viewer.Visit(dashboardURLAt(replica, invitation))
	viewer.Screenshot("invitation")
	viewer.submit("password", "another long password")
	viewer.sees("You have joined orchard, with the viewer role")
	viewer.Visit(replica.URL + "/dashboard/orchard/links/pears/settings")
	viewer.sees("Changing this needs the member role")
	cluster.Verify()
}

func TestDashboardSessionHoldsAndEndsAtEveryNode(t *testing.T) {
	t.Parallel()
	cluster := harness.Start(t, 3)
	cluster.Seed()
	primary := cluster.Primary()
	replicas := cluster.Others(primary)
	signIn := func() *http.Client {
		link := harness.Run[accounts.LoginLink](replicas[0], "account", "login-link", "--username", "orchard")
		jar, _ := cookiejar.New(nil) // it ignores ports, so every node gets the cookie
		client := &http.Client{Jar: jar}
		if _, body := visit(t, client, http.MethodGet, dashboardURLAt(replicas[1], link.URL)); !strings.Contains(body, "Sign out") {
			t.Fatalf("the link did not sign in:\n%s", body)
		}
		return client
	}
	staying, leaving := signIn(), signIn()
	for _, n := range cluster.Nodes {
		if path, _ := visit(t, leaving, http.MethodGet, n.URL+"/dashboard/me"); path != "/dashboard/me" {
			t.Errorf("%s does not know the session", n.Name)
		}
	}

	// A copy of the cookie outlives the browser's own.
	request, _ := http.NewRequest(http.MethodGet, primary.URL, nil)
	cookies := leaving.Jar.Cookies(request.URL)
	visit(t, leaving, http.MethodPost, replicas[0].URL+"/dashboard/sign-out")
	for _, n := range []*harness.Node{replicas[1], primary, replicas[0]} {
		leaving.Jar.SetCookies(request.URL, cookies)
		if path, _ := visit(t, leaving, http.MethodGet, n.URL+"/dashboard/me"); path != "/dashboard/sign-in" {
			t.Errorf("%s still honours the session", n.Name)
		}
	}

	primary.Kill()
	replicas[0].Kill()
	if _, body := visit(t, staying, http.MethodGet, replicas[1].URL+"/dashboard/orchard/links"); !strings.Contains(body, "pears") {
		t.Errorf("with no primary, the list of links is:\n%s", body)
	}
}

// visit returns the path that a request ends at, and the page there.
func visit(t *testing.T, client *http.Client, method, url string) (path, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, url, nil)
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.Request.URL.Path, string(page)
}

// dashboardURLAt points one node's dashboard address at another.
func dashboardURLAt(n *harness.Node, address string) string {
	_, rest, _ := strings.Cut(address, "/dashboard")
	return n.URL + "/dashboard" + rest
}
