package imports

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"tapline/node/frame/admin"
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/reports"
)

const (
	pageRows  = "1000"
	batchRows = 250

	// A source can store a row after others with later times.
	lookBack = time.Hour
)

// Copied is what one run did with one kind of history.
type Copied struct {
	Kind    string `json:"kind"`
	Added   int    `json:"added"`
	Skipped int    `json:"skipped"` // here already, or of a person who was erased here
}

// row is a row of one of the raw exports.
type row interface {
	position() links.ImportPosition
	slugs() []string
	people() privacy.Names
	// store adds the row, and reports whether it was new.
	store(*batch) (bool, error)
}

// stream copies one kind of history.
type stream func(context.Context, *move) (Copied, error)

// Later rows refer to earlier ones. None of them fires a webhook: they are old news.
func newStreams(cluster core.Commander) []stream {
	return []stream{
		newStream[click](cluster, "clicks", reports.Clicks, nil),
		newStream[install](cluster, "app-installs", reports.Installs, nil),
		newStream[open](cluster, "app-opens", reports.Opens, nil),
		newStream(cluster, "events", reports.Events, checkCurrency),
	}
}

type delivery[R row] struct {
	Stream links.ImportStream
	Rows   []R
}

func newStream[R row](
	cluster core.Commander, name string, totals *reports.Source, check func(currency string, rows []R) error,
) stream {
	deliver := core.Define(cluster, "imports."+name, func(tx *storage.Tx, d delivery[R]) (added int, err error) {
		err = reports.Adding(tx, totals, func() (err error) {
			added, err = d.store(tx)
			return err
		})
		return added, err
	})
	return func(ctx context.Context, m *move) (Copied, error) {
		copied, s := Copied{Kind: name}, links.ImportStream{AccountID: m.account.ID, Source: m.source, Name: name}
		reached, err := s.Reached(m.importer.replica.DB.Reader(ctx))
		if err != nil {
			return copied, err
		}
		query := url.Values{"limit": {pageRows}}
		if reached.Time != 0 {
			query.Set("since", reached.Time.Add(-lookBack).String())
		}
		err = eachPage(ctx, m.client, name, query, func(rows []R) error {
			if check != nil {
				if err := check(m.account.Currency, rows); err != nil {
					return err
				}
			}
			if err := prepare(ctx, m, rows); err != nil {
				return err
			}
			for part := range slices.Chunk(rows, batchRows) {
				added, err := deliver(ctx, delivery[R]{s, part})
				if copied.Added, copied.Skipped = copied.Added+added, copied.Skipped+len(part)-added; err != nil {
					return err
				}
			}
			if len(rows) > 0 {
				admin.Progress(ctx, "%s: %d new, up to %s", name, copied.Added, rows[len(rows)-1].position().Time)
			}
			return nil
		})
		return copied, err
	}
}

// prepare checks what resuming relies on, and fetches the links that a page names.
func prepare[R row](ctx context.Context, m *move, rows []R) error {
	var slugs []string
	for i, r := range rows {
		if at := r.position(); at.ID == "" || at.Time == 0 || i > 0 && at.Time < rows[i-1].position().Time {
			return fmt.Errorf("the source's row %q has no id, no time, or is out of order", at.ID)
		}
		slugs = append(slugs, r.slugs()...)
	}
	return m.fetchLinks(ctx, slugs)
}

func (d delivery[R]) store(tx *storage.Tx) (added int, err error) {
	last, times := d.Rows[len(d.Rows)-1].position(), make([]storage.Time, len(d.Rows))
	for i, r := range d.Rows {
		times[i] = r.position().Time
	}
	reached, err := d.Stream.Reached(tx)
	if err != nil {
		return 0, err
	}
	stored, err := d.Stream.Stored(tx, times)
	if err != nil {
		return 0, err
	}
	state, err := reports.RollupStateOf(tx, d.Stream.AccountID)
	if err != nil {
		return 0, err
	}
	b := &batch{tx: tx, accountID: d.Stream.AccountID, links: map[storage.Text]links.Link{}}
	for _, r := range d.Rows {
		// A frozen day keeps totals and no rows, so only the position can tell.
		at := r.position()
		if stored[at.ID] || !at.After(reached) && reports.DayOf(at.Time) <= state.Frozen {
			continue
		}
		if erased, err := privacy.EverErasedAt(tx, b.accountID, r.people()); err != nil {
			return 0, err
		} else if erased >= at.Time {
			continue
		}
		isNew, err := r.store(b)
		if stored[at.ID] = true; err != nil {
			return 0, err
		} else if isNew {
			added++
		}
	}
	if err := b.finish(); err != nil || !last.After(reached) {
		return added, err
	}
	return added, d.Stream.Advance(tx, last)
}
