package dashboard_test

import (
	"fmt"
	"time"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/testenv/nodetest"
)

// benchHistory is an account's rows, spread evenly from one time to another.
type benchHistory struct {
	*nodetest.Node
	accountID int64
	from, to  storage.Time
}

const (
	tapsPerInstall = 20
	benchLinks     = 1000
	benchCampaigns = 50
)

// anyOf is SQL for a number under a limit that the row i and a salt decide.
func anyOf(limit, salt int) string {
	return fmt.Sprintf(`((i * 48271 + %d * 7919) %% 1000003 * ((i + %[1]d * 104729) %% 999983) / 7 %% %d)`, salt, limit)
}

// mostlyFirstOf is anyOf with a long tail, as links and countries have.
func mostlyFirstOf(limit, salt int) string {
	return fmt.Sprintf(`(%s * %s / %d)`, anyOf(limit, salt), anyOf(limit, salt+100), limit)
}

// fill stores the rows in order of time.
func (h benchHistory) fill() {
	h.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?2)
		INSERT INTO links (seq, id, user_id, slug, kind, created_at, click_count, tags)
		SELECT 100 + i, i, ?1, 'link' || i, 'permanent', 1, ?3, json_array('tag' || (i % 20)) FROM n`,
		h.accountID, benchLinks, *benchTaps/benchLinks)
	h.addCosts()
	for done := int64(0); done < *benchTaps; done += 20_000 {
		h.add(done, min(done+20_000, *benchTaps))
	}
}

func (h benchHistory) addCosts() {
	for at := h.from; at < h.to; at = at.Add(24 * time.Hour) {
		var day []costs.Cost
		for i := range benchCampaigns {
			day = append(day, costs.Cost{
				Date: at.UTC().Format(time.DateOnly), Network: fmt.Sprint("source", i%7), Campaign: fmt.Sprint("campaign", i),
				Amount: 200 * money.Unit, Currency: "EUR",
			})
		}
		h.Write(func(tx *storage.Tx) error { return costs.Store(tx, h.accountID, day...) })
	}
}

// add stores the taps and events with some numbers, and the installs and pings among them.
func (h benchHistory) add(first, until int64) {
	exec := func(sql string) {
		h.Exec(`WITH RECURSIVE numbers(i) AS (SELECT ?2 UNION ALL SELECT i + 1 FROM numbers WHERE i + 1 < ?3),
			n AS MATERIALIZED (SELECT i, ?4 + i * ?5 / ?6 AS at, `+mostlyFirstOf(benchLinks, 1)+` AS link,
				printf('%024d', max(0, i - `+mostlyFirstOf(1000, 2)+` * ?6 / 2000) / 20 * 20) AS earlier FROM numbers) `+sql,
			h.accountID, first, until, h.from, h.to-h.from, *benchTaps)
	}
	exec(`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, device_type, country, city, browser, os, os_major, lang,
			referrer, link_params, utm_campaign, utm_source, ip_hash, ua_raw)
		SELECT printf('%024d', i), ?1, at, 100 + link, 'link' || link, 'web',
			json_array('ios', 'ios', 'android', 'android', 'desktop', 'other') ->> ` + anyOf(6, 3) + `, 'C' || ` + mostlyFirstOf(60, 4) + `,
			'city' || ` + mostlyFirstOf(2000, 5) + `, 'b' || ` + anyOf(7, 6) + `, 'os' || ` + anyOf(5, 7) + `, ` + anyOf(9, 8) + `,
			'l' || ` + mostlyFirstOf(30, 9) + `, 'https://site' || ` + mostlyFirstOf(200, 10) + ` || '.example',
			json_object('campaign', 'campaign' || (link % 50), 'adgroup', 'set' || (link % 200), 'creative', 'ad' || link),
			'utm' || (link % 47), 'source' || (link % 50 % 7),
			unhex(printf('%08x%08x', i / 2 * 2654435761 % 4294967296, i / 2)), printf('%060d', i) FROM n`)
	exec(`INSERT INTO app_installs (id, user_id, created_at, os, app_version, country, device_id, device_model, carrier_mcc, carrier_mnc,
			connectivity_type, referrer_status, sdk_name, sdk_version, fraud_flags, match_details,
			matched, matched_click_id, matched_link_seq, matched_slug, match_source, match_confidence)
		SELECT printf('%024d', i), ?1, at + 1, iif(i % 3, 'ios', 'android'), '3.' || (i * 10 / ?6), 'C' || ` + mostlyFirstOf(60, 4) + `,
			printf('%024d', i), 'model' || ` + mostlyFirstOf(900, 11) + `, '262', ` + anyOf(40, 12) + `, 'wifi', 'ok', 'sdk', '1.0',
			iif(` + anyOf(50, 13) + ` = 0, '["emulator"]', NULL), json_object('click_id', printf('%01000d', i)),
			c.id NOT NULL, c.id, link_seq, link_slug, iif(c.id NOT NULL, 'referrer', NULL), iif(c.id NOT NULL, 'guaranteed', NULL)
		FROM n LEFT JOIN clicks c ON c.id = printf('%024d', i) AND c.user_id = ?1 AND ` + anyOf(10, 14) + ` < 7
		WHERE i % ` + fmt.Sprint(tapsPerInstall) + ` = 0`)
	exec(`INSERT INTO events (id, user_id, created_at, type, event_name, install_id, device_id, platform, sdk_name, sdk_version,
			matched_link_seq, matched_slug, matched_click_id, transaction_type, transaction_id, revenue, currency, revenue_base, base_currency)
		SELECT printf('%024d', i), ?1, at + 2, CASE WHEN pays THEN 'conversion' WHEN kind < 5 THEN 'lead' ELSE 'custom' END,
			'event' || kind, a.id, device_id, os, 'sdk', '1.0', matched_link_seq, matched_slug, matched_click_id,
			iif(pays, 'purchase', NULL), iif(pays, printf('%024d', i), NULL),
			iif(pays, 4990000 * (1 + kind), NULL), iif(pays, 'EUR', NULL), iif(pays, 4990000 * (1 + kind), NULL), iif(pays, 'EUR', NULL)
		FROM (SELECT *, ` + anyOf(100, 15) + ` AS kind, ` + anyOf(100, 15) + ` < 3 AS pays FROM n) CROSS JOIN app_installs a ON a.id = earlier`)
	exec(`INSERT OR IGNORE INTO device_days (user_id, device_id, day, created_at)
		SELECT ?1, earlier, at / 86400000 * 86400000, at FROM n WHERE i % 5 = 0`)
}

// changeOldDays makes each kind of change that reaches back: a late tap, a claim, a changed purchase and a deleted event.
func changeOldDays(n *nodetest.Node) {
	for _, back := range []int{3, *benchDays / 2, *benchDays - 2} {
		at := storage.At(benchNow.AddDate(0, 0, -back))
		firstAfter := func(table, condition string) string {
			return ` WHERE seq = (SELECT seq FROM ` + table + ` WHERE user_id = (SELECT min(id) FROM users) AND created_at > ?1 AND ` +
				condition + ` ORDER BY created_at LIMIT 1)`
		}
		n.Exec(`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source)
			SELECT ?, min(id), ?, 107, 'link7', 'web' FROM users`, storage.NewID(), at)
		n.Exec(`UPDATE app_installs SET matched = 1, matched_link_seq = 107`+firstAfter("app_installs", "NOT matched"), at)
		n.Exec(`UPDATE events SET revenue_base = revenue_base + 1`+firstAfter("events", "revenue > 0"), at)
		n.Exec(`DELETE FROM events`+firstAfter("events", "true"), at)
	}
}
