package reports_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/reporttest"
)

func TestReportsAreTheSameBeforeAndAfterTheRollups(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	o.Tap("plums", reporttest.Began, "")
	o.Tap("pears", reporttest.Began, "FR")
	install := o.Install("phone", o.Tap("pears", reporttest.Began, "DE"))
	o.Install("tablet", "")
	o.Install("tablet", "")
	o.Send(install, reporttest.Purchase(1, 0.1), reporttest.Purchase(2, 0.2), reporttest.Purchase(3, 5),
		reporttest.Refund(3, 5), object{"type": "lead"},
		object{"type": "conversion", "revenue": 9, "currency": "USD"},
		object{"type": "conversion", "revenue": 9, "transaction_type": "cancel"})
	o.SDK.Post("app-opens", object{"slug": "plums", "os": "iOS"})
	o.Advance(day)
	for range 2 {
		o.Want("group_by=none", "3|2|1|1|1|0.3|33.3").Has("currency", "EUR").Has("window.partial", false)
		o.Want("start=2030-03-11&event=clicks", "2030-03-11|0", "2030-03-12|3", "2030-03-13|0").Has("window.interval", "null")
		o.Want("group_by=link", "pears|2|1|0|0|1|0.3|50", "plums|1|0|0|1|0|0|0", "(organic)|0|1|1|0|0|0|0")
		o.Want("group_by=country&event=installs,revenue,opens", "DE|1|0.3|0", "(none)|1|0|1")
		o.Want("group_by=campaign&event=clicks,opens", "spring|3|0", "all plums|0|1")
		o.Want("group_by=link,device&event=opens", "plums|ios|1")
		o.Want("group_by=app_version&event=clicks,installs", "1.0|null|2|null")
		o.Want("group_by=event_source&event=installs,leads", "app|null|1")
		o.Want("group_by=match_source&event=installs,ltv", "referrer|1|0.3", "(organic)|1|0")
		o.Want("group_by=none&event=ltv", "0.15")
		o.Want("group_by=none&event=clicks&country=-DE,-(none)", "1")
		o.Want("group_by=country&event=clicks&link=pears&limit=1", "DE|1").Has("truncated", true)
		o.Want("group_by=none&event=installs&link=(organic),figs", "1")
		o.Want("group_by=timeseries,link&event=clicks&start=2030-03-12&limit=1", "2030-03-12|pears|2", "2030-03-13|pears|0")
		for _, dimension := range reports.Dimensions() {
			o.Get("event=clicks,installs,opens,revenue,ltv&group_by=" + string(dimension))
		}
		o.Run("rollups")
	}
	if got := o.Count(`SELECT sum(clicks) FROM link_daily WHERE slug = 'pears'`); got != 2 {
		t.Errorf("link_daily holds %d clicks", got)
	}

	for _, query := range []string{
		"colour=red", "event=taps", "group_by=link,os,country", "group_by=none,link", "interval=1y", "tz=Mars/Olympus",
		"tz=Local", "limit=0",
		"limit=1001", "os=a,-b", "end=2030-01-01", "start=2030-02-30", "start=2030-01-02&end=2030-01-01",
		"start=2019-01-01&end=2030-01-02", "os=%zz",
	} {
		o.Owner.Get("analytics?"+query).WantError(http.StatusBadRequest, "invalid_request")
	}
	o.SDK.Get("analytics").WantError(http.StatusForbidden, "account_key_required")
	o.NewAccount("vineyard").Owner.Get("analytics?group_by=link").Has("data", "[]")
}

func TestBucketsFollowTheZone(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	for _, at := range []string{"10T04:59", "10T05:00", "11T03:59", "11T04:00", "12T02:30"} {
		when, _ := storage.ParseTime("2030-03-" + at)
		o.Tap("pears", when.UTC(), "")
	}
	for range 2 {
		const days = "event=clicks&start=2030-03-09&end=2030-03-11&tz="
		o.Want(days+"America/New_York", "2030-03-09|1", "2030-03-10|2", "2030-03-11|2")
		o.Want(days+"America/New_York&link=pears", "2030-03-09|1", "2030-03-10|2", "2030-03-11|2")
		o.Want(days+"America/Havana", "2030-03-09|1", "2030-03-10|2", "2030-03-11|2") // where that midnight is skipped
		o.Want(days+"Asia/Kathmandu", "2030-03-09|0", "2030-03-10|2", "2030-03-11|2")
		o.Get("interval=24h&tz=America/New_York").Has("data.10.time", "2030-03-11T22:00:00.000-04:00").Has("data.10.clicks", 1)
		o.Get("interval=24h&tz=Asia/Kolkata").Has("window.end", "2030-03-12T20:00:00.000+05:30")
		o.Run("rollups")
	}
}

