package sqlite

import (
	"errors"
	"slices"

	"github.com/mattn/go-sqlite3"
)

// IsLocalFault implements storage.Driver.
func (Driver) IsLocalFault(err error) bool {
	return IsDiskFault(err) || hasCode(err, sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrNomem, sqlite3.ErrReadonly)
}

// IsDamaged implements storage.Driver.
func (Driver) IsDamaged(err error) bool { return IsDamaged(err) }

// IsDiskFault reports whether err says that a file could not be made or written.
func IsDiskFault(err error) bool {
	return hasCode(err, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen)
}

// IsDamaged reports whether err says that a database file is corrupt.
func IsDamaged(err error) bool { return hasCode(err, sqlite3.ErrCorrupt, sqlite3.ErrNotADB) }

func hasCode(err error, codes ...sqlite3.ErrNo) bool {
	var failure sqlite3.Error
	return errors.As(err, &failure) && slices.Contains(codes, failure.Code)
}
