package reports

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/columnar"
)

type storedColumn struct {
	AccountID int64  `db:"user_id"`
	BlockSeq  int64  `db:"block_seq"`
	Name      string `db:"name"`
	Choices   []byte `db:"choices"`
	Codes     []byte `db:"codes"`
}

func storedColumns(accountID, blockSeq int64, columns map[string]*columnar.Column) (rows []storedColumn) {
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		choices, codes := columns[name].Encode()
		rows = append(rows, storedColumn{accountID, blockSeq, name, choices, codes})
	}
	return rows
}

func (b block) replace(tx *storage.Tx, name string, column *columnar.Column) error {
	choices, codes := column.Encode()
	_, err := tx.Exec(`UPDATE report_columns SET choices = ?, codes = ? WHERE user_id = ? AND block_seq = ? AND name = ?`,
		choices, codes, b.AccountID, b.Seq, name)
	return err
}

func (b block) remove(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM report_blocks WHERE seq = ?`, b.Seq)
	return err
}

// generationOf is -1 for an account that is gone.
func generationOf(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT coalesce((SELECT generation FROM block_reach WHERE user_id = ?), -1)`, accountID)
}

func stillInGeneration(q storage.Querier, accountID, generation int64) error {
	now, err := generationOf(q, accountID)
	if err == nil && (now != generation || now < 0) {
		return ErrOutdated
	}
	return err
}

// NextGeneration keeps any block that has been read, and not stored yet, from being stored.
func NextGeneration(tx *storage.Tx, accountID int64) error {
	_, err := tx.Exec(`UPDATE block_reach SET generation = generation + 1 WHERE user_id = ?`, accountID)
	return err
}

// notes are the changes that a build began with.
type notes struct {
	hours      []notedHour
	credits    int64 // the last seq
	generation int64
}

type notedHour struct {
	Table    string `db:"table_name" json:"table"`
	Hour     int64  `db:"hour" json:"hour"`
	Revision int64  `db:"revision" json:"revision"`
}

func notesOf(q storage.Querier, accountID int64) (n notes, err error) {
	if n.hours, err = storage.All[notedHour](q, `SELECT table_name, hour, revision FROM changed_rows WHERE user_id = ?`, accountID); err != nil {
		return n, err
	}
	n.credits, err = storage.One[int64](q, `SELECT max(seq) FROM changed_credits WHERE user_id = ?`, accountID)
	return n, err
}

// takeNotes begins a generation, since builds can overlap: another may have read a block before these changes, and not stored it yet.
func takeNotes(ctx context.Context, store Store, accountID int64) (n notes, err error) {
	err = store.View(ctx, func(q storage.Querier) (err error) {
		n, err = notesOf(q, accountID)
		return err
	})
	if err != nil || len(n.hours) == 0 && n.credits == 0 {
		return n, err
	}
	err = store.Update(ctx, func(tx *storage.Tx) (err error) {
		if err = NextGeneration(tx, accountID); err == nil {
			n.generation, err = generationOf(tx, accountID)
		}
		return err
	})
	return n, err
}

// forget deletes the notes, but for an hour that has changed again. It stops in a later generation,
// in which another build can have deleted a note, and a new change have made one just like it.
func (n notes) forget(ctx context.Context, store Store, accountID int64) (err error) {
	exec := func(query string, args ...any) (changed int64) {
		if err == nil {
			err = store.Update(ctx, func(tx *storage.Tx) error {
				if err := stillInGeneration(tx, accountID, n.generation); err != nil {
					return err
				}
				result, err := tx.Exec(query, args...)
				changed = result.Changed
				return err
			})
		}
		return changed
	}
	for some := range slices.Chunk(n.hours, notesPerSlice) {
		list, _ := json.Marshal(some) // it has only strings and integers
		exec(`DELETE FROM changed_rows WHERE (user_id, table_name, hour, revision) IN (
			SELECT ?, value ->> 'table', value ->> 'hour', value ->> 'revision' FROM json_each(?))`, accountID, string(list))
	}
	for more := n.credits > 0; more && err == nil; {
		more = exec(`DELETE FROM changed_credits WHERE seq IN (
			SELECT seq FROM changed_credits WHERE user_id = ? AND seq <= ? ORDER BY seq LIMIT ?)`, accountID, n.credits, notesPerSlice) > 0
	}
	return err
}
