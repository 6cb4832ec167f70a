package storage

import (
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"
)

var (
	// ErrNotFound is what One returns for a query with no rows.
	ErrNotFound = errors.New("not found")

	// ErrUnavailable marks a failure that a later try, perhaps on another
	// node, may not meet.
	ErrUnavailable = errors.New("unavailable")

	// ErrNotPrimary means that nothing was written, because this node does not lead.
	ErrNotPrimary = fmt.Errorf("%w: this node is not the primary", ErrUnavailable)

	// ErrOutcomeUnknown means that leadership ended with the entry in flight:
	// every node will hold all of the write, or none of it.
	ErrOutcomeUnknown = fmt.Errorf("%w: the primary changed during the write", ErrUnavailable)

	// ErrStaleEntry is Apply's answer to an entry that was computed on an
	// older state. Every node skips it.
	ErrStaleEntry = fmt.Errorf("%w: the write was overtaken by another", ErrUnavailable)

	// ErrDiverged means that this replica cannot follow the log and needs a copy.
	ErrDiverged = errors.New("this replica differs from the primary")
)

// isLocalFault reports whether err comes from this machine, not from the SQL
// or the rows.
func isLocalFault(err error) bool {
	return IsDiskFault(err) || hasCode(err, sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrNomem, sqlite3.ErrReadonly)
}

// IsDiskFault reports whether err says that a file could not be made or written.
func IsDiskFault(err error) bool {
	return hasCode(err, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen)
}

// IsDamaged reports whether err says that a database file is corrupt.
func IsDamaged(err error) bool { return hasCode(err, sqlite3.ErrCorrupt, sqlite3.ErrNotADB) }

func hasCode(err error, codes ...sqlite3.ErrNo) bool {
	var failure sqlite3.Error
	if !errors.As(err, &failure) {
		return false
	}
	for _, code := range codes {
		if failure.Code == code {
			return true
		}
	}
	return false
}
