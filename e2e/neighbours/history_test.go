package neighbours

import (
	"fmt"
	"time"

	"tapline/testenv/apitest"
)

// Histories are planted for the account noisy, and use only the first release's columns.

const day = 24 * time.Hour

// upTo begins a statement with the table each(i), of 1 to count.
func upTo(count int) string {
	return fmt.Sprintf(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < %d) `, count)
}

// overAMonth is SQL for the time of row i of count.
func overAMonth(count int) string {
	return fmt.Sprintf(`%d + i * %d / %d`, time.Now().Add(-30*day).UnixMilli(), (30*day - time.Hour).Milliseconds(), count)
}

// eventsOf takes SQL for the device of row i.
func eventsOf(device string, count int) string {
	return upTo(count) + `INSERT INTO events (id, user_id, created_at, type, event_name, client_event_id, device_id, credit_basis, metadata)
		SELECT printf('%026d', i), ` + noisyID + `, ` + overAMonth(count) + `, 'custom', 'level_up', printf('event-%09d', i), ` + device + `, 'device', '{"level":7}' FROM each;`
}

// clickHistory has no raw addresses.
func clickHistory(count int) string {
	return upTo(count) + `INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, device_type, os, browser, country, ua_raw)
		SELECT printf('%026d', i), user_id, ` + overAMonth(count) + `, seq, slug, 'web', 'android', 'Android', 'Firefox', 'NL', '` + apitest.Android + `'
		FROM links, each WHERE slug = 'sale';`
}

// linksWith gives the links planted-1 and so on values for some more columns.
func linksWith(kind, columns, values string, count int) string {
	return upTo(count) + `INSERT INTO links (id, user_id, slug, kind, created_at, ` + columns + `)
		SELECT printf('%026d', i), ` + noisyID + `, 'planted-' || i, '` + kind + `', ` + overAMonth(count) + `, ` + values + ` FROM each;`
}

// frozenRevenue gives each of the account's links one euro a day, for days whose rows are gone.
func frozenRevenue(days int) string {
	last := time.Now().Add(-401 * day).Truncate(day).UnixMilli()
	dayOf := fmt.Sprintf(`%d - (i - 1) * %d`, last, day.Milliseconds())
	return upTo(days) + `INSERT INTO link_daily (user_id, link_seq, day, platform, slug, clicks, revenue)
		SELECT user_id, seq, ` + dayOf + `, 'android', slug, 1, 1000000 FROM links, each WHERE user_id = ` + noisyID + `;` +
		upTo(days) + `INSERT INTO fx_rates (currency, date, rate) SELECT column1, ` + dayOf + `, column2 FROM each, (VALUES ('EUR', '1'), ('USD', '1.25'));` +
		fmt.Sprintf(`INSERT OR REPLACE INTO rollup_state (user_id, through_day, frozen_through, building_day, revision, reengagement_hours)
			VALUES (%s, %[2]d, %[2]d, %[2]d, 0, 168);`, noisyID, last)
}
