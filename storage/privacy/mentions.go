package privacy

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// mentionsIn finds the rows of a table that name the person in their free text.
func (l *look) mentionsIn(table retention.Table) (repair, error) {
	var hits []string
	var hitBytes int
	ended := l.eachText(table, ofAccount(table, l.AccountID), l.texts(), func(key, text string) error {
		if _, changes, err := l.known.row(l.q, table, l.AccountID, key); err != nil {
			return err
		} else if len(changes) > 0 {
			hits, hitBytes = append(hits, key), hitBytes+len(text)
		}
		if len(hits) == mostHits || hitBytes >= mostHitBytes {
			return errLookIsOver
		}
		return nil
	})
	if len(hits) == 0 || ended != nil && !errors.Is(ended, errLookIsOver) {
		return nil, ended
	}
	required, err := storage.All[string](l.q, `SELECT name FROM pragma_table_info(?) WHERE "notnull"`, table.Name)
	if err != nil {
		return nil, err
	}
	return func(tx *storage.Tx, e *Erasure) error {
		if err := exports.ExpireHolding(tx, e.AccountID, table.Name, hits); err != nil {
			return err
		}
		for _, key := range hits {
			if err := e.scrubRow(tx, l.known, table, key, required); err != nil {
				return err
			}
		}
		return nil
	}, ended
}

// ofAccount takes all of a global table, whose rows could be any account's.
func ofAccount(table retention.Table, accountID int64) retention.Rows {
	if table.Global {
		return table.Rows()
	}
	return table.Rows().OfAccount(accountID)
}

func withKey(table retention.Table, accountID int64, key string) (string, []any) {
	return ofAccount(table, accountID).Where(table.KeyColumn()+" = ?", key).SQL()
}

// row returns a row as it is, and the new text of each column that has a name.
func (known scrubber) row(
	q storage.Querier, table retention.Table, accountID int64, key string,
) (stored Row, changes map[string]string, err error) {
	condition, args := withKey(table, accountID, key)
	found, err := storage.Maps(q, `SELECT * FROM `+table.Name+` WHERE `+condition, args...)
	if len(found) == 0 {
		return nil, nil, err
	}
	changes = map[string]string{}
	for _, column := range table.Mentions.Names() {
		text := textOf(found[0][column])
		if clean := known.column(column, text); clean != text {
			changes[column] = clean
		}
	}
	return found[0], changes, nil
}

func textOf(value any) string {
	if blob, isBlob := value.([]byte); isBlob {
		return string(blob)
	}
	text, _ := value.(string)
	return text
}

// scrubRow reads the row again, since it may have changed after the look.
func (e *Erasure) scrubRow(tx *storage.Tx, known scrubber, table retention.Table, key string, required []string) error {
	stored, changes, err := known.row(tx, table, e.AccountID, key)
	if len(changes) == 0 {
		return err
	}
	var assignments []string
	var values []any
	for _, column := range table.Mentions.Names() {
		clean, changed := changes[column]
		if !changed {
			continue
		}
		var value any = clean
		if _, isBlob := stored[column].([]byte); isBlob {
			value = []byte(clean)
		} else if clean == "" && !slices.Contains(required, column) {
			value = nil
		}
		assignments, values = append(assignments, column+" = ?"), append(values, value)
	}
	condition, args := withKey(table, e.AccountID, key)
	update := `UPDATE ` + table.Name + ` SET ` + strings.Join(assignments, ", ") + ` WHERE ` + condition
	if _, err := tx.Exec(update, append(values, args...)...); err != nil {
		return err
	}
	if !table.Global {
		e.Counts["mentions"]++
	}
	if known.ownsQuery(textOf(stored["forwarded_query"])) {
		return e.addUnclaimed(tx, []string{textOf(stored["id"])})
	}
	return nil
}

// referralHistory finds what the audit log knows of the customer's referral link.
func (l *look) referralHistory() (repair, error) {
	if len(l.Slugs) == 0 {
		return nil, nil
	}
	type entry struct {
		Seq    int64 `db:"seq"`
		Wanted bool  `db:"wanted"`
	}
	var seqs []int64
	err := storage.Each(l.q, func(found entry) error {
		if l.Key = strconv.FormatInt(found.Seq, 10); found.Wanted {
			if seqs = append(seqs, found.Seq); len(seqs) == mostHits {
				return errLookIsOver
			}
		}
		return l.spend(1, 0)
	}, `SELECT seq, (target IN (SELECT value FROM json_each(?)) AND action GLOB 'link.*') IS TRUE AS wanted
		FROM audit_events WHERE user_id = ? AND seq > ? ORDER BY seq`, storage.List(l.Slugs), l.AccountID, cmp.Or(l.Key, "0"))
	if len(seqs) == 0 {
		return nil, err
	}
	return func(tx *storage.Tx, e *Erasure) error {
		_, err := tx.Exec(`UPDATE audit_events SET changes = NULL
			WHERE user_id = ? AND seq IN (SELECT value FROM json_each(?))`, e.AccountID, storage.List(seqs))
		return err
	}, err
}

// stopFreezing keeps totals that were read before the rows were clean from being stored behind the search of day_totals.
func (*look) stopFreezing() (repair, error) {
	return func(tx *storage.Tx, e *Erasure) error { return reports.AbandonFreezing(tx, e.AccountID) }, nil
}

// closeBlocks keeps a block that was read before the rows were clean from being stored behind reportBlocks.
func (*look) closeBlocks() (repair, error) {
	return func(tx *storage.Tx, e *Erasure) error { return reports.NextGeneration(tx, e.AccountID) }, nil
}

// reportBlocks reaches the copies of rows that reports read.
func (l *look) reportBlocks() (repair, error) {
	after, _ := strconv.ParseInt(l.Key, 10, 64) // it is empty at first
	mayMention := sieve(l.texts())
	scrub := reports.NewBlockScrub(l.q, l.AccountID, after, func(dimension, value string) bool {
		return mayMention(value) && l.known.column(dimension, value) != value
	})
	for {
		mend, found, err := scrub.Next()
		if err != nil || !found {
			return nil, err
		}
		if l.Key = strconv.FormatInt(scrub.After, 10); mend != nil {
			return func(tx *storage.Tx, _ *Erasure) error { return mend(tx) }, errLookIsOver
		}
		const rowsPerBlock = 20
		if err := l.spend(rowsPerBlock, scrub.Bytes); err != nil {
			return nil, err
		}
	}
}
