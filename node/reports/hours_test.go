package reports_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/nodetest"
	"tapline/testenv/reporttest"
)

// fillHours stores a click every 20 s of the 30 hours up to now.
func fillHours(o reporttest.Orchard) {
	o.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 30 * 180)
		INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, device_type, country, referrer, utm_source, utm_campaign)
		SELECT i, user_id, ? - i * 20000, seq, slug, kind, 'web', json_array('ios', 'android') ->> (i % 3), json_array('DE', 'FR') ->> (i % 5),
			'https://' || (i % 7) || '.example', 'source' || (i % 11), 'x' || CAST(unhex(printf('%02x', i % 256)) AS TEXT)
		FROM n JOIN links ON slug = iif(i % 13, 'pears', 'plums')`, storage.At(reporttest.Began))
}

// wantClicksAsStored compares each tallied dimension with the rows, over a window that splits two hours.
func wantClicksAsStored(o reporttest.Orchard, when string) {
	o.T.Helper()
	from, to := storage.At(reporttest.Began.Add(-29*time.Hour)), storage.At(reporttest.Began.Add(-time.Hour))
	for dimension, column := range map[reports.Dimension]string{
		"link": "link_slug", "device": "coalesce(device_type, 'other')", "country": "country", "referrer": "referrer",
		"utm_source": "utm_source", "utm_campaign": "utm_campaign",
	} {
		type line struct {
			Value  string `db:"value"`
			Clicks int64  `db:"clicks"`
		}
		want, got := map[string]int64{}, map[string]int64{}
		for _, l := range nodetest.Rows[line](o.Node, `SELECT coalesce(`+column+`, '(none)') AS value, count(*) AS clicks FROM clicks
			WHERE clicked_at >= ? AND clicked_at < ? GROUP BY 1`, from, to) {
			want[l.Value] = l.Clicks
		}
		result, err := reports.Read(o.DB.Reader(o.T.Context()), reports.Query{
			AccountID: o.ID, ReengagementHours: 168, Edges: []storage.Time{from, to},
			GroupBy: []reports.Dimension{dimension}, Metrics: []reports.Metric{reports.ClickCount},
		})
		o.Check(err)
		for key, figures := range result.Groups {
			got[key.Values[0]] = figures.Clicks
		}
		if !maps.Equal(got, want) {
			o.T.Errorf("%s, by %s:\n got %v\nwant %v", when, dimension, got, want)
		}
	}
}

func TestTalliedHoursEqualTheirClicks(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	fillHours(o)
	tally := func(when string, want int64) {
		t.Helper()
		wantClicksAsStored(o, when)
		if got := o.Run("rollups").Counts["hours"]; got != want {
			t.Errorf("%s, %d hours were tallied, want %d", when, got, want)
		}
		wantClicksAsStored(o, when+" and a run")
	}
	tally("at first", 30)
	tally("with no change", 0)

	at := reporttest.Began.Add(-5 * time.Hour)
	o.Tap("plums", at, "US")
	o.Settle()
	tally("after a late tap", 1)
	for _, change := range []string{
		"device_type = 'desktop'", "country = 'JP'", "referrer = NULL", "utm_source = NULL", "utm_campaign = NULL",
		fmt.Sprintf("link_slug = 'plums', link_seq = %d", o.Link("plums").Seq),
	} {
		o.Exec(`UPDATE clicks SET `+change+` WHERE clicked_at = ?`, storage.At(at))
		tally("after "+change, 1)
	}
	o.Exec(`DELETE FROM clicks WHERE id = '901'`)
	o.Tap("plums", at, "US")
	o.Settle()
	tally("after one click went and another came", 1)

	const byHour = "interval=24h&event=clicks&group_by=timeseries,country&tz=America/New_York"
	fromTallies := o.Get(byHour).Field("data")
	o.Exec(`DELETE FROM click_hours`)
	if fromRows := o.Get(byHour).Field("data"); fromTallies != fromRows {
		t.Errorf("by the hour, the tallies give %s and the rows %s", fromTallies, fromRows)
	}

	o.Run("rollups")
	o.Advance(9 * day)
	o.Run("daily")
	if n := o.Count(`SELECT count(*) FROM click_hours`); n != 0 {
		t.Errorf("%d tallies outlived their window", n)
	}
}

func TestATallyThatMissedAChangeIsNotStored(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	fillHours(o)
	q := o.DB.Reader(t.Context())
	hours, err := reports.UntalliedHours(q, o.ID, o.Now())
	o.Check(err)
	hour := hours[5]
	o.Write(hour.Begin)
	wantClicksAsStored(o, "while an hour is counted")
	o.Check(hour.Count(q))
	o.Exec(`UPDATE clicks SET referrer = NULL WHERE clicked_at = ?`, hour.StartsAt)
	o.Write(hour.Write)
	wantClicksAsStored(o, "after a change under the count")
}
