package reports_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
	"tapline/testenv/pagetest"
)

func TestManyVisitorsAreCountedAfterThePageIsShown(t *testing.T) {
	chromium := browser.Start(t)
	n, account, owner := pagetest.Orchard(t)
	n.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, ip_hash)
			SELECT printf('%06d', i), ?, ?, 1, 'pears', 'permanent', 'web', CAST(printf('%04d', i / 10) AS BLOB) FROM n`,
			account.ID, tx.Now())
		return err
	})
	const path = "/dashboard/orchard/overview"
	owner.Get(path).Says(http.StatusOK, "50,001", "Counting")
	tab := chromium.Open(t, browser.Laptop(apitest.Desktop))
	tab.Visit(testenv.Must(n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})).URL)
	tab.WaitFor(`document.body?.innerText.includes("5,001")`)
	n.Advance(10 * time.Minute)
	owner.Get(path).Says(http.StatusOK, "5,001", "Counted 10 min ago")
	n.Advance(6 * time.Minute)
	owner.Get(path).Says(http.StatusOK, "Counting")
}

func TestAnEstimateOfVisitorsIsNeverAboveTheClicks(t *testing.T) {
	testenv.Slow(t, "stores megabytes")
	n, account, owner := pagetest.Orchard(t)
	n.Write(func(tx *storage.Tx) error {
		// These hashes crowd the low end, where the sample is taken.
		_, err := tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 250000)
			INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, ip_hash)
			SELECT printf('%06d', i), ?, ?, 1, 'pears', 'permanent', 'web', CAST(printf('%08d', i) AS BLOB) FROM n`, account.ID, tx.Now())
		return err
	})
	owner.Get("/dashboard/orchard/overview?part=visitors").Says(http.StatusOK, "≈250,001")
}
