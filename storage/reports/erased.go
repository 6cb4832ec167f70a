package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

// KeepTotals sets aside what reports count of the rows that an erasure is about
// to delete or blank, in tables that name nobody. Reads and rebuilds count those
// too, so no total moves, and no day need be built again.
//
// Call it right before each change, in its transaction. An install must go
// after its events, which are read with it. The salt is a secret of the erasure's, which gives
// one person's purchases the same number, so that they stay one payer.
func KeepTotals(tx *storage.Tx, table retention.Table, change retention.Change, salt string) error {
	statements := beforeBlanking[table.Name]
	if change.Deletes() {
		statements = beforeDeleting[table.Name]
	}
	if len(statements) == 0 {
		return nil
	}
	seqs, err := retention.Select[int64](tx, change.Rows, "seq")
	if err != nil || len(seqs) == 0 {
		return err
	}
	for _, statement := range statements {
		if _, err := tx.Exec(statement, storage.List(seqs)); err != nil {
			return err
		}
	}
	if table.Name != Events.table {
		return nil
	}
	if seqs, err = keepApart(tx, seqs, salt); err != nil {
		return err
	}
	_, err = tx.Exec(keepEvents, storage.List(seqs))
	return err
}

// The statements to run, by table. Each takes a list of seqs.
var (
	beforeBlanking = map[string][]string{Clicks.table: {keepCampaigns}}
	beforeDeleting = map[string][]string{
		Installs.table: {keepInstalls},
		Opens.table:    {keepOpens, keepActivity(Opens.table)},
		Events.table:   {keepActivity(Events.table)},
		"device_days":  {keepActivity("device_days")},
		"referrals":    {keepReferrals},
	}
)

const listed = ` NOT INDEXED WHERE seq IN (SELECT value FROM json_each(?1))`

var keepCampaigns = `INSERT OR REPLACE INTO erased_campaigns (click_seq, user_id, params)
	SELECT * FROM (SELECT seq, user_id, ` + objectOf("clicks", fromLinkParams) + ` AS params FROM clicks` + listed + `) WHERE params != '{}'`

var keepInstalls = insertInto(erasedInstalls.table, map[string]string{
	"install_state": `iif(` + installs.UpdateSQL("r.") + `, r.install_state, NULL)`,
	"os":            installs.PlatformSQL("r.os"),
	"tap":           tapToKeep("r.matched_click_id"),
	"delay":         ofClick("max(0, r.created_at - c.clicked_at)", "r.matched_click_id"),
	"tracked":       `r.device_id IS NOT NULL`,
	"active_days":   activeDays(),
	"match_details": `json_object('signal_check', json_object('signals', json((
		SELECT json_group_object(key, json_object('result', value ->> 'result'))
		FROM json_each(r.match_details, '$.signal_check.signals')))),
		'shadow', json_object('probability', r.match_details -> '$.shadow.probability',
			'same_link', r.match_details -> '$.shadow.same_link'))`,
}, `is_reinstall matched matched_link_seq app_version match_source match_confidence fp_shadow_agree fraud_flags blocked_by
	referrer_status asa_status sdk_name sdk_version ad_campaign_seq country app_id`,
	`(SELECT * FROM app_installs`+listed+`) r WHERE `+unpurged("r.matched_link_seq"))

var keepOpens = insertInto(erasedOpens.table,
	map[string]string{"os": installs.PlatformSQL("r.os"), "tap": tapToKeep("r.click_id")},
	`times link_seq app_version`,
	alike(Opens.table, "link_seq, click_id, os, app_version")+` WHERE `+unpurged("r.link_seq"))

const wholeHours = `(open_age + 3599999) / 3600000 * 3600000`

var inCohort = activity.AppRevenueSQL("r") + ` AND ` + installs.FirstSQL("install.")

