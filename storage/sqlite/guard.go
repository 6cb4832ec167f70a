package sqlite

import (
	"fmt"
	"slices"

	"github.com/mattn/go-sqlite3"
)

// Date functions are all here because 'now' can arrive as a bound value.
var clockAndChanceFunctions = []string{
	"random", "randomblob", "current_date", "current_time", "current_timestamp",
	"date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff",
}

// These describe the connection or the build, which differ between nodes.
var connectionFunctions = []string{
	"changes", "total_changes", "last_insert_rowid", "sqlite_version", "sqlite_source_id",
}

func (c conn) Guard(guarded, committing func() bool) error {
	// Replacing the functions, unlike the authorizer, also reaches column defaults.
	for _, name := range clockAndChanceFunctions {
		refuse := func(...any) (int64, error) {
			return 0, fmt.Errorf("%s() can differ between nodes: compute the value in Go and bind it", name)
		}
		if err := c.RegisterFunc(name, refuse, false); err != nil {
			return err
		}
	}
	c.RegisterAuthorizer(func(action int, first, second, database string) int {
		switch {
		case action == sqlite3.SQLITE_PRAGMA && first == "quick_check":
			// ADD COLUMN runs this over a whole STRICT table, and holds the writer for as long.
			return sqlite3.SQLITE_IGNORE
		case guarded() && forbidden(action, first, second, database):
			return sqlite3.SQLITE_DENY
		}
		return sqlite3.SQLITE_OK
	})
	c.RegisterCommitHook(func() int {
		if committing() {
			return 0
		}
		return 1 // turns the commit into a rollback
	})
	return nil
}

func forbidden(action int, first, second, database string) bool {
	switch action {
	case sqlite3.SQLITE_TRANSACTION, sqlite3.SQLITE_SAVEPOINT, sqlite3.SQLITE_ATTACH,
		sqlite3.SQLITE_DETACH, sqlite3.SQLITE_ANALYZE, sqlite3.SQLITE_CREATE_TEMP_TRIGGER, sqlite3.SQLITE_PRAGMA:
		return true
	case sqlite3.SQLITE_FUNCTION:
		return slices.Contains(connectionFunctions, second)
	case sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE:
		// ALTER TABLE visits the temporary schema, but adds nothing to it.
		return first == "replica_state" || database == "temp" && action == sqlite3.SQLITE_INSERT
	}
	return false
}
