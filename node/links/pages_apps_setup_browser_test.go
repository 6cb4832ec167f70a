package links_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tapline/node/frame/auth"
	"tapline/testenv"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
)

func TestGettingStartedLeadsToAPageThatTicksByItself(t *testing.T) {
	t.Parallel()
	browser.OnEachScreen(t, browser.Start(t), func(c browser.Camera) {
		n := nodetest.Start(c.T)
		account := n.NewAccountWithApp("orchard")
		c.Visit(testenv.Must(n.Accounts.NewLoginLink(c.T.Context(), auth.Recipient{Username: "orchard"})).URL)
		c.Sees("setup-start", "Add the SDK")
		c.TypeIn("slug", "pears"+kb.Enter)
		c.Sees("setup-first-link", "Your first link is live")
		c.Click(`main a[href$="#add"]`)
		c.Sees("setup-expo", "createTapline")

		c.Eval(`document.querySelector("a[href*=branch-ios]").focus()`)
		c.Do(chromedp.KeyEvent(kb.Enter))
		c.Sees("setup-branch-ios", "key_live_")
		c.Click(`a[href*="branch-android"]`)
		c.Sees("setup-branch-android", "Android needs HTTPS")

		c.Eval(`window.notReloaded = true`)
		phone := account.SDK.With("X-Tapline-Sdk", "tapline-expo/1.0.0")
		phone.Post("app-installs", `{"os":"ios"}`).Want(http.StatusOK)
		phone.Post("device-ping", `{}`).Want(http.StatusBadRequest)
		c.WaitFor(`window.notReloaded && !!document.querySelector("#install.done") && !!document.querySelector("#problems")`)
		c.Look("setup-ticked")
	})
}
