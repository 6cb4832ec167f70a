package dashboard_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
)

func (c camera) typeIn(name, keys string) {
	c.t.Helper()
	c.Do(chromedp.SendKeys(chromedp.CSS("[name="+name+"]"), keys))
}

func TestScreensOnTheWayInFitAPhone(t *testing.T) {
	t.Parallel()
	onEachScreen(t, browser.Start(t), func(c camera) {
		t, box := c.t, newMailbox(c.t)
		n := nodetest.Start(t, newProvider(t).settings(box.settings...)...)
		root := n.Hosts.Web + "/dashboard"
		c.Visit(root)
		c.sees("in-not-set-up", "not set up yet")
		c.Visit(n.Accounts.SetupLink(t.Context()))
		c.look("in-setup")
		account := n.NewAccount("orchard")
		owner := enter(t, n, auth.Recipient{Username: "orchard"})

		c.Visit(root + "/forgot-password")
		c.look("in-forgot")
		c.typeIn("email", "orchard@example.com"+kb.Enter)
		c.sees("in-sign-in", "on its way")
		c.Visit(box.link("orchard@example.com"))
		c.typeIn("password", "short"+kb.Enter)
		c.WaitFor(`document.activeElement?.matches("[name=password][aria-invalid]")`)
		c.look("in-reset-refused")
		c.Visit(root + "/reset-password?token=old")
		c.sees("in-error", "Go to the dashboard")
		c.Visit(root + "/sign-in")
		c.Click("button[name=provider]")
		c.sees("in-provider", "Continuing with Corp")
		c.Visit(invite(owner, "new@example.com", "member"))
		c.sees("in-invitation", "new@example.com")

		leaver, _ := teammate(t, n, account.ID, "leaver@example.com", accounts.Viewer)
		leaver.post("/dashboard/orchard/settings/leave").Want(http.StatusSeeOther)
		c.Visit(must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Email: "leaver@example.com"})).URL)
		c.sees("in-no-team", "not on any team")
	}, "status of 400", "status of 410")
}

// The route table shows each page at rest. These are the states that take a step to reach.
func TestScreensAfterAStepFitAPhone(t *testing.T) {
	t.Parallel()
	onEachScreen(t, browser.Start(t), func(c camera) {
		t := c.t
		n := nodetest.Start(t, "CUSTOM_DOMAIN_TARGET=edge.tapline.example", "CUSTOM_DOMAIN_DNS="+quietZone(t))
		account := n.NewAccount("orchard")
		app := "apps/" + ids["app"](t, n, account)
		owner, root := enter(t, n, auth.Recipient{Username: "orchard"}), n.Hosts.Web+"/dashboard/orchard/"
		owner.post(root + app + "/stores").Want(http.StatusSeeOther)
		owner.post(root+"settings/domains", "hostname", "get.orchard.example").Want(http.StatusSeeOther)
		owner.post(root + "settings/test-environment").Want(http.StatusSeeOther)
		c.Visit(must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})).URL)

		c.typeIn("slug", "pears"+kb.Enter)
		c.sees("step-first-link", "Your first link is live")
		c.Visit(root + "links/pears/settings")
		c.Eval(`document.querySelector("[name=preview_page]").closest("details").open = true`)
		c.typeIn("preview_page", "pears"+kb.Enter)
		c.sees("step-preview-refused", "must be an http")
		c.Visit(root + "settings/keys")
		c.typeIn("name", "Beta"+kb.Enter)
		c.sees("step-new-key", "Beta")
		c.Visit(root + "overview/breakdown")
		c.Click("main summary")
		c.sees("step-export-menu", "raw rows")
		for name, page := range map[string][2]string{
			"checklist": {root + app, "(optional)"}, "stores": {root + app + "/stores", "None has come yet"},
			"domain": {root + "settings/domains", "Waiting for DNS"}, "not-found": {root + "links/plums", "no such page"},
			"test-environment": {n.Hosts.Web + "/dashboard/t-orchard/links", "Back to live"},
		} {
			c.Visit(page[0])
			c.sees("step-"+name, page[1])
		}
	}, "status of 400", "status of 404")
}

func TestALinkIsMadeByKeyboardAlone(t *testing.T) {
	n, account, _ := orchard(t)
	c := newCamera(t, browser.Start(t), "wide", "status of 400")
	press := func(keys, focused string) {
		c.Do(chromedp.KeyEvent(keys))
		c.WaitFor(`document.readyState == "complete" && document.activeElement.matches("` + focused + `")`)
	}
	c.Visit(must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})).URL)
	c.Visit(n.Hosts.Web + "/dashboard/orchard/links")
	press(kb.Tab+kb.Tab+kb.Tab+kb.Enter+kb.Tab, ".switcher[open] a")
	press(kb.Escape, ".switcher:not([open]) summary")
	press("/", "[type=search]")

	c.Visit(n.Hosts.Web + "/dashboard/orchard/new-link")
	press(kb.Tab+kb.Enter, "main")
	press(kb.Tab+kb.Tab+"plums"+kb.Tab+"nowhere"+kb.Enter, "[name=target][aria-invalid][value=nowhere]")
	press(kb.Home+"https://orchard.example/"+kb.Tab+kb.Enter+kb.Tab, "[name=ios_deep_link_path]")
	c.Do(chromedp.KeyEvent("plums/1" + kb.Enter))
	c.WaitFor(`document.querySelector("img.qr")`)
	account.Owner.Get("links/plums").Has("target", "https://orchard.example/nowhere").Has("ios_deep_link_path", "plums/1")
}
