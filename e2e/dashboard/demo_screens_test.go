package dashboard_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tapline/node/demo"
	"tapline/node/frame/auth"
	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
)

// TestScreensWithDemoDataFitAPhone has a longer history for screenshots.
func TestScreensWithDemoDataFitAPhone(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	taps := 600
	if takingScreenshots() {
		taps = demo.UsualTaps
	}
	h := demoHistory(t, taps, demo.UsualDays)
	must(h.Jobs.Run(t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "daily"}}))
	one := func(query string) string { return nodetest.Rows[string](h.Node, query)[0] }
	paths := map[string]string{
		"overview": "demo/overview?range=30d", "revenue": "demo/overview?chart=revenue", "breakdown": "demo/overview/breakdown?by=country&device=-desktop",
		"devices": "demo/overview/devices?range=90d", "quality": "demo/overview/quality?range=90d", "cohorts": "demo/overview/cohorts",
		"links": "demo/links", "link": "demo/links/" + one(`SELECT slug FROM links ORDER BY click_count DESC`) + "/figures?range=90d",
		"installs": "demo/installs?watch=1", "customers": "demo/customers", "audit": "demo/settings/audit",
		"organic":   "demo/installs/" + one(`SELECT id FROM app_installs ORDER BY matched, candidate_count DESC`),
		"credited":  "demo/installs/" + one(`SELECT id FROM app_installs ORDER BY matched DESC, seq`),
		"customer":  "demo/customers/" + one(`SELECT customer_id FROM events WHERE customer_id NOT NULL GROUP BY 1 ORDER BY count(revenue) DESC`),
		"referrals": "demo/links?kind=referral", "advocate": "demo/customers/" + one(`SELECT referrer_customer_id FROM links WHERE referrer_customer_id NOT NULL`),
		"app":   "demo/apps/" + one(`SELECT id FROM apps`),
		"nodes": "admin/nodes", "jobs": "admin/jobs", "retention": "admin/retention",
	}
	onEachScreen(t, chromium, func(tab camera) {
		tab.Visit(must(h.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: demo.Username, Operator: true})).URL)
		for screen, path := range paths {
			tab.Visit(h.Hosts.Web + "/dashboard/" + path)
			tab.look("demo-" + screen)
		}
		tab.Visit(h.Hosts.Web + "/dashboard/demo/overview")
		tab.Do(chromedp.SendKeys(chromedp.CSS(".plot"), kb.ArrowLeft))
		tab.WaitFor(`document.querySelector(".legend dt").textContent == [...document.querySelectorAll("[data-date]")].pop().dataset.date`)
	})
}

func TestManyVisitorsAreCountedAfterThePageIsShown(t *testing.T) {
	chromium := browser.Start(t)
	n, account, owner := orchard(t)
	n.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, ip_hash)
			SELECT printf('%06d', i), ?, ?, 1, 'pears', 'permanent', 'web', CAST(printf('%04d', i / 10) AS BLOB) FROM n`, account.ID, tx.Now())
		return err
	})
	const path = "/dashboard/orchard/overview"
	owner.get(path).says(http.StatusOK, "50,001", "Counting")
	tab := chromium.Open(t, browser.Laptop(apitest.Desktop))
	tab.Visit(must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})).URL)
	tab.WaitFor(`document.body?.innerText.includes("5,001")`)
	n.Advance(10 * time.Minute)
	owner.get(path).says(http.StatusOK, "5,001", "Counted 10 min ago")
	n.Advance(6 * time.Minute)
	owner.get(path).says(http.StatusOK, "Counting")
}

func TestAnEstimateOfVisitorsIsNeverAboveTheClicks(t *testing.T) {
	n, account, owner := orchard(t)
	n.Write(func(tx *storage.Tx) error {
		// These hashes crowd the low end, where the sample is taken.
		_, err := tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 250000)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, ip_hash)
			SELECT printf('%06d', i), ?, ?, 1, 'pears', 'permanent', 'web', CAST(printf('%08d', i) AS BLOB) FROM n`, account.ID, tx.Now())
		return err
	})
	owner.get("/dashboard/orchard/overview?part=visitors").says(http.StatusOK, "≈250,001")
}
