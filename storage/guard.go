package storage

import (
	"database/sql/driver"
	"errors"
	"regexp"
	"strings"
)

// The guard refuses SQL that could give another result on another node.
// Conn.Guard is the half of it that runs inside SQLite.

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
