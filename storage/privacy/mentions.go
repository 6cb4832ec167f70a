package privacy

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/retention"
	"tapline/storage/rollups"
)

// Scrubbing a row costs this many times what passing over it does.
const closeReading = 20

// mentionsIn finds the rows of a table that name the person in their free text.
func (l *look) mentionsIn(table retention.Table) (repair, error) {
	mayMention := l.sieve()
	var hits []string
	var hitBytes int
	ended := l.eachText(table, func(key, text string) error {
		if !mayMention(text) {
			return l.spend(1, len(text))
		}
		if _, changes, err := l.known.row(l.q, table, l.AccountID, key); err != nil {
			return err
		} else if len(changes) > 0 {
			hits, hitBytes = append(hits, key), hitBytes+len(text)
		}
		if len(hits) == mostHits || hitBytes >= mostHitBytes {
			return errLookIsOver
		}
		return l.spend(closeReading, closeReading*len(text))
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

// sieve returns a quick test that passes every text which mentions a name, and few others.
func (l *look) sieve() func(text string) bool {
	needles := make([][]byte, len(l.Names))
	for i, name := range l.Names {
		needles[i] = fold(nil, name)
	}
	var folded []byte
	return func(text string) bool {
		folded = fold(folded[:0], text)
		return text != "" && slices.ContainsFunc(needles, func(needle []byte) bool { return bytes.Contains(folded, needle) })
	}
}

// eachText visits the rows after the cursor, each with its Mentions as one text, and moves the cursor on.
func (l *look) eachText(table retention.Table, visit func(key, text string) error) error {
	type entry struct {
		Place string `db:"place"`
		Key   string `db:"key"`
		Text  string `db:"text"`
	}
	query, args := SearchQuery(table, l.AccountID, l.Place, l.Key)
	return storage.Each(l.q, func(row entry) error {
		l.Place, l.Key = row.Place, row.Key
		return visit(row.Key, row.Text)
	}, query, args...)
}

// SearchQuery selects a table's free text, from the start or after a row.
func SearchQuery(table retention.Table, accountID int64, place, key string) (string, []any) {
	order, rows := cmp.Or(table.Order, table.Age), ofAccount(table, accountID)
	if key != "" {
		rows = rows.Where(order+` >= ? AND (`+order+` != ? OR `+table.KeyColumn()+` > ?)`, place, place, key)
	}
	condition, args := rows.SQL()
	return `SELECT CAST(` + order + ` AS TEXT) AS place, CAST(` + table.KeyColumn() + ` AS TEXT) AS key,
		concat_ws(' ', ` + strings.Join(table.Mentions.Names(), ", ") + `) AS text
		FROM ` + table.Name + ` WHERE ` + condition + ` ORDER BY ` + order + `, ` + table.KeyColumn(), args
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
func (known scrubber) row(q storage.Querier, table retention.Table, accountID int64, key string) (stored Row, changes map[string]string, err error) {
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
	if _, err := tx.Exec(`UPDATE `+table.Name+` SET `+strings.Join(assignments, ", ")+` WHERE `+condition, append(values, args...)...); err != nil {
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
	seqs, err := storage.All[int64](l.q, `SELECT seq FROM audit_events WHERE user_id = ? AND target IN (SELECT value FROM json_each(?))
		AND action GLOB 'link.*' AND changes IS NOT NULL LIMIT ?`, l.AccountID, storage.List(l.Slugs), mostHits)
	if err != nil || len(seqs) == 0 {
		return nil, err
	}
	return func(tx *storage.Tx, e *Erasure) error {
		_, err := tx.Exec(`UPDATE audit_events SET changes = NULL WHERE user_id = ? AND seq IN (SELECT value FROM json_each(?))`, e.AccountID, storage.List(seqs))
		return err
	}, errLookIsOver
}

// breakdowns finds totals under a campaign that was a name. Their days are
// counted again, from rows that no longer have it.
func (l *look) breakdowns() (repair, error) {
	type total struct {
		Dimension string       `db:"dimension"`
		StartsAt  storage.Time `db:"starts_at"`
		Value     string       `db:"value"`
	}
	mayMention := l.sieve()
	var hits []total
	err := storage.Each(l.q, func(t total) error {
		if mayMention(t.Value) && l.known.column(t.Dimension, t.Value) != t.Value {
			if hits = append(hits, t); len(hits) == mostHits {
				return errLookIsOver
			}
		}
		return nil
	}, `SELECT dimension, starts_at, value FROM breakdowns
		WHERE user_id = ? AND dimension IN ('campaign', 'utm_source', 'utm_medium', 'utm_campaign', 'referrer')`, l.AccountID)
	if len(hits) == 0 {
		return nil, err
	}
	return func(tx *storage.Tx, e *Erasure) error {
		for _, t := range hits {
			if _, err := tx.Exec(`DELETE FROM breakdowns WHERE user_id = ? AND dimension = ? AND starts_at = ? AND value = ?`,
				e.AccountID, t.Dimension, t.StartsAt, t.Value); err != nil {
				return err
			}
			if err := rollups.Invalidate(tx, e.AccountID, t.StartsAt); err != nil {
				return err
			}
		}
		return nil
	}, err
}
