package retention

import (
	"strings"

	"tapline/storage"
)

// Subject is something that rows belong to, and that can be removed with them.
// Every row also belongs to its account; see Table.Account.
type Subject string

// The subjects, each with the id that names it.
const (
	Device   Subject = "device"   // its device_id
	Install  Subject = "install"  // the id of an install on a device that is erased or exported
	Click    Subject = "click"    // the id of a tap of such a device
	Customer Subject = "customer" // the customer_id that the app chose

	Link            Subject = "link"             // the seq of a link that is deleted permanently
	CreditedInstall Subject = "credited install" // the id of an install that such a link earned
	DeletedLink     Subject = "deleted link"     // the seq of a link that has been deleted for 30 days
)

// Effect is what becomes of a row when its subject is removed.
type Effect int

// The effects.
const (
	DeleteRow Effect = iota
	// Anonymize keeps the row for its counts. An erasure clears its Personal
	// and Blank columns; a deleted link clears its Blank columns.
	Anonymize
	// Unlink clears only the columns that name the subject. The row is
	// someone else's, so it is no part of the subject's export.
	Unlink
)

// Tie says which rows of a table belong to a subject.
type Tie struct {
	To     Subject
	By     string // the column that holds the subject's id
	Effect Effect
	With   Columns // what Unlink clears beside By
	Only   string  // an SQL condition that a row must also meet
}

// By ties rows to the subject, to be deleted with it.
func (s Subject) By(column string) Tie { return Tie{To: s, By: column} }

// Anonymizes ties rows that outlast the subject, without their personal data.
func (s Subject) Anonymizes(column string) Tie { return Tie{To: s, By: column, Effect: Anonymize} }

// Unlinks ties rows that only point at the subject.
func (s Subject) Unlinks(column string, with ...string) Tie {
	return Tie{To: s, By: column, Effect: Unlink, With: Columns(strings.Join(with, " "))}
}

// If narrows a tie to the rows that meet an SQL condition.
func (tie Tie) If(condition string) Tie {
	tie.Only = condition
	return tie
}

// TiesTo returns the table's ties to a subject.
func (t Table) TiesTo(subject Subject) (ties []Tie) {
	for _, tie := range t.Ties {
		if tie.To == subject {
			ties = append(ties, tie)
		}
	}
	return ties
}

// Tied selects the rows that tie holds to any of ids: those of one account,
// unless the table is global.
func Tied[ID ~string | ~int64](t Table, tie Tie, accountID int64, ids ...ID) Rows {
	return TiedToQuery(t, tie, accountID, `SELECT value FROM json_each(?)`, storage.List(ids))
}

// TiedToQuery is Tied for the ids that a query selects.
func TiedToQuery(t Table, tie Tie, accountID int64, query string, args ...any) Rows {
	condition := tie.By + " IN (" + query + ")"
	if tie.Only != "" {
		condition += " AND " + tie.Only
	}
	switch {
	case t.Global:
		return t.Rows().Where(condition, args...)
	case tie.To == Link || tie.To == DeletedLink: // most have no index, and are read by age
		return t.Rows().Where(condition, args...).OfAccount(accountID)
	}
	// With no statistics SQLite takes an account for ten rows, and would rather
	// read all of it than seek a list of ids.
	return t.Rows().Where("likelihood("+condition+", 0.000001)", args...).Where("likelihood("+t.AccountColumn()+" = ?, 0.9)", accountID)
}

// Change is the tie's effect on rows.
func (tie Tie) Change(rows Rows) Change {
	switch {
	case tie.Effect == Unlink:
		return rows.Clear(append(tie.With.Names(), tie.By)...)
	case tie.Effect == Anonymize && tie.To == DeletedLink:
		return rows.Clear(rows.table.BlankColumns()...)
	case tie.Effect == Anonymize:
		return rows.Clear(rows.table.PersonalColumns()...)
	}
	return rows.Delete()
}
