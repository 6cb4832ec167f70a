package reports

import (
	"context"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/columnar"
)

// Store is a job's way to the database.
type Store interface {
	View(ctx context.Context, fn func(storage.Querier) error) error
	Update(ctx context.Context, fn func(*storage.Tx) error) error
}

const (
	lateRowsPerSlice = 500
	// Each stretch of new activity is held in memory, and rewrites a column of up to two months' blocks.
	activityPerStretch = 500_000
)

func markedTables() []string {
	tables := slices.Collect(maps.Keys(activityTimes))
	for _, s := range blockSources {
		tables = append(tables, s.table)
	}
	slices.Sort(tables)
	return slices.Compact(tables)
}

// NoteNewRows moves each table's mark past its rows, so that reads need not look through them.
func NoteNewRows(ctx context.Context, store Store) error {
	for _, table := range markedTables() {
		var s stretch
		if err := store.View(ctx, func(q storage.Querier) (err error) {
			s, err = storage.One[stretch](q, `SELECT `+markOf(table)+` AS mark, (SELECT max(seq) FROM `+table+`) AS last,
				EXISTS (SELECT 1 FROM block_reach) AS is_read`)
			return err
		}); err != nil {
			return err
		}
		for s.table = table; s.Mark < s.Last; {
			some := s
			if s.IsRead {
				some.Last = min(s.Last, s.Mark+activityPerStretch)
			}
			if err := some.note(ctx, store); err != nil {
				return err
			}
			s.Mark = some.Last
		}
	}
	return nil
}

// stretch is the rows of a table after its mark, up to a last one.
type stretch struct {
	Mark   int64 `db:"mark"`
	Last   int64 `db:"last"`
	IsRead bool  `db:"is_read"` // some account has blocks

	table string
}

func (s stretch) note(ctx context.Context, store Store) error {
	if s.IsRead && activityTimes[s.table] != "" {
		if err := s.addReturns(ctx, store); err != nil {
			return err
		}
	}
	hasBlocks := s.IsRead && slices.ContainsFunc(blockSources, func(source *Source) bool { return source.table == s.table })
	for s.Mark < s.Last {
		var late []int64
		if hasBlocks {
			if err := store.View(ctx, func(q storage.Querier) (err error) {
				late, err = storage.All[int64](q, `SELECT seq FROM `+s.table+` r NOT INDEXED WHERE seq > ? AND seq <= ?
					AND `+timeOf(s.table)+` < (SELECT until FROM block_reach WHERE user_id = r.user_id) ORDER BY seq LIMIT ?`,
					s.Mark, s.Last, lateRowsPerSlice)
				return err
			}); err != nil {
				return err
			}
		}
		through := s.Last
		if len(late) == lateRowsPerSlice {
			through = late[len(late)-1]
		}
		if err := store.Update(ctx, func(tx *storage.Tx) error { return s.moveMark(tx, late, through) }); err != nil {
			return err
		}
		s.Mark = through
	}
	return nil
}

// moveMark leaves a mark that a delete has moved back meanwhile, for the next run.
func (s stretch) moveMark(tx *storage.Tx, late []int64, through int64) error {
	if len(late) > 0 {
		rows := timeOf(s.table) + `, `
		if _, err := tx.Exec(`INSERT INTO row_changed SELECT '`+s.table+`', user_id, `+rows+`seq FROM `+s.table+listed+` ORDER BY seq`,
			storage.List(late)); err != nil {
			return err
		}
		if err := s.noteCredits(tx, late); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`INSERT INTO block_marks VALUES (?1, min(?2, (SELECT coalesce(max(seq), 0) FROM `+s.table+`)))
		ON CONFLICT DO UPDATE SET seq = excluded.seq WHERE seq = ?3`, s.table, through, s.Mark)
	return err
}

// noteCredits adds none for an account that has too many for a list to be of use.
func (s stretch) noteCredits(tx *storage.Tx, late []int64) error {
	if !slices.Contains(creditTables, s.table) {
		return nil
	}
	_, err := tx.Exec(`WITH wanted AS MATERIALIZED (SELECT user_id FROM (SELECT DISTINCT user_id FROM `+s.table+listed+`) a
			WHERE NOT EXISTS (SELECT 1 FROM changed_credits WHERE user_id = a.user_id ORDER BY seq LIMIT 1 OFFSET ?2))
		INSERT INTO changed_credits (user_id, id) SELECT user_id, id FROM `+s.table+listed+` AND user_id IN wanted ORDER BY seq`,
		storage.List(late), maxChangedCredits)
	return err
}

// returns is the days that new activity adds to an account's installs.
type returns struct {
	days      map[int64]int64 // by install's seq
	installed span
}

// addReturns writes new activity into the blocks of its installs. Doing so twice does no harm.
func (s stretch) addReturns(ctx context.Context, store Store) error {
	byAccount := map[int64]*returns{}
	err := store.View(ctx, func(q storage.Querier) error {
		return eachComeback(q, s.table, `seq <= ? AND user_id IN (SELECT user_id FROM block_reach)`, func(back comeback) error {
			found := byAccount[back.AccountID]
			if found == nil {
				found = &returns{map[int64]int64{}, span{back.InstalledAt, back.InstalledAt}}
				byAccount[back.AccountID] = found
			}
			found.days[back.InstallSeq] |= 1 << back.Day
			found.installed = span{min(found.installed.from, back.InstalledAt), max(found.installed.to, back.InstalledAt+1)}
			return nil
		}, s.Last)
	})
	for accountID, found := range byAccount {
		if err == nil {
			err = found.write(ctx, store, accountID)
		}
	}
	return err
}

func (found returns) write(ctx context.Context, store Store, accountID int64) error {
	var blocks []block
	if err := store.Update(ctx, func(tx *storage.Tx) (err error) {
		if blocks, err = newReading(tx, accountID, 0).blocksOf(Installs, found.installed); err != nil {
			return err
		}
		return NextGeneration(tx, accountID)
	}); err != nil {
		return err
	}
	for _, b := range blocks {
		if err := store.Update(ctx, func(tx *storage.Tx) error { return found.writeTo(tx, b) }); err != nil {
			return err
		}
	}
	return nil
}

func (found returns) writeTo(tx *storage.Tx, b block) error {
	exists, err := storage.One[bool](tx, `SELECT EXISTS (SELECT 1 FROM report_blocks WHERE seq = ?)`, b.Seq)
	if err != nil || !exists || b.Rows == 0 {
		return err
	}
	if !b.isCurrent { // or another release would take it for whole
		return b.remove(tx)
	}
	seg := &segment{source: Installs, columns: map[string]*columnar.Column{}}
	if err := newReading(tx, b.AccountID, 0).load(b, seg, seqColumn, activeColumn); err != nil {
		return err
	}
	seqs, changed := seg.column(seqColumn), false
	active := seg.column(activeColumn).WithNumbers(func(row uint16, days int64) int64 {
		more := days | found.days[seqs.Number(row)]
		changed = changed || more != days
		return more
	})
	if !changed {
		return nil
	}
	return b.replace(tx, activeColumn, active)
}