func TestAChangeToABuiltDayMovesTheRollupsBack(t *testing.T) {
	testenv.Slow(t, "rolls up many days")
	t.Parallel()
	o := reporttest.Start(t)
	organic := o.Install("tablet", "")
	install := o.Install("phone", o.Tap("pears", reporttest.Began, ""))
	opened := o.Now().Add(10 * day)
	for i, wait := range []time.Duration{12 * day, 6 * day} {
		o.Advance(wait)
		event := reporttest.Purchase(i, 1+i)
		event["open_slug"], event["open_at"] = "plums", opened
		o.Send(install, event)
	}
	o.Send(install, reporttest.Refund(0, 0.25))
	o.Advance(day)
	const revenue = "group_by=link&event=revenue"
	o.Want(revenue, "pears|2", "plums|0.75")

	step := func(name string, change func(), query string, want ...string) {
		t.Helper()
		o.Run("rollups")
		built := o.State().Through
		if change(); o.State().Through >= built {
			t.Errorf("%s left the rollups where they were", name)
		}
		o.Want(query, want...)
		o.Run("rollups")
		o.Want(query, want...)
	}
	exec := func(sql string) func() {
		return func() { o.Write(func(tx *storage.Tx) error { _, err := tx.Exec(sql); return err }) }
	}
	step("a late tap", func() { o.Tap("plums", reporttest.Began.Add(-day), "") }, "group_by=none&event=clicks", "2")
	step("a claim", func() {
		o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": "dtg_click=" + o.Tap("plums", o.Clock(), "")})
	}, "group_by=link&event=installs", "pears|1", "plums|1")
	step("a new window", func() { o.Owner.Put("apps/"+o.AppID, object{"reengagement_window_hours": 720}) }, revenue, "plums|2.75")
	step("a deleted app", exec(`DELETE FROM apps`), revenue, "pears|2", "plums|0.75")
	o.AddRates()
	step("a new currency", exec(`UPDATE users SET currency = 'USD'`), revenue, "pears|4", "plums|1.5")
	step("a new campaign", func() { o.Owner.Put("links/plums", object{"campaign": "stone"}) }, "group_by=campaign&event=revenue", "spring|4", "stone|1.5")
	step("a permanent delete", func() { o.Owner.Delete("links/plums?permanent=true"); o.Run("purge") }, "group_by=link&event=clicks", "pears|1")
}

func TestABuildThatMissedAChangeIsRefused(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.Tap("pears", reporttest.Began.Add(-day), "")
	o.Settle()
	var state reports.RollupState
	o.Write(func(tx *storage.Tx) (err error) { state, _, err = reports.BeginRollup(tx, o.ID, 168); return err })
	build, err := reports.CountRollup(o.DB.Reader(t.Context()), state)
	o.Check(err)
	o.Write(func(tx *storage.Tx) error { _, err := build.Write(tx, 3); return err })
	o.Want("group_by=none&event=clicks", "1")
	o.Tap("pears", reporttest.Began.Add(-day), "")
	o.Settle()
	o.Write(func(tx *storage.Tx) error {
		if done, err := build.Write(tx, 1000); done || err == nil {
			t.Error("the outdated build was written")
		}
		return nil
	})
	o.Run("rollups")
	o.Want("group_by=none&event=clicks", "2")
}

func TestFiguresAreRightWhileADayIsRebuilt(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	organic, clickID := o.Install("tablet", ""), o.Tap("pears", reporttest.Began, "DE")
	o.Tap("plums", reporttest.Began, "FR")
	o.Advance(2 * day)
	o.Run("rollups")
	built := o.State().Through
	o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": "dtg_click=" + clickID}).Has("claim", "upgraded")
	var state reports.RollupState
	o.Write(func(tx *storage.Tx) (err error) { state, _, err = reports.BeginRollup(tx, o.ID, 168); return err })
	if state.Through >= reports.DayOf(storage.At(reporttest.Began)) {
		t.Fatalf("after a claim, rollups that were built through %d are at %+v", built, state)
	}
	build, err := reports.CountRollup(o.DB.Reader(t.Context()), state)
	o.Check(err)
	for done := false; !done; {
		o.Want("group_by=country&event=clicks,installs", "DE|1|1|100", "FR|1|0|0")
		o.Want("group_by=link&event=clicks,installs&link=pears", "pears|1|1|100")
		o.Write(func(tx *storage.Tx) (err error) { done, err = build.Write(tx, 1); return err })
	}
	o.Want("group_by=country&event=clicks,installs", "DE|1|1|100", "FR|1|0|0")
}

func TestTotalsOutliveTheirRows(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t, "RETENTION_DAYS=30")
	o.Tap("pears", time.UnixMilli(1), "DE")
	for back := range 70 {
		o.Tap("pears", reporttest.Began.Add(-time.Duration(back)*day), "DE")
	}
	if built := o.Run("rollups").Counts["days"]; built != 70 {
		t.Errorf("the backfill built %d days", built)
	}
	o.Run("daily")
	o.Tap("plums", reporttest.Began.Add(-50*day), "FR")
	o.Run("rollups")
	if n := o.Count(`SELECT count(*) FROM clicks`); n != 30 {
		t.Errorf("%d clicks are left", n)
	}
	o.Want("interval=90d&event=clicks&group_by=none&tz=Asia/Kolkata", "71").Has("window.partial", false)
	o.Want("interval=90d&event=clicks&group_by=link", "pears|70", "plums|1").Has("window.partial", false)
	o.Want("interval=90d&event=clicks&group_by=country,campaign", "DE|spring|70", "FR|spring|1").Has("window.partial", false)
	o.Want("interval=90d&event=clicks&group_by=browser", "(none)|30").Has("window.partial", true)
}

func TestHugeAmountsBreakNoReport(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	o.Send("", slices.Repeat([]object{{"type": "conversion", "revenue": 1e11}}, 100)...)
	o.Advance(day)
	o.Run("rollups")
	o.Want("group_by=none&event=revenue", "9223372036854")
}
