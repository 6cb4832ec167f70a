package reports

import (
	"context"
	"errors"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/columnar"
)

const (
	rowsPerBlock = 16_384
	// A source that counts few of its table's rows still has to pass over the others.
	passedPerRow = 16
	// Rows are left this long to arrive, so that few come too late for their block.
	settling = time.Minute
	// An account that erasures keep interrupting waits for the next run.
	maxBlockRetries = 5
	notesPerSlice   = 500
)

var errTooLarge = errors.New("the rows do not fit one block")

// builder brings one account's blocks up to date.
type builder struct {
	store             Store
	accountID         int64
	reengagementHours int
	built             int64
}

// BuildBlocks covers an account's rows with blocks, and makes again those in which rows have changed.
// It returns how many it stored.
func BuildBlocks(ctx context.Context, store Store, accountID int64, reengagementHours int, now storage.Time) (int64, error) {
	b := &builder{store: store, accountID: accountID, reengagementHours: reengagementHours}
	until, err := b.reach(ctx, int64(now.Add(-settling)))
	if err != nil || until == 0 {
		return 0, err
	}
	seen, err := takeNotes(ctx, store, accountID)
	if err != nil {
		return 0, err
	}
	work := map[*Source][]span{}
	err = store.View(ctx, func(q storage.Querier) (err error) {
		r := newReading(q, accountID, reengagementHours)
		for _, s := range blockSources {
			if err == nil {
				work[s], err = r.spansToBuild(s, until)
			}
		}
		return err
	})
	for _, s := range blockSources {
		for _, todo := range work[s] {
			if err == nil {
				err = b.cover(ctx, s, todo)
			}
		}
	}
	if err == nil {
		err = seen.forget(ctx, store, accountID)
	}
	if errors.Is(err, ErrOutdated) {
		return b.built, nil // the notes stay, for the next run
	}
	return b.built, err
}

