package retention

import (
	"slices"
	"strings"

	"tapline/storage"
)

// Rows is a selection from one table.
type Rows struct {
	table   Table
	account *int64       // nil for every account
	before  storage.Time // zero for any age
	since   storage.Time // likewise
	where   []string
	args    []any
}

// Rows selects the whole table.
func (t Table) Rows() Rows { return Rows{table: t} }

// OfAccount narrows to one account, which has no rows in a global table.
func (r Rows) OfAccount(id int64) Rows {
	if r.table.Global {
		return r.Where("FALSE")
	}
	r.account = &id
	return r
}

// Before narrows to rows older than cutoff, in place of any earlier cutoff.
// Where a row stands for a day, the cutoff's own day stays.
func (r Rows) Before(cutoff storage.Time) Rows {
	if r.table.AgeIsDay {
		cutoff = Midnight(cutoff)
	}
	r.before = max(cutoff, 1)
	return r
}

// Since narrows to rows of that age or newer, in place of any earlier such bound.
func (r Rows) Since(from storage.Time) Rows {
	r.since = from
	return r
}

// Where narrows by an SQL condition. An empty one selects everything.
func (r Rows) Where(condition string, args ...any) Rows {
	if condition != "" {
		r.where, r.args = append(slices.Clip(r.where), "("+condition+")"), slices.Concat(r.args, args)
	}
	return r
}

// Except leaves out another selection from the same table.
func (r Rows) Except(other Rows) Rows {
	condition, args := other.SQL()
	return r.Where("("+condition+") IS NOT TRUE", args...)
}

// SQL returns the selection as a condition for WHERE, with its values.
func (r Rows) SQL() (condition string, args []any) {
	if r.account != nil {
		r = r.Where(r.table.AccountColumn()+" = ?", *r.account)
	}
	if r.before != 0 {
		r = r.Where(r.table.Age+" < ?", r.before)
	}
	if r.since != 0 {
		r = r.Where(r.table.Age+" >= ?", r.since)
	}
	if len(r.where) == 0 {
		return "TRUE", nil
	}
	return strings.Join(r.where, " AND "), r.args
}

// Select returns one column, or expression, of the rows.
func Select[T any](q storage.Querier, r Rows, column string) ([]T, error) {
	condition, args := r.SQL()
	return storage.All[T](q, "SELECT "+column+" FROM "+r.table.Name+" WHERE "+condition, args...)
}

// FromOldest returns the age of the row that n others precede, or zero if there is none.
func (r Rows) FromOldest(q storage.Querier, n int64) (storage.Time, error) {
	return r.ageAt(q, "ASC", n)
}

// FromNewest is FromOldest from the other end.
func (r Rows) FromNewest(q storage.Querier, n int64) (storage.Time, error) {
	return r.ageAt(q, "DESC", n)
}

func (r Rows) ageAt(q storage.Querier, direction string, n int64) (storage.Time, error) {
	condition, args := r.Where(r.table.Age + " IS NOT NULL").SQL()
	return storage.One[storage.Time](q, "SELECT (SELECT "+r.table.Age+" FROM "+r.table.Name+" WHERE "+condition+
		" ORDER BY 1 "+direction+" LIMIT 1 OFFSET ?)", append(slices.Clip(args), n)...)
}

// Change deletes rows, or clears some of their columns. A row that it has
// changed is no longer selected, so it can always be repeated.
type Change struct {
	Rows
	clear []string // nil to delete
}

// Delete removes the rows.
func (r Rows) Delete() Change { return Change{Rows: r} }

// Clear sets columns to NULL, in the rows where one of them has a value.
func (r Rows) Clear(columns ...string) Change {
	if len(columns) == 0 {
		return r.Where("FALSE").Delete()
	}
	return Change{r.Where(strings.Join(columns, " IS NOT NULL OR ") + " IS NOT NULL"), columns}
}

// Deletes reports whether the change removes whole rows.
func (c Change) Deletes() bool { return c.clear == nil }

// Covers reports whether the change leaves nothing for other to do, in a row that both select.
func (c Change) Covers(other Change) bool {
	leaves := func(name string) bool { return !slices.Contains(c.clear, name) }
	return c.Deletes() || !other.Deletes() && !slices.ContainsFunc(other.clear, leaves)
}

// Apply makes the whole change in one statement, and returns its row count.
// It is for few rows, found by an index; see InChunks.
func (c Change) Apply(tx *storage.Tx) (int64, error) {
	statement := "DELETE FROM " + c.table.Name
	if !c.Deletes() {
		statement = "UPDATE " + c.table.Name + " SET " + strings.Join(c.clear, " = NULL, ") + " = NULL"
	}
	condition, args := c.SQL()
	result, err := tx.Exec(statement+" WHERE "+condition, args...)
	return result.Changed, err
}
