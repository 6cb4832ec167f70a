package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
)

const (
	// Page size and auto-vacuum are fixed by the first write, and WAL mode is
	// that write. The log holds each commit durably, so commits need not sync.
	// A savepoint's journal in memory is a list that each statement walks from its
	// start, and an index built there would be sorted in memory too.
	writePragmas = `
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = INCREMENTAL;` + filePragmas + `
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -32768;
PRAGMA temp_store = FILE;
PRAGMA wal_autocheckpoint = 2000;`

	maxCachedStatements = 512
)

// writeConn is the one connection that writes. It never sees a context that
// can be cancelled: SQLite would answer the interrupt by rolling back the
// whole transaction, and later statements would commit outside the log.
type writeConn struct {
	raw        Conn
	statements map[statementKey]Stmt
	arguments  []driver.NamedValue // reused by each statement
	guarded    bool                // feature code is running; see guard.go
	committing bool                // the engine asked for the commit in progress
}

// A statement that the engine prepared has not passed the guard, so feature
// code must not find it in the cache.
type statementKey struct {
	query   string
	guarded bool
}

// counters are SQLite's own, read after a write.
type counters struct{ total, changed, lastRowID int64 }

func openWriteConn(sqlite Driver, path string) (*writeConn, error) {
	raw, err := sqlite.Connect(File{Path: path, Pragmas: writePragmas + engineSchema})
	if err != nil {
		return nil, err
	}
	c := &writeConn{raw: raw, statements: map[statementKey]Stmt{}}
	if err := raw.Guard(func() bool { return c.guarded }, func() bool { return c.committing }); err != nil {
		return nil, errors.Join(err, raw.Close())
	}
	return c, nil
}

func (c *writeConn) close() error {
	c.dropStatements()
	return c.raw.Close()
}

func (c *writeConn) dropStatements() {
	for _, stmt := range c.statements {
		_ = stmt.Close() // repeats the statement's last error, already reported
	}
	clear(c.statements)
}

func (c *writeConn) prepare(query string) (Stmt, error) {
	key := statementKey{query, c.guarded}
	if stmt, ok := c.statements[key]; ok {
		return stmt, nil
	}
	if c.guarded {
		if err := checkStatement(query); err != nil {
			return nil, err
		}
	}
	prepared, err := c.raw.Prepare(query)
	if err != nil {
		return nil, err
	}
	c.statements[key] = prepared.(Stmt)
	return c.statements[key], nil
}

// start binds and takes the first step, which is all of a write. It goes
// through the driver's query path, which binds every value in one call to C.
func (c *writeConn) start(query string, values []any) (driver.Rows, error) {
	stmt, err := c.prepare(query)
	if err != nil {
		return nil, err
	}
	if stmt.NumInput() != len(values) {
		return nil, fmt.Errorf("the statement takes %d values, and got %d", stmt.NumInput(), len(values))
	}
	c.arguments = appendNamed(c.arguments[:0], values)
	defer clear(c.arguments) // the driver has copied them
	return stmt.QueryContext(context.Background(), c.arguments)
}

func (c *writeConn) exec(query string, values ...any) error {
	rows, err := c.start(query, values)
	if err != nil {
		return err
	}
	return rows.Close()
}

func (c *writeConn) query(query string, values []any, visit rowVisitor) error {
	rows, err := c.start(query, values)
	if err != nil {
		return err
	}
	return visitRows(rows, visit)
}

func (c *writeConn) run(s statement) error {
	if s.Script {
		return c.raw.RunScript(s.SQL)
	}
	return c.exec(s.SQL, s.Values...)
}

func (c *writeConn) counters() (n counters, err error) {
	err = c.query(`SELECT total_changes(), changes(), last_insert_rowid()`, nil, func(_ []string, row []driver.Value) error {
		n = counters{row[0].(int64), row[1].(int64), row[2].(int64)}
		return nil
	})
	return n, err
}

func (c *writeConn) begin() error {
	// Between transactions no statement is in use.
	if len(c.statements) > maxCachedStatements {
		c.dropStatements()
	}
	return c.exec(`BEGIN IMMEDIATE`)
}

// commit stores the applied index and commits, so that the two cannot part.
func (c *writeConn) commit(index uint64) error {
	if !c.raw.InTransaction() {
		return errRolledBack
	}
	if err := c.exec(`UPDATE replica_state SET applied_index = ?`, int64(index)); err != nil {
		return err
	}
	c.committing = true
	defer func() { c.committing = false }()
	return c.exec(`COMMIT`)
}

func (c *writeConn) rollback() {
	if c.raw.InTransaction() {
		_ = c.exec(`ROLLBACK`) // if this fails, so does the next BEGIN, which reports it
	}
}

func appendNamed(named []driver.NamedValue, values []any) []driver.NamedValue {
	for i, value := range values {
		named = append(named, driver.NamedValue{Ordinal: i + 1, Value: value})
	}
	return named
}

func visitRows(rows driver.Rows, visit rowVisitor) error {
	defer rows.Close()
	columns := rows.Columns()
	row := make([]driver.Value, len(columns))
	for {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(columns, row); err != nil {
			return err
		}
	}
}
