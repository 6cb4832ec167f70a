package alerts_test

import (
	"testing"
	"time"
)

const (
	raised    = "acme@example.com Alert in acme: "
	recovered = "acme@example.com Recovered in acme: "
	closed    = "acme@example.com Closed in acme: "

	organic = `'ios', '3.1', NULL, 0, NULL`
)

func TestABrokenReleaseIsToldOnceAndItsMendingOnce(t *testing.T) {
	w := start(t)
	const healthy = `'android', '3.1', iif(i % 100 < 91, 'ok', 'timeout'), i % 2, NULL`
	w.installs(1, 8, 100, healthy)
	w.installs(0, 1, 75, `'android', '3.1', iif(i % 10, 'organic', 'timeout'), i % 2, NULL`)
	w.installs(0, 1, 25, `'android', '3.2', iif(i, 'developer_error', 'ok'), 0, NULL`)
	const title = "Play referrer reads fell from 91% to 4% in version 3.2"
	w.check(raised + title)
	w.Advance(time.Hour)
	w.check()
	w.ServerKey("read").Get("alerts").Has("open.0.kind", "matching").Has("open.0.title", title).Has("past", "[]")
	w.dashboard().Get("/dashboard/acme/links").Says(200, title, "See the alert")

	w.Advance(day - time.Hour)
	w.installs(0, 1, 100, healthy)
	w.check(recovered + title)
	w.check()
	w.Owner.Get("alerts").Has("open", "[]").Has("past.0.ending", "recovered")
	w.dashboard().Get("/dashboard/acme/links").Omits(title)
}

func TestAFallNamesItsCampaignAndDoesNotBecomeUsualUnsaid(t *testing.T) {
	w := start(t)
	w.Exec(`INSERT INTO ad_campaigns (seq, user_id, used_at, network, campaign) VALUES
		(1, ?1, 0, 'meta', 'Spring' || char(13, 10) || 'sale'), (2, ?1, 0, 'meta', 'Autumn')`, w.ID)
	const autumn = `'ios', '3.1', NULL, 0, 2`
	w.installs(1, 15, 60, `'ios', '3.1', NULL, 0, 1`)
	w.installs(0, 16, 20, autumn)
	const title = "Installs fell from 80 to 20 in 24 hours, mostly from the campaign “Spring sale”"
	w.check(raised + title)

	w.Advance(13 * day)
	w.installs(0, 13, 20, autumn)
	w.check()
	w.Advance(2 * day)
	w.installs(0, 2, 20, autumn)
	w.check(closed + title)
	w.check()
	w.Owner.Get("alerts").Has("past.0.ending", "settled")

	w.Advance(day)
	w.check(raised + "Installs fell from 20 to 0 in 24 hours")
	alert := "alerts/" + w.Owner.Get("alerts").Field("open.0.id") + "/expected"
	w.NewAccount("other").Owner.Post(alert, nil).Want(404)
	w.Owner.Post(alert, nil).Has("ending", "expected")
	w.check(closed + "Installs fell from 20 to 0 in 24 hours")
}

func TestAFeaturedAppHasARiseAndNoFallInMatching(t *testing.T) {
	w := start(t)
	w.installs(0, 16, 40, `'ios', '3.1', NULL, i % 4 > 0, NULL`)
	w.installs(0, 1, 200, organic)
	w.RunJob("alerts")
	w.WantRows("kind; subject", "alerts", "installs|rose")
}

func TestRevenueThatLacksARateHasNotFallen(t *testing.T) {
	w := start(t)
	w.purchases(1, 15, 40, `'EUR', 5000000`)
	w.purchases(0, 1, 40, `'ARS', NULL`)
	w.check()
	w.Advance(day)
	w.purchases(0, 1, 2, `'EUR', 5000000`)
	w.check(raised + "Revenue fell from €200.00 to €10.00 in 24 hours")

	w.Owner.Put("settings/alerts", `{"kinds":["installs"]}`).Want(200)
	w.Owner.Get("alerts").Has("open", "[]").Has("past.0.ending", "unwatched")
	w.check(closed + "Revenue fell from €200.00 to €10.00 in 24 hours")
}

func TestAMatchRateNamesTheCountryThatLostItsMatches(t *testing.T) {
	w := start(t)
	w.installs(0, 8, 80, `'ios', '3.1', NULL, i % 4 > 0, NULL`)
	w.Exec(`UPDATE app_installs SET country = iif(seq / 4 % 5, 'DE', 'FR')`)
	w.Exec(`UPDATE app_installs SET matched = 0 WHERE country = 'DE' AND created_at >= ?`, w.Now().Add(-day-10*time.Minute))
	w.check(raised + "The iOS match rate fell from 75% to 15%, mostly in Germany")
}
