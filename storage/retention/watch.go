package retention

import (
	"cmp"
	"context"
	"slices"

	"tapline/storage"
)

const spansPerUpdate = 1000

var spansTable = Table{
	Name: "sweep_spans", About: "The times between which a link's taps and opens, or raw addresses, have yet to be blanked",
	Plain: "user_id table_name rule link_seq oldest newest",
	Ties:  []Tie{Link.By("link_seq")},
}

// Watch reads each row of a table once, and again when it changes, and keeps
// the ages between which a rule's rows lie. So a rule that no index serves need
// not read the whole history. The table must feed export_changes and export_rewinds.
type Watch struct {
	Rule string // stored
	Rows Rows   // that the rule may come to change, of every account
	Link string // the column that names a row's link, if the rule goes by link
}

// Span holds the ages of an account's watched rows, of one link or of all.
type Span struct {
	AccountID int64        `db:"user_id"`
	Link      int64        `db:"link_seq"`
	Oldest    storage.Time `db:"oldest"`
	Newest    storage.Time `db:"newest"`
}

type mark struct {
	Row    int64 `db:"row_seq"`
	Change int64 `db:"change_seq"`
	Rewind int64 `db:"rewind_seq"`
}

// CatchUp stores the spans of what is new since the last time.
func (w Watch) CatchUp(ctx context.Context, store Store) error {
	return w.eachNew(store.Reader(ctx), func(spans []Span, reached mark) error {
		for some := range slices.Chunk(spans, spansPerUpdate) {
			if err := store.Update(ctx, func(tx *storage.Tx) error { return w.widen(tx, some) }); err != nil {
				return err
			}
		}
		return store.Update(ctx, func(tx *storage.Tx) error {
			_, err := tx.Exec(`INSERT OR REPLACE INTO sweep_marks VALUES (?, ?, ?, ?, ?)`,
				w.Rows.table.Name, w.Rule, reached.Row, reached.Change, reached.Rewind)
			return err
		})
	})
}

// Unstored returns, for each account, one span around all that CatchUp would store.
func (w Watch) Unstored(q storage.Querier) (map[int64]Span, error) {
	byAccount := map[int64]Span{}
	err := w.eachNew(q, func(spans []Span, _ mark) error {
		for _, span := range spans {
			if known, ok := byAccount[span.AccountID]; ok {
				span.Oldest, span.Newest = min(span.Oldest, known.Oldest), max(span.Newest, known.Newest)
			}
			byAccount[span.AccountID] = span
		}
		return nil
	})
	return byAccount, err
}

func (w Watch) widen(tx *storage.Tx, spans []Span) error {
	for _, span := range spans {
		if _, err := tx.Exec(`INSERT INTO sweep_spans VALUES (?1, ?2, ?3, ?4, coalesce(?5, 0), coalesce(?6, 0))
			ON CONFLICT DO UPDATE SET oldest = min(oldest, excluded.oldest), newest = max(newest, excluded.newest)`,
			span.AccountID, w.Rows.table.Name, w.Rule, span.Link, span.Oldest, span.Newest); err != nil {
			return err
		}
	}
	return nil
}

// eachNew visits a stretch of new rows and a stretch of changed ones at a time.
func (w Watch) eachNew(q storage.Querier, visit func([]Span, mark) error) error {
	table := w.Rows.table
	// A first pass reads every row as it now is. Deleting the newest rows frees their seqs, which are read again.
	from, err := storage.One[mark](q, `SELECT
			min(m.row_seq, coalesce((SELECT min(row_seq) FROM export_rewinds
			WHERE seq > m.rewind_seq AND table_name = ?1), m.row_seq)) AS row_seq,
			coalesce(m.change_seq, (SELECT max(seq) FROM export_changes)) AS change_seq, (SELECT max(seq) FROM export_rewinds) AS rewind_seq
		FROM (SELECT 1) LEFT JOIN sweep_marks AS m ON m.table_name = ?1 AND m.rule = ?2`, table.Name, w.Rule)
	if err != nil {
		return err
	}
	condition, args := w.Rows.SQL()
	query := `SELECT ` + table.AccountColumn() + ` AS user_id, ` + cmp.Or(w.Link, "0") + ` AS link_seq,
		min(` + table.Age + `) AS oldest, max(` + table.Age + `) AS newest
		FROM ` + table.Name + ` NOT INDEXED WHERE ` + condition + `
		AND seq IN (SELECT seq FROM ` + table.Name + ` WHERE seq > ? AND seq <= ?
			UNION ALL SELECT row_seq FROM export_changes NOT INDEXED WHERE seq > ? AND seq <= ? AND table_name = ?) GROUP BY 1, 2`
	for more := true; more; {
		to := from
		var moreChanges bool
		if to.Row, more, err = stretchAfter(q, table.Name, from.Row); err != nil {
			return err
		}
		if to.Change, moreChanges, err = stretchAfter(q, "export_changes", from.Change); err != nil || to == from {
			return err
		}
		spans, err := storage.All[Span](q, query, append(slices.Clip(args), from.Row, to.Row, from.Change, to.Change, table.Name)...)
		if err != nil {
			return err
		}
		if err := visit(spans, to); err != nil {
			return err
		}
		from, more = to, more || moreChanges
	}
	return nil
}

// stretchAfter returns the seq at which the stretch after another ends, and whether it is a full one.
func stretchAfter(q storage.Querier, table string, after int64) (last int64, full bool, err error) {
	stretch, err := storage.One[struct {
		Last int64 `db:"last"`
		Rows int64 `db:"rows"`
	}](q, `SELECT max(seq) AS last, count(*) AS "rows" FROM (SELECT seq FROM `+table+` WHERE seq > ? ORDER BY seq LIMIT ?)`,
		after, stretchRows)
	return max(stretch.Last, after), stretch.Rows == stretchRows, err
}

// Spans selects what is stored of one account, as rows of sweep_spans.
func (w Watch) Spans(accountID int64) Rows {
	return spansTable.Rows().OfAccount(accountID).Where("table_name = ? AND rule = ?", w.Rows.table.Name, w.Rule)
}

// Stored returns the spans of a selection from Watch.Spans.
func Stored(q storage.Querier, spans Rows) ([]Span, error) {
	condition, args := spans.SQL()
	return storage.All[Span](q, `SELECT user_id, link_seq, oldest, newest FROM sweep_spans WHERE `+condition, args...)
}

// Forget removes some spans, if they are still in that selection.
func Forget(tx *storage.Tx, spans Rows, some []Span) error {
	links := make([]int64, len(some))
	for i, span := range some {
		links[i] = span.Link
	}
	_, err := spans.Where("link_seq IN (SELECT value FROM json_each(?))", storage.List(links)).Delete().Apply(tx)
	return err
}

// Within cuts the change into one for each span, oldest first. Spans that are
// less than a day apart are taken together.
func (c Change) Within(spans []Span) (parts []Change) {
	var joined []Span
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Oldest, b.Oldest) }) {
		if last := len(joined) - 1; last >= 0 && span.Oldest <= joined[last].Newest.Add(Day) {
			joined[last].Newest = max(joined[last].Newest, span.Newest)
		} else {
			joined = append(joined, span)
		}
	}
	for _, span := range joined {
		parts = append(parts, Change{c.Since(span.Oldest).Before(span.Newest + 1), c.clear})
	}
	return parts
}
