package storage

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// The guard refuses SQL that could give another result on another node.

// Date functions are all here because 'now' can arrive as a bound value.
var clockAndChanceFunctions = []string{
	"random", "randomblob", "current_date", "current_time", "current_timestamp",
	"date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff",
}

// These describe the connection or the build, which differ between nodes.
var connectionFunctions = []string{
	"changes", "total_changes", "last_insert_rowid", "sqlite_version", "sqlite_source_id",
}

func (c *writeConn) installGuard() error {
	// Replacing the functions, unlike the authorizer, also reaches column defaults.
	for _, name := range clockAndChanceFunctions {
		refuse := func(...any) (int64, error) {
			return 0, fmt.Errorf("%s() can differ between nodes: compute the value in Go and bind it", name)
		}
		if err := c.raw.RegisterFunc(name, refuse, false); err != nil {
			return err
		}
	}
	c.raw.RegisterAuthorizer(func(action int, first, second, database string) int {
		if c.guarded && forbidden(action, first, second, database) {
			return sqlite3.SQLITE_DENY
		}
		return sqlite3.SQLITE_OK
	})
	c.raw.RegisterCommitHook(func() int {
		if c.committing {
			return 0
		}
		return 1 // turns the commit into a rollback
	})
	return nil
}

func (c *writeConn) runGuarded(s statement) error {
	c.guarded = true
	defer func() { c.guarded = false }()
	return c.run(s)
}

func (c *writeConn) startGuardedRead(query string, values []any) (driver.Rows, error) {
	c.guarded = true
	defer func() { c.guarded = false }()
	stmt, err := c.prepare(query)
	if err != nil {
		return nil, err
	}
	if !stmt.Readonly() {
		return nil, errors.New("a query cannot write, since nothing would record it: use Exec")
	}
	return c.start(query, values)
}

func forbidden(action int, first, second, database string) bool {
	switch action {
	case sqlite3.SQLITE_TRANSACTION, sqlite3.SQLITE_SAVEPOINT, sqlite3.SQLITE_ATTACH,
		sqlite3.SQLITE_DETACH, sqlite3.SQLITE_ANALYZE, sqlite3.SQLITE_CREATE_TEMP_TRIGGER:
		return true
	case sqlite3.SQLITE_PRAGMA:
		return first != "quick_check" // ALTER TABLE runs this one itself
	case sqlite3.SQLITE_FUNCTION:
		return slices.Contains(connectionFunctions, second)
	case sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE:
		// ALTER TABLE visits the temporary schema, but adds nothing to it.
		return first == "replica_state" || database == "temp" && action == sqlite3.SQLITE_INSERT
	}
	return false
}

var (
	literalOrComment = regexp.MustCompile(`'[^']*'|"[^"]*"|--[^\n]*|(?s:/\*.*?\*/)`)
	readingStatement = regexp.MustCompile(`(?i)^\s*SELECT\b`)
	limitClause      = regexp.MustCompile(`(?i)\bLIMIT\b`)
	orderClause      = regexp.MustCompile(`(?i)\bORDER\s+BY\b`)
)

// checkStatement catches what the authorizer cannot see.
func checkStatement(query string) error {
	bare := withoutLiterals(query)
	unordered := len(limitClause.FindAllString(bare, -1)) > len(orderClause.FindAllString(bare, -1))
	if unordered && !readingStatement.MatchString(bare) {
		return errors.New("a LIMIT in a write needs an ORDER BY with a total order, or nodes may pick different rows")
	}
	return checkOneStatement(query)
}

// checkOneStatement refuses what the driver would run only a part of.
func checkOneStatement(query string) error {
	if bare := strings.Trim(withoutLiterals(query), "; \t\r\n"); bare == "" || strings.Contains(bare, ";") {
		return errors.New("pass exactly one statement")
	}
	return nil
}

func withoutLiterals(query string) string { return literalOrComment.ReplaceAllString(query, " ") }
