package reports_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/nodetest"
	"tapline/testenv/reporttest"
)

// startDemo has the demo's history, with more of what that seldom has.
func startDemo(t *testing.T) reporttest.Orchard {
	n := nodetest.Start(t, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0")
	n.SetClock(reporttest.Began)
	created := n.CreateDemo(400, 5)
	o := reporttest.Orchard{Node: n, T: t}
	o.ID = n.Count(`SELECT id FROM users`)
	o.Owner = n.Visitor().WithKey(created.APIKey)
	o.AddRates()
	for _, statement := range []string{
		`UPDATE app_installs SET fraud_flags = '["emulator"]', blocked_by = iif(matched, NULL, '["emulator"]') WHERE seq % 3 = 0`,
		`UPDATE app_installs SET asa_status = 'resolved' WHERE seq % 4 = 0`,
		`UPDATE events SET source = 'web' WHERE seq % 9 = 0`,
		`UPDATE events SET open_link_seq = (SELECT min(seq) FROM links), open_age = seq % 5 * 1800000 + seq % 2 WHERE seq % 3 = 0`,
		`UPDATE events SET type = 'conversion', transaction_type = 'purchase', revenue = seq * 10000, revenue_base = seq * 10000,
			currency = 'EUR', base_currency = 'EUR' WHERE type = 'custom' AND seq % 2 = 0`,
		`INSERT INTO events (id, user_id, created_at, type, sdk_name, device_id, install_id, matched_link_seq, open_link_seq, open_age)
			SELECT events.id, user_id, created_at, 'lead', 'twice', device_id, install_id, matched_link_seq, open_link_seq, open_age FROM events, json_each('[1, 2]') WHERE seq % 6 = 0`,
		`INSERT INTO app_opens (id, user_id, created_at, link_seq, slug, click_id, device_id, install_id, os, app_version)
			SELECT id, user_id, created_at, link_seq, slug, click_id, device_id, install_id, os, app_version FROM app_opens`,
		`INSERT INTO referrals (id, user_id, created_at, install_id, referrer_customer_id, referee_customer_id, link_seq, link_slug, status, fraud_flags)
			SELECT id, user_id, created_at, id, 'someone', id, matched_link_seq, matched_slug, iif(seq % 2, 'converted', 'rejected'), fraud_flags
			FROM app_installs WHERE matched ON CONFLICT DO NOTHING`,
		`UPDATE clicks SET link_params = json_set(coalesce(link_params, '{}'), '$.campaign', 'c' || (seq % 3), '$.adgroup', 'g', '$.creative', 'v') WHERE seq % 2`,
	} {
		o.Exec(statement)
	}
	rebuild(o)
	return o
}

func invalidate(o reporttest.Orchard) {
	o.Write(func(tx *storage.Tx) error { return reports.InvalidateRollups(tx, o.ID, 0) })
}

func rebuild(o reporttest.Orchard) {
	invalidate(o)
	o.Run("rollups")
}

// allFigures is every report that counts nothing personal, by name.
func allFigures(o reporttest.Orchard) map[string]string {
	all := map[string]string{}
	const metrics = "event=clicks,installs,reinstalls,opens,leads,revenue,ltv&limit=1000&"
	queries := []string{"interval=24h", "interval=7d&tz=Asia/Kathmandu", "group_by=link,device", "group_by=campaign,country&lang=-en"}
	for _, d := range reports.Dimensions() {
		if d != "region" && d != "city" {
			queries = append(queries, "group_by="+string(d), "attribution=first_touch&group_by="+string(d))
		}
	}
	for _, query := range queries {
		all[query] = o.Get(metrics + query).Field("data")
	}
	note := func(name string, report any, err error) {
		o.Check(err)
		encoded, err := json.Marshal(report)
		o.Check(err)
		all[name] = string(encoded)
	}
	ctx := o.T.Context()
	month := spanOf(o.Node, "range=30d")
	overview, err := o.Reports.Overview(ctx, month.Account, month.Scope)
	overview.Visitors, overview.Window.Comparison = nil, nil
	note("overview", overview, err)
	quality, err := o.Reports.Quality(ctx, month.Account, month.Scope)
	note("quality", quality.Matching, err)
	devices, err := o.Reports.Devices(ctx, month.Account, month.Scope)
	note("search ads", devices.SearchAds, err)
	list := nodetest.Rows[links.Link](o.Node, `SELECT seq, slug FROM links ORDER BY seq`)
	for _, link := range list {
		report, err := o.Reports.Link(ctx, month.Account, link, month.Scope)
		note(link.Slug, []any{report.Total, report.Flagged, report.WebEvents, report.Referrals}, err)
	}
	for _, filter := range []string{"", "campaign=c1", "link=" + list[0].Slug, "platform=android"} {
		for _, field := range []string{"devices", "untracked", "day_1", "day_7", "weeks"} {
			note("cohorts "+filter+field, o.Owner.Get("reports/cohorts?days=30&"+filter).Want(http.StatusOK).Field(field), nil)
		}
	}
	return all
}

func wantFigures(o reporttest.Orchard, when string, want map[string]string) {
	o.T.Helper()
	for name, got := range allFigures(o) {
		if got != want[name] {
			o.T.Errorf("%s, %s moved:\n got %s\nwant %s", when, name, got, want[name])
		}
	}
}

func eraseEach(o reporttest.Orchard, kind, query string) {
	for _, id := range nodetest.Rows[string](o.Node, query) {
		o.Owner.Delete(kind + "/" + url.PathEscape(id)).Want(http.StatusOK)
	}
	o.Settle()
}

func TestNoFigureMovesWhenPeopleAreErased(t *testing.T) {
	t.Parallel()
	o := startDemo(t)
	settle := func(hours any, currency string) {
		o.Exec(fmt.Sprint(`UPDATE apps SET reengagement_window_hours = `, hours))
		o.Owner.Put("settings/currency", object{"currency": currency}).Want(http.StatusOK)
		o.Run("convert-revenue")
		o.Run("rollups")
	}
	settle(1, "JPY")
	inYen := allFigures(o)
	settle("NULL", "EUR")
	before := allFigures(o)

	eraseEach(o, "customers", `SELECT customer_id FROM customers WHERE seq % 2 = 0`)
	eraseEach(o, "devices", `SELECT DISTINCT device_id FROM app_installs WHERE device_id IS NOT NULL AND seq % 5 != 0`)
	for _, table := range []string{"installs WHERE active_days", "opens WHERE times > 1", "events WHERE times > 1", "events WHERE installed_at", "referrals", "campaigns"} {
		if o.Count(`SELECT count(*) FROM erased_`+table) == 0 {
			t.Errorf("the erasures left nothing in erased_%s", table)
		}
	}
	wantFigures(o, "after the erasures", before)
	invalidate(o)
	wantFigures(o, "with no day built", before)
	o.Run("rollups")
	wantFigures(o, "after a rebuild", before)
	settle(1, "JPY")
	wantFigures(o, "with another window and currency", inYen)
}

// addBuyer installs from a tap on a link, and pays.
func addBuyer(o reporttest.Orchard, device, slug string, amount int) {
	tap := o.Tap(slug, o.Clock(), "DE")
	o.Settle()
	o.Send(o.Install(device, tap), object{"type": "lead", "customer_id": "the " + device}, reporttest.Purchase(amount, amount))
}

func TestAnotherDevicesClaimLeavesAnErasedPersonCounted(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	addBuyer(o, "phone", "pears", 5)
	organic, clickID := o.Install("tablet", ""), o.Tap("plums", reporttest.Began, "FR")
	o.Advance(day)
	o.Run("rollups")
	o.Owner.Delete("devices/phone").Want(http.StatusOK)
	o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": "dtg_click=" + clickID}).Has("claim", "upgraded")
	o.Run("rollups")
	o.Want("group_by=link&event=installs,leads,revenue", "pears|1|1|5", "plums|1|0|0")
}

func TestWhatIsKeptOfAnErasedPersonEndsAsTheirRowsWouldHave(t *testing.T) {
	testenv.Slow(t, "rolls up many days")
	t.Parallel()
	o := reporttest.Start(t, "RETENTION_DAYS=30")
	addBuyer(o, "phone", "pears", 5)
	addBuyer(o, "tablet", "plums", 7)
	o.Send(o.Install("watch", ""), object{"type": "lead"})
	eraseEach(o, "devices", `SELECT device_id FROM app_installs`)
	kept := func(want int64) {
		t.Helper()
		if got := o.Count(`SELECT (SELECT count(*) FROM erased_installs) + (SELECT count(*) FROM erased_events) + (SELECT count(*) FROM erased_campaigns)`); got != want {
			t.Errorf("%d rows are kept, want %d", got, want)
		}
	}
	kept(10)
	o.Advance(day)
	o.Run("rollups")

	o.Owner.Delete("links/plums?permanent=true").Want(http.StatusOK)
	o.Run("purge")
	kept(6)
	o.Want("group_by=none&event=installs,leads,revenue,ltv", "2|2|5|2.5")

	o.Advance(31 * day)
	o.Run("daily")
	kept(1) // the transaction
	o.Want("interval=90d&group_by=none&event=installs,leads,revenue,ltv", "2|2|5|0")
}

func TestClicksReadWholeWhileARebuildMovesThem(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.Tap("pears", reporttest.Began, "DE")
	o.Tap("pears", reporttest.Began.Add(time.Minute), "FR")
	o.Advance(day)
	o.Run("rollups")
	// As an earlier release's erasure left a built day.
	o.Exec(`UPDATE clicks SET link_params = NULL`)
	var state reports.RollupState
	o.Write(func(tx *storage.Tx) error { return reports.InvalidateRollups(tx, o.ID, 0) })
	o.Write(func(tx *storage.Tx) (err error) { state, _, err = reports.BeginRollup(tx, o.ID, 168); return err })
	build, err := reports.CountRollup(o.DB.Reader(t.Context()), state)
	o.Check(err)
	for done := false; !done; {
		o.Write(func(tx *storage.Tx) (err error) { done, err = build.Write(tx, 1); return err })
		o.Want("group_by=campaign&event=clicks", "(none)|2")
	}
}
