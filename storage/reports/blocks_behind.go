package reports

import (
	"tapline/storage"
)

// Reading this many raw rows is about as much as a screen has time for.
const rowsBehind = 10_000

// BlocksAreBehind reports whether some account's reports would be slow until the next BuildBlocks.
// It reads a few rows, so it can be asked often.
func BlocksAreBehind(q storage.Querier, reengagementHours int) (bool, error) {
	query := `SELECT EXISTS (SELECT 1 FROM changed_rows WHERE seqs IS NULL)
		OR EXISTS (SELECT 1 FROM changed_credits WHERE id = '*')
		OR (SELECT count(*) FROM changed_credits) + (SELECT total(revision + 1) FROM changed_rows) > ?1`
	for _, table := range markedTables() {
		query += ` OR (SELECT max(seq) FROM ` + table + `) - ` + markOf(table) + ` > ?1`
	}
	if behind, err := storage.One[bool](q, query, rowsBehind); err != nil || behind {
		return behind, err
	}
	// A new release or a new setting outdates all of a source's blocks, so its newest tells.
	newest, err := storage.All[block](q, `SELECT * FROM report_blocks WHERE seq IN (
		SELECT max(seq) FROM (SELECT seq, source FROM report_blocks ORDER BY seq DESC LIMIT 100) GROUP BY source)`)
	for _, b := range newest {
		if s := sourceNamed(b.Source); s != nil && err == nil {
			var basis int64
			if basis, err = newReading(q, b.AccountID, reengagementHours).basisOf(s); err == nil && basis != b.Basis {
				return true, nil
			}
		}
	}
	return false, err
}
