package reports_test

import (
	"flag"
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv/reporttest"
)

var benchTaps = flag.Int64("taps", 100_000, "taps over 90 days in BenchmarkReports")

func BenchmarkReports(b *testing.B) {
	o := reporttest.Start(b)
	fill(o, *benchTaps)
	building := time.Now()
	o.Run("rollups")
	b.Logf("the backfill took %s", time.Since(building))
	for _, report := range [][2]string{
		{"totals", "group_by=none"}, {"days", ""}, {"local days", "tz=Asia/Kolkata"}, {"links", "group_by=link&limit=1000"},
		{"one link", "link=link7"}, {"country", "group_by=country"}, {"device", "group_by=device"}, {"browser", "group_by=browser"},
		{"referrer", "group_by=referrer"}, {"campaign", "group_by=campaign"}, {"filtered", "group_by=country&browser=b1"},
		{"raw rows", "group_by=city"},
	} {
		b.Run(report[0], func(b *testing.B) {
			client := o.Owner
			client.T = b
			for b.Loop() {
				client.Get("analytics?interval=90d&" + report[1]).Want(http.StatusOK)
			}
		})
	}
	o.Want("interval=90d&group_by=none&event=clicks", fmt.Sprint(*benchTaps))
}

// fill stores taps on 1,000 links, and an install for about one tap in 50.
func fill(o reporttest.Orchard, taps int64) {
	const numbers = `WITH RECURSIVE n(i) AS (SELECT ?2 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?3) `
	exec := func(sql string, args ...any) {
		o.Write(func(tx *storage.Tx) error { _, err := tx.Exec(sql, args...); return err })
	}
	exec(numbers+`INSERT INTO links (seq, id, user_id, slug, kind, created_at) SELECT 100 + i, i, ?1, 'link' || i, 'permanent', 1 FROM n`, o.ID, 0, 1000)
	first := storage.At(reporttest.Began.Truncate(day).Add(-89 * day))
	for from := int64(0); from < taps; from += 50_000 {
		exec(numbers+`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, device_type, country, browser, os, lang,
				referrer, link_params, utm_campaign, ip_hash)
			SELECT printf('%024d', i), ?1, ?4 + i * ?5 / ?6, 100 + i % 1000, 'link' || (i % 1000), 'permanent', 'web',
				json_array('ios', 'android', 'desktop', 'other') ->> (i % 1009 % 4), 'c' || (i % 61), 'b' || (i % 7), 'os' || (i % 11), 'l' || (i % 13),
				'https://site' || (i % 199) || '.example', json_object('campaign', 'campaign' || (i % 53)), 'utm' || (i % 47), CAST(printf('%016d', i) AS BLOB)
			FROM n`, o.ID, from, min(from+50_000, taps), first, storage.At(reporttest.Began)-first, taps)
	}
	exec(`INSERT INTO app_installs (id, user_id, created_at, os, matched, matched_click_id, matched_link_seq, matched_slug, match_source)
		SELECT id, user_id, clicked_at, device_type, 1, id, link_seq, link_slug, 'referrer' FROM clicks WHERE seq % 51 = 0`)
}
