package retention

import "tapline/storage"

// Own declares this package's tables, and the storage engine's.
var Own = []Table{{
	Name: "replica_state", About: "The log index that this replica has reached", Global: true,
	Plain: "id applied_index",
}, {
	Name: "cache_generation", About: "A counter that outdates caches", Global: true,
	Plain: "id generation",
}, {
	Name: "schema_migrations", About: "The migrations that have been applied", Global: true,
	Plain: "version name applied_at",
}, {
	Name: "retention_budget", About: "How much of the day's deletion budget is spent", Global: true,
	Plain: "id day spent",
}, {
	Name: "link_purges", About: "Permanently deleted links whose history has yet to follow",
	Plain: "link_seq user_id",
}, {
	Name: "sweep_marks", About: "How far the sweep has read each table", Global: true,
	Plain: "table_name rule row_seq change_seq rewind_seq",
}, spansTable}

// Spent returns how many rows were charged to the budget of now's UTC day.
func Spent(q storage.Querier, now storage.Time) (int64, error) {
	return storage.One[int64](q, `SELECT max(spent) FROM retention_budget WHERE day = ?`, Midnight(now))
}

// Spend charges rows to today's budget.
func Spend(tx *storage.Tx, rows int64) error {
	_, err := tx.Exec(`INSERT INTO retention_budget VALUES (1, ?1, ?2)
		ON CONFLICT DO UPDATE SET spent = iif(day = ?1, spent, 0) + ?2, day = ?1`, Midnight(tx.Now()), rows)
	return err
}

// Purge is links of one account that are gone, and whose history is not.
type Purge struct {
	AccountID int64   `db:"user_id"`
	Links     []int64 `db:"links,json"`
}

// QueuePurge notes that a link's history is to be deleted.
func QueuePurge(tx *storage.Tx, accountID, linkSeq int64) error {
	_, err := tx.Exec(`INSERT INTO link_purges VALUES (?, ?)`, linkSeq, accountID)
	return err
}

// Purges returns the queue, with up to 1,000 links in each element.
func Purges(q storage.Querier) ([]Purge, error) {
	return storage.All[Purge](q, `SELECT user_id, json_group_array(link_seq) AS links
		FROM (SELECT *, (row_number() OVER (PARTITION BY user_id ORDER BY link_seq) - 1) / 1000 AS part FROM link_purges)
		GROUP BY user_id, part`)
}

// Finish takes the links off the queue.
func (p Purge) Finish(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM link_purges WHERE link_seq IN (SELECT value FROM json_each(?))`, storage.List(p.Links))
	return err
}