// reach has changes noted up to a time, if any row is waiting before it. It returns how far they are noted.
func (b *builder) reach(ctx context.Context, wanted int64) (until int64, err error) {
	waiting := false
	err = b.store.View(ctx, func(q storage.Querier) (err error) {
		until, err = storage.One[int64](q, `SELECT max(until) FROM block_reach WHERE user_id = ?`, b.accountID)
		for _, s := range blockSources {
			if err == nil && !waiting {
				rows := s.inSpans(span{until, wanted})
				waiting, err = storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM `+rows.from+` WHERE `+rows.where+`)`, b.accountID, rows.list)
			}
		}
		return err
	})
	if err != nil || !waiting {
		return until, err
	}
	return wanted, b.store.Update(ctx, func(tx *storage.Tx) error {
		_, err := tx.Exec(`INSERT INTO block_reach (user_id, until) SELECT id, ?2 FROM users WHERE id = ?1
			ON CONFLICT DO UPDATE SET until = max(until, ?2)`, b.accountID, wanted)
		return err
	})
}

// spansToBuild returns the times that have rows and no true block, or a block that is not true.
func (r *reading) spansToBuild(s *Source, until int64) (spans []span, err error) {
	blocks, err := r.blocksOf(s, allTime)
	if err != nil {
		return nil, err
	}
	var sound []block
	var covered []span
	seg := &segment{source: s, columns: map[string]*columnar.Column{}}
	for _, b := range blocks {
		if isTrue, err := r.isTrue(b, seg); err != nil {
			return nil, err
		} else if isTrue {
			sound = append(sound, b)
		} else {
			spans = append(spans, b.span())
		}
		covered = append(covered, b.span())
	}
	for _, gap := range without([]span{before(until)}, covered) {
		next, err := r.nextBlock(s, gap, rowsPerBlock)
		if err != nil {
			return nil, err
		} else if next.Weight > 0 {
			spans = append(spans, withSmallerBefore(gap, next.Weight, sound))
		}
	}
	return merged(spans), nil
}

// withSmallerBefore takes in the blocks before a gap while none outweighs the rest. So an
// account has few small blocks, and a row is copied only a few times.
func withSmallerBefore(gap span, weight int, blocks []block) span {
	for _, b := range slices.Backward(blocks) {
		if b.StartsAt >= gap.from {
			continue
		}
		if b.Weight > 2*weight || b.Weight+weight > rowsPerBlock {
			break
		}
		gap.from, weight = b.StartsAt, weight+b.Weight
	}
	return gap
}

func (r *reading) isTrue(b block, seg *segment) (bool, error) {
	if !b.isCurrent {
		return false, nil
	}
	changed, usable, err := r.changedIn(b, seg)
	if err != nil || !usable || len(seg.rows) < b.Rows {
		return false, err
	} else if len(changed) == 0 {
		return true, nil
	}
	rows := seg.source.inSeqRanges(b.ranges(changed)...)
	return storage.One[bool](r.q, `SELECT NOT EXISTS (SELECT 1 FROM `+rows.from+` WHERE `+rows.where+seg.source.andCounted()+`)`,
		r.accountID, rows.list)
}

// nextBlock returns the span and weight of a block at the first row of a span. With no row it weighs nothing.
func (r *reading) nextBlock(s *Source, todo span, limit int) (block, error) {
	next := block{AccountID: r.accountID, Source: s.name, StartsAt: todo.from, EndsAt: todo.to}
	type stretch struct {
		Rows  int   `db:"count"`
		First int64 `db:"first"`
		Last  int64 `db:"last"`
	}
	measure := func(counted string, most int) (found stretch, err error) {
		found, err = storage.One[stretch](r.q, `SELECT count(*) AS count, min(at) AS first, max(at) AS last FROM (
			SELECT `+s.time+` AS at FROM `+s.table+` r WHERE user_id = ?1 AND `+s.time+` >= ?2 AND `+s.time+` < ?3`+counted+`
			ORDER BY `+s.time+` LIMIT ?4)`, r.accountID, next.StartsAt, next.EndsAt, most+1)
		if found.Rows > most {
			next.EndsAt = max(found.Last, found.First+1)
		}
		return found, err
	}
	if s.counted == "" {
		all, err := measure("", limit)
		next.StartsAt, next.Weight = all.First, all.Rows
		return next, err
	}
	all, err := measure("", limit*passedPerRow)
	if err != nil || all.Rows == 0 {
		return next, err
	}
	counted, err := measure(s.andCounted(), limit)
	next.StartsAt, next.Weight = all.First, max(counted.Rows, 1+all.Rows/passedPerRow)
	return next, err
}

// made is a block that is ready to store. One that weighs nothing only clears its span.
type made struct {
	block
	clears     span
	columns    map[string]*columnar.Column
	generation int64
}

// cover replaces whatever blocks a span has.
func (b *builder) cover(ctx context.Context, s *Source, todo span) error {
	for retries := 0; !todo.isEmpty(); {
		var next made
		err := b.store.View(ctx, func(q storage.Querier) (err error) {
			next, err = newReading(q, b.accountID, b.reengagementHours).make(s, todo)
			return err
		})
		if err == nil {
			err = b.store.Update(ctx, next.store)
		}
		if errors.Is(err, ErrOutdated) && retries < maxBlockRetries {
			retries++
			continue
		} else if err != nil {
			return err
		}
		todo.from, retries, b.built = next.clears.to, 0, b.built+int64(min(next.Weight, 1))
	}
	return nil
}

// make reads the first block of a span. Rows of a single moment that do not fit one get none.
func (r *reading) make(s *Source, todo span) (next made, err error) {
	if next.generation, err = generationOf(r.q, r.accountID); err != nil {
		return next, err
	}
	for limit := rowsPerBlock; ; limit /= 4 {
		if next.block, err = r.nextBlock(s, todo, limit); err != nil {
			return next, err
		}
		if next.clears, next.columns = (span{todo.from, next.EndsAt}), nil; next.Weight == 0 {
			return next, nil
		}
		err = r.eachRawSegment(s, s.inSpans(next.span()), s.blockColumns(), func(seg *segment) error {
			if next.columns != nil {
				return errTooLarge
			}
			next.columns, next.Rows = seg.columns, len(seg.rows)
			return nil
		})
		if !errors.Is(err, errTooLarge) {
			break
		} else if limit == 1 {
			next.Weight = 0
			return next, nil
		}
	}
	if err == nil {
		next.Basis, err = r.basisOf(s)
	}
	return next, err
}

func (m made) store(tx *storage.Tx) error {
	if err := stillInGeneration(tx, m.AccountID, m.generation); err != nil {
		return err
	}
	if _, err := tx.Exec(`DELETE FROM report_blocks WHERE user_id = ? AND source = ? AND ends_at > ? AND starts_at < ?`,
		m.AccountID, m.Source, m.clears.from, m.clears.to); err != nil || m.Weight == 0 {
		return err
	}
	seq, err := storage.Insert(tx, "report_blocks", m.block)
	if err != nil || m.columns == nil {
		return err
	}
	return storage.InsertAll(tx, "report_columns", storedColumns(m.AccountID, seq, m.columns))
}
