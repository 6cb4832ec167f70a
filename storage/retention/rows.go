package retention

import (
	"slices"
	"strings"

	"tapline/storage"
)

// Rows is a selection from one table.
type Rows struct {
	table   Table
	account int64        // zero for every account
	before  storage.Time // zero for any age
	where   []string
	args    []any
}

// Rows selects the whole table.
func (t Table) Rows() Rows { return Rows{table: t} }

// OfAccount narrows to one account, unless the table is global.
func (r Rows) OfAccount(id int64) Rows {
	if !r.table.Global {
		r.account = id
	}
	return r
}

// Before narrows to rows older than cutoff. Where age is in days, those are
// the days before the cutoff's.
func (r Rows) Before(cutoff storage.Time) Rows {
	r.before = max(cutoff, 1)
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
	if r.account != 0 {
		r = r.Where(r.table.AccountColumn()+" = ?", r.account)
	}
	if r.before != 0 {
		r = r.Where(r.table.Age+" < ?", int64(r.before)/r.table.ageUnit())
	}
	if len(r.where) == 0 {
		return "TRUE", nil
	}
	return strings.Join(r.where, " AND "), r.args
}

// ageUnit is one step of Age, in milliseconds.
func (t Table) ageUnit() int64 {
	if t.AgeInDays {
		return Day.Milliseconds()
	}
	return 1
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

// Apply makes the whole change in one statement, and returns its row count.
// It is for few rows, found by an index.
func (c Change) Apply(tx *storage.Tx) (int64, error) {
	condition, args := c.SQL()
	return c.exec(tx, condition, args)
}

func (c Change) exec(tx *storage.Tx, condition string, args []any) (int64, error) {
	statement := "DELETE FROM " + c.table.Name
	if !c.Deletes() {
		statement = "UPDATE " + c.table.Name + " SET " + strings.Join(c.clear, " = NULL, ") + " = NULL"
	}
	result, err := tx.Exec(statement+" WHERE "+condition, args...)
	return result.Changed, err
}