var keepEvents = insertInto(ErasedEvents.table, map[string]string{
	"is_transaction": `r.transaction_id IS NOT NULL`,
	"tap":            tapToKeep("r.matched_click_id"),
	"open_link_seq":  `iif(` + unpurged("r.open_link_seq") + `, r.open_link_seq, NULL)`,
	"open_tap":       `iif(` + unpurged("r.open_link_seq") + `, ` + tapToKeep("r.open_click_id") + `, NULL)`,
	"open_age":       wholeHours,

	"install_app_version": liveTable.install("app_version"), "install_match_source": liveTable.install("match_source"),
	"install_country": liveTable.install("country"), "install_app_id": liveTable.install("app_id"),
	"install_matched_link_seq": "install.matched_link_seq", "install_ad_campaign_seq": "install.ad_campaign_seq",

	"installed_at":    `iif(` + inCohort + `, ` + quarterOf("install.created_at") + `, NULL)`,
	"install_matched": `iif(` + inCohort + `, install.matched, NULL)`,
	"install_os":      `iif(` + inCohort + `, ` + installs.PlatformSQL("install.os") + `, NULL)`,
	"install_tap":     `iif(` + inCohort + `, ` + tapToKeep("install.matched_click_id") + `, NULL)`,
}, `times type event_name source reported_by platform sdk_name sdk_version revenue currency revenue_base base_currency
	proceeds trial store_environment transaction_type matched_link_seq by_customer ad_campaign_seq`,
	alike(Events.table, `iif(revenue IS NULL AND transaction_id IS NULL, NULL, seq),
		type, event_name, trial, transaction_type, store_environment, source, reported_by, platform, sdk_name, sdk_version, install_id,
		matched_link_seq, matched_click_id, by_customer, ad_campaign_seq, open_link_seq, open_click_id, `+wholeHours)+
		Events.joinsFor("install. swept_install.")+` WHERE `+unpurged("r.matched_link_seq")+` AND `+unpurged("install.matched_link_seq"))

var keepReferrals = insertInto("erased_referrals", map[string]string{}, `link_seq status fraud_flags`,
	`(SELECT * FROM referrals`+listed+`) r WHERE `+unpurged("r.link_seq"))

// insertInto copies the rows r, with some columns computed and others as they are.
func insertInto(table string, values map[string]string, copied retention.Columns, rows string) string {
	values["user_id"], values["created_at"] = "r.user_id", quarterOf("r.created_at")
	for _, column := range copied.Names() {
		values[column] = "r." + column
	}
	columns := slices.Sorted(maps.Keys(values))
	selected := make([]string, len(columns))
	for i, column := range columns {
		selected[i] = values[column]
	}
	return `INSERT INTO ` + table + ` (` + strings.Join(columns, ", ") + `)` +
		` SELECT ` + strings.Join(selected, ", ") + ` FROM ` + rows + ` ORDER BY r.seq`
}

// alike has one row for those that agree in some values and in their quarter of
// an hour. With min, SQLite takes the other columns from the first of them.
func alike(table, values string) string {
	return `(SELECT *, min(seq), count(*) AS times FROM ` + table + listed +
		` GROUP BY user_id, ` + quarterOf("created_at") + `, ` + values + `) r`
}

// unpurged keeps a row from slipping past the purge of a deleted link, into a table that it has finished.
func unpurged(link string) string {
	return `NOT EXISTS (SELECT 1 FROM link_purges p WHERE p.link_seq = ` + link + `)`
}

// tapToKeep is the values of the tap with an id that name nobody, as JSON.
func tapToKeep(id string) string {
	return `coalesce(` + ofClick(objectOf("c", lastingTapDimensions), id) + `,
		(SELECT kept FROM swept_credits WHERE id = ` + id + ` AND user_id = r.user_id))`
}

var lastingTapDimensions = slices.DeleteFunc(slices.Clone(tapDimensions), func(d Dimension) bool { return slices.Contains(personal, d) })

func ofClick(value, id string) string {
	return `(SELECT ` + value + ` FROM clicks c WHERE c.id = ` + id + ` AND c.user_id = r.user_id)`
}

// objectOf is a click's values as JSON, without those that it lacks.
func objectOf(click string, dimensions []Dimension) string {
	var pairs []string
	for _, d := range slices.Sorted(slices.Values(dimensions)) {
		pairs = append(pairs, `'`+string(d)+`', `+sentColumn(click, d))
	}
	return `json_patch('{}', json_object(` + strings.Join(pairs, ", ") + `))`
}

// keepOrigins passes an event's origins to the row of erased_events that was just added for it.
func keepOrigins(tx *storage.Tx, eventSeq int64) error {
	_, err := tx.Exec(`UPDATE event_origins AS r SET erased = 1, event_seq = (SELECT max(seq) FROM erased_events),
		tap = `+tapToKeep("r.matched_click_id")+`, matched_click_id = NULL WHERE event_seq = ? AND erased = 0`, eventSeq)
	return err
}

func quarterOf(time string) string { return fmt.Sprintf("%s / %d * %[2]d", time, oneQuarter) }
