package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A cohort counts the days on which each device came back. An erasure keeps them
// as bits: bit n for the nth day after the first install.

// followedDays reach the end of the eighth week after an install's own.
const followedDays = 62

// activityTimes are the tables that show a device to be active.
var activityTimes = map[string]string{"device_days": "day", "app_opens": "created_at", "events": "created_at"}

// keepActivity is for rows that go before their device's first install, or without it.
func keepActivity(table string) string {
	return fmt.Sprintf(`INSERT INTO erased_activity (install_seq, user_id, days)
		SELECT i.seq, i.user_id, sum(1 << (a.day - i.created_at / %[1]d))
		FROM (SELECT DISTINCT user_id, device_id, %[2]s / %[1]d AS day FROM %[3]s) a CROSS JOIN app_installs i ON i.seq = (
			SELECT seq FROM app_installs r INDEXED BY app_installs_by_device
			WHERE user_id = a.user_id AND device_id = a.device_id AND %[4]s ORDER BY created_at, seq LIMIT 1)
		WHERE a.day - i.created_at / %[1]d BETWEEN 1 AND %[5]d GROUP BY i.seq
		ON CONFLICT DO UPDATE SET days = days | excluded.days`, oneDay, activityTimes[table], table+listed, firstInstall, followedDays)
}

// activeDays is SQL for the bits of the install r. It seeks from each active day to the next, so a busy device costs no more.
func activeDays() string {
	var next []string
	for _, table := range slices.Sorted(maps.Keys(activityTimes)) {
		next = append(next, fmt.Sprintf(`coalesce((SELECT min(a.%[2]s) FROM %[1]s a INDEXED BY %[1]s_by_device
			WHERE a.user_id = r.user_id AND a.device_id = r.device_id AND a.%[2]s >= (r.created_at / %[3]d + n + 1) * %[3]d), 1 << 60)`,
			table, activityTimes[table], oneDay))
	}
	return fmt.Sprintf(`iif(%s, coalesce((SELECT days FROM erased_activity WHERE install_seq = r.seq), 0) | (
		WITH RECURSIVE later(n) AS (SELECT 0 UNION ALL SELECT min(%[2]s) / %[3]d - r.created_at / %[3]d FROM later WHERE n < %[4]d)
		SELECT coalesce(sum(1 << n), 0) FROM later WHERE n BETWEEN 1 AND %[4]d), NULL)`,
		firstInstall, strings.Join(next, ", "), oneDay, followedDays)
}
