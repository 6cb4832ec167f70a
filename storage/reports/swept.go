package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/retention"
)

// A subscriber pays for years, and retention deletes their tap and install long before.
// So what later rows take from those two is kept in swept_credits.

// A link that opened the app earns its events for at most this long.
const longestReopening = 31 * retention.Day

// sweptIsUnused is the condition for a row of swept_credits that nothing older or newer can need.
const sweptIsUnused = sweptInstallIsUnused + `
	AND NOT EXISTS (SELECT 1 FROM events e WHERE e.web_click_id = swept_credits.id) AND NOT of_web_customer`

const sweptInstallIsUnused = `NOT EXISTS (SELECT 1 FROM events e INDEXED BY events_by_install
		WHERE e.user_id = swept_credits.user_id AND e.install_id = swept_credits.install_id)
	AND NOT EXISTS (SELECT 1 FROM app_installs i WHERE i.id = swept_credits.install_id)
	AND NOT EXISTS (SELECT 1 FROM customer_touches t INDEXED BY customer_touches_by_install
		WHERE t.user_id = swept_credits.user_id AND t.install_id = swept_credits.install_id)`

// installColumns are those that keep an install in use.
var installColumns = map[string]string{"events": "install_id", "customer_touches": "install_id", "app_installs": "id"}

// InstallsUsedBy returns the installs for ForgetInstalls, of some rows that an erasure is about to change.
func InstallsUsedBy(q storage.Querier, table retention.Table, rows retention.Rows) ([]string, error) {
	column := installColumns[table.Name]
	if column == "" {
		return nil, nil
	}
	return retention.Select[string](q, rows.Where("+"+column+" IS NOT NULL"), "DISTINCT +"+column)
}

// ForgetInstalls takes an erased person's installs out of swept_credits, once no row needs them.
// Their taps stay, as blanked ones do, with nothing that leads to the install.
func ForgetInstalls(tx *storage.Tx, accountID int64, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	const unused = `install_id IN (SELECT value FROM json_each(?2)) AND +user_id = ?1 AND ` + sweptInstallIsUnused
	if _, err := tx.Exec(`DELETE FROM swept_credits WHERE +id = +install_id AND `+unused, accountID, storage.List(ids)); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE swept_credits SET install_id = NULL WHERE `+unused, accountID, storage.List(ids))
	return err
}

// cohortTables hold installs, or what they went on to do.
var cohortTables = []string{"app_installs", "app_opens", "events", "erased_installs", "erased_events"}

// Sweeping comes right before retention deletes rows that reports count, in its transaction.
// They may go only if it returns true, which it does once Freeze has reached the last one's day.
func Sweeping(tx *storage.Tx, accountID int64, table retention.Table, deletion retention.Change, last storage.Time) (bool, error) {
	state, err := RollupStateOf(tx, accountID)
	if err != nil || DayOf(last) > state.Frozen {
		return false, err
	}
	if slices.Contains(cohortTables, table.Name) && DayOf(last) > state.CohortsSwept {
		if _, err := tx.Exec(`UPDATE rollup_state SET cohorts_swept_through = ? WHERE user_id = ?`, DayOf(last), accountID); err != nil {
			return false, err
		}
	}
	statements := beforeSweeping[table.Name]
	if len(statements) == 0 {
		return true, nil
	}
	seqs, err := retention.Select[int64](tx, deletion.Rows, "seq")
	for _, statement := range statements {
		if err == nil {
			_, err = tx.Exec(statement, storage.List(seqs), tx.Now())
		}
	}
	return err == nil, err
}

// Each takes a list of seqs, and the time. A tap is kept by whichever goes first: itself, or a row that names it.
var beforeSweeping = map[string][]string{
	Clicks.table: {keepTaps(`SELECT r.user_id, r.id AS click_id, i.id AS install_id FROM (SELECT * FROM clicks` + listed + `) r
		LEFT JOIN app_installs i INDEXED BY app_installs_by_click ON i.user_id = r.user_id AND i.matched_click_id = r.id
		WHERE i.id IS NOT NULL OR EXISTS (SELECT 1 FROM events WHERE web_click_id = r.id)
			OR r.id IN (` + namedSoonAfter("app_opens", "click_id") + `) OR r.id IN (` + namedSoonAfter("events", "open_click_id") + `)`)},
	Opens.table:  {keepTaps(`SELECT user_id, click_id, NULL AS install_id FROM app_opens` + listed)},
	Events.table: {keepTaps(`SELECT user_id, coalesce(web_click_id, open_click_id) AS click_id, NULL AS install_id FROM events` + listed)},
	Installs.table: {
		keepTaps(`SELECT user_id, matched_click_id AS click_id, id AS install_id FROM app_installs` + listed + ` AND ` + goesOnEarning),
		`INSERT OR IGNORE INTO swept_credits (user_id, id, install_id, link_seq, swept_at, kept)
		SELECT user_id, id, id, matched_link_seq, ?2, json_patch('{}', json_object(
			'app_version', app_version, 'match_source', match_source, 'country', country, 'app_id', app_id))
		FROM app_installs` + listed + ` AND ` + goesOnEarning + ` ORDER BY seq`,
	},
}

// namedSoonAfter reads the rows that follow some taps. They have no index by the tap that opened the app, but are seldom far behind it.
func namedSoonAfter(table, column string) string {
	return `SELECT ` + column + ` FROM ` + table + ` INDEXED BY ` + table + `_by_time
		WHERE user_id = (SELECT min(user_id) FROM clicks` + listed + `)
		AND created_at >= (SELECT min(clicked_at) FROM clicks` + listed + `) ORDER BY created_at, seq LIMIT 10000`
}

const goesOnEarning = `(EXISTS (SELECT 1 FROM events e INDEXED BY events_by_install
		WHERE e.user_id = app_installs.user_id AND e.install_id = app_installs.id)
	OR EXISTS (SELECT 1 FROM customer_touches t WHERE t.user_id = app_installs.user_id AND t.install_id = app_installs.id))`

func keepTaps(named string) string {
	return `INSERT OR IGNORE INTO swept_credits (user_id, id, install_id, link_seq, swept_at, kept, of_web_customer)
		SELECT c.user_id, c.id, named.install_id, c.link_seq, ?2, ` + objectOf("c", lastingTapDimensions) + `, EXISTS (
			SELECT 1 FROM (SELECT customer_id FROM events WHERE web_click_id = c.id ORDER BY seq LIMIT 100) WHERE customer_id IS NOT NULL)
		FROM (` + named + `) named CROSS JOIN clicks c ON c.id = named.click_id AND c.user_id = named.user_id ORDER BY c.seq`
}
