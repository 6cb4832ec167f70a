package e2e

import (
	"net/http"
	"testing"

	"tapline/e2e/harness"
	"tapline/node/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

func TestATapAVerdictAndAnErasureOnAReplicasDashboard(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	cluster := harness.Start(t, 3)
	account := cluster.Seed()
	replicas := cluster.Others(cluster.Primary())
	replica, sdk := replicas[0], replicas[1].Client(account.SDKKey)
	link := harness.Run[accounts.LoginLink](replica, "account", "login-link", "--username", "orchard")
	owner := typist{chromium.Open(t, browser.Laptop(apitest.Desktop))}
	owner.Visit(dashboardURLAt(replica, link.URL))
	owner.sees("No clicks yet")

	owner.Visit(replica.URL + "/dashboard/orchard/installs?watch=1")
	owner.sees("Open one of your links on a phone")
	tap := replicas[1].Phone().Get(harness.LinkPath).Want(http.StatusFound)
	owner.sees("Nothing yet") // with no reload
	owner.Click(`.sidebar a[href$="/overview"]`)
	owner.WaitFor(`document.querySelector(".legend dd")?.textContent == "1" && document.querySelector(".figures dd").textContent.startsWith("1Bots")`)

	organic := sdk.Post("app-installs", map[string]any{"device_id": "iphone", "os": "ios"}).Want(http.StatusOK).Field("install_id")
	credited := sdk.Post("app-installs", map[string]any{"device_id": "pixel", "os": "android", "install_referrer": tap.Referrer()}).
		Has("matched", true).Field("install_id")
	sdk.Post("events", map[string]any{"device_id": "pixel", "install_id": credited, "events": []map[string]any{
		{"type": "identify", "customer_id": "customer-7", "email": "seven@example.com"},
	}}).Want(http.StatusOK)
	cluster.Settle()
	owner.Visit(replica.URL + "/dashboard/orchard/installs")
	owner.Click(`a[href$="` + organic + `"]`)
	owner.sees("Why did this install not match?")
	owner.sees("Its platform is Android, and the install's is iOS.")

	owner.Visit(replica.URL + "/dashboard/orchard/customers")
	owner.submit("q", "seven@")
	owner.WaitFor(`location.search.includes("seven") && document.readyState == "complete"`)
	owner.Click("a.name")
	owner.sees("seven@example.com")
	owner.Eval(`String(window.confirm = (question) => question.includes("cannot be undone"))`)
	owner.Click(".button.danger")
	owner.sees("The customer is erased")
	owner.sees("No customers yet")
	cluster.Settle()
	cluster.WantCount(0, `SELECT (SELECT count(*) FROM customers) + (SELECT count(*) FROM app_installs WHERE device_id = 'pixel')`)

	replicas[1].Kill()
	owner.Visit(replica.URL + "/dashboard/admin/nodes")
	owner.sees("2 of 3")
	owner.sees("Does not answer")
}
