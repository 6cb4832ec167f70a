package dashboard_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tapline/node/demo"
	"tapline/node/frame/auth"
	"tapline/node/operator"
	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
)

// TestScreensWithDemoDataFitAPhone has a longer history for screenshots.
func TestScreensWithDemoDataFitAPhone(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	taps := 600
	if browser.TakingScreenshots() {
		taps = demo.UsualTaps
	}
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	n.CreateDemo(taps, demo.UsualDays)
	testenv.Must(n.Jobs.Run(t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "daily"}}))
	one := func(query string) string { return nodetest.Rows[string](n, query)[0] }
	paths := map[string]string{
		"overview": "demo/overview?range=30d", "revenue": "demo/overview?chart=revenue",
		"breakdown": "demo/overview/breakdown?by=country&device=-desktop",
		"devices":   "demo/overview/devices?range=90d", "quality": "demo/overview/quality?range=90d", "cohorts": "demo/overview/cohorts",
		"links": "demo/links", "link": "demo/links/" + one(`SELECT slug FROM links ORDER BY click_count DESC`) + "/figures?range=90d",
		"installs": "demo/installs?watch=1", "customers": "demo/customers", "audit": "demo/settings/audit",
		"organic":   "demo/installs/" + one(`SELECT id FROM app_installs ORDER BY matched, candidate_count DESC`),
		"credited":  "demo/installs/" + one(`SELECT id FROM app_installs ORDER BY matched DESC, seq`),
		"customer":  "demo/customers/" + one(`SELECT customer_id FROM events WHERE customer_id NOT NULL GROUP BY 1 ORDER BY count(revenue) DESC`),
		"campaigns": "demo/campaigns", "adgroups": "demo/campaigns?grid=roas&campaign=(none)",
		"creatives": "demo/campaigns?campaign=family-dinners&adgroup=broad", "costs": "demo/costs",
		"abtest": "demo/links/get-the-app/ab-test", "invited": "demo/referrals",
		"referrals": "demo/links?kind=referral",
		"advocate":  "demo/customers/" + one(`SELECT referrer_customer_id FROM links WHERE referrer_customer_id NOT NULL`),
		"app":       "demo/apps/" + one(`SELECT id FROM apps`),
		"postbacks": "demo/postbacks?range=30d", "alerts": "demo/alerts",
		"filtered": "demo/overview?range=today&match_source=referrer&device=-desktop",
		"nodes":    "admin/nodes", "jobs": "admin/jobs", "retention": "admin/retention",
	}
	browser.OnEachScreen(t, chromium, func(tab browser.Camera) {
		tab.Visit(testenv.Must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: demo.Username, Operator: true})).URL)
		for screen, path := range paths {
			tab.Visit(n.Hosts.Web + "/dashboard/" + path)
			tab.Look("demo-" + screen)
		}
		tab.Visit(n.Hosts.Web + "/dashboard/demo/overview")
		tab.Do(chromedp.SendKeys(chromedp.CSS(".plot"), kb.ArrowLeft))
		tab.WaitFor(`document.querySelector(".legend dt").textContent == [...document.querySelectorAll("[data-date]")].pop().dataset.date`)
	})
}
