package storage

import (
	"database/sql"
	"database/sql/driver"
)

// Driver is what the engine needs of SQLite, and storage/sqlite provides it. It
// is passed in so that code which uses only row types builds without cgo.
type Driver interface {
	// Connect opens one connection, for one goroutine at a time.
	Connect(File) (Conn, error)
	// Pool opens connections as they are needed. Each raw one is a Conn.
	Pool(File) *sql.DB
	// IsDamaged reports whether err says that a database file is corrupt.
	IsDamaged(err error) bool
	// IsLocalFault reports whether err comes from this machine, not from the SQL or the rows.
	IsLocalFault(err error) bool
	// TrimHeap gives the system the memory that SQLite has freed.
	TrimHeap()
}

// File says how to open a database file.
type File struct {
	Path    string
	Options string // the query of SQLite's file: URI
	Pragmas string // run on each new connection
}

// Conn is a connection of database/sql's, with what only SQLite offers. Its
// statements are Stmts.
type Conn interface {
	driver.Conn
	driver.QueryerContext
	// RunScript runs any number of statements, which take no values.
	RunScript(script string) error
	InTransaction() bool
	// CopyFrom replaces the database with source's, in one transaction.
	CopyFrom(source Conn) error
	// ForbidAttach keeps the connection from every other file.
	ForbidAttach()
	// Guard refuses SQL that could give another result on another node, if it is
	// prepared while guarded says so, and any commit unless committing says so.
	Guard(guarded, committing func() bool) error
}

// Stmt is a prepared statement.
type Stmt interface {
	driver.Stmt
	driver.StmtQueryContext
	Readonly() bool
}
