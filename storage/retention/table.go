// Package retention is how a table declares the life of its rows and columns,
// which of them are personal, and whom a row belongs to. The sweep, permanent
// deletes, erasure, the per-person export and the privacy page all read these
// declarations.
//
// A family lists its tables in its retention.go:
//
//	var Retention = []retention.Table{{
//		Name: "device_days", About: "The days on which a device started the app",
//		Age: "day", AgeIsDay: true, Delete: retention.AccountWindow,
//		Plain:    "seq user_id day app_version os created_at",
//		Personal: "device_id",
//		Ties:     []retention.Tie{retention.Device.By("device_id")},
//	}}
package retention

import (
	"cmp"
	"slices"
	"strings"
)

// Table is one declaration. Each column is in exactly one of Plain, Personal
// and Blank.
type Table struct {
	Name  string
	About string // what a row is, for the privacy page

	Account string // the column that names the account, if not user_id
	Global  bool   // rows belong to no account

	// Age is the time that windows count from: a column, or an expression.
	// Counting from an expiry makes a window a grace period. A large table
	// needs an index on its account and its age.
	Age string
	// Since says what Age marks, unless that is the row's creation: "it expires".
	Since string
	// AgeIsDay says that Age is a midnight, and stands for its whole UTC day.
	AgeIsDay bool
	// Delete is when rows go. The zero Window keeps them.
	Delete Window
	// Only is an SQL condition that a row must also meet to be deleted by age.
	Only string
	// Fate says in sentences what Delete does not: what becomes of the rows that
	// Only spares, or what removes rows that have no window.
	Fate string

	Plain    Columns // say nothing about a person, and last as long as the row
	Personal Columns // last as long as the row, or until an erasure
	Blank    []Blank // personal, and set to NULL before the row goes
	// Unexported repeats the columns that a person's export leaves out.
	Unexported Columns
	// Mentions repeats the columns of free text, in which anyone's row can name a
	// person. An erasure searches them, and takes out what names its person.
	Mentions Columns
	// Order is the column that such a search follows, if not Age. It needs an
	// index with the account.
	Order string

	Ties []Tie
	// Erasure says in a sentence what an erasure does to rows that it finds without Ties.
	Erasure string
}

// Blank sets columns to NULL once their row is older than a window.
type Blank struct {
	After   Window
	Columns Columns
}

// Columns are names with white space between them.
type Columns string

// Names splits the list.
func (c Columns) Names() []string { return strings.Fields(string(c)) }

// AccountColumn names the account of a row. It is empty for a global table.
func (t Table) AccountColumn() string {
	if t.Global {
		return ""
	}
	return cmp.Or(t.Account, "user_id")
}

// KeyColumn tells an account's rows apart: seq, or else the first column.
func (t Table) KeyColumn() string {
	columns := t.AllColumns()
	return columns[max(slices.Index(columns, "seq"), 0)]
}

// BlankColumns returns the columns of every Blank.
func (t Table) BlankColumns() (names []string) {
	for _, blank := range t.Blank {
		names = append(names, blank.Columns.Names()...)
	}
	return names
}

// PersonalColumns returns what an erasure clears from a row that it keeps.
func (t Table) PersonalColumns() []string { return slices.Concat(t.Personal.Names(), t.BlankColumns()) }

// AllColumns returns every declared column.
func (t Table) AllColumns() []string { return slices.Concat(t.Plain.Names(), t.PersonalColumns()) }
