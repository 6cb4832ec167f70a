package storage

import (
	"context"
	"database/sql"
	"errors"
)

// Vacuum rewrites the file and empties the WAL, which leaves no byte of a
// deleted row. Reads go on, and writes wait. It needs twice the database's size
// in free disk.
func (db *DB) Vacuum(ctx context.Context) error {
	return db.WithoutBackup(func() error {
		err := db.withScratchFile(func(path string) error {
			return db.betweenTransactions(ctx, func(c *writeConn) error { return c.rewrite(db.driver, path) })
		})
		if err != nil {
			return err
		}
		return db.truncateWAL(ctx)
	})
}

// rewrite goes through a file, because a plain VACUUM on this connection would
// build the whole copy wherever temporary files go, which may be a small disk.
func (c *writeConn) rewrite(sqlite Driver, scratch string) error {
	c.committing = true
	defer func() { c.committing = false }()
	if err := c.exec(`VACUUM INTO ?`, scratch); err != nil {
		return err
	}
	clean, err := sqlite.Connect(File{Path: scratch})
	if err != nil {
		return err
	}
	c.dropStatements()
	return errors.Join(c.raw.CopyFrom(clean), clean.Close())
}

// VacuumLocal is Vacuum for a file from OpenLocal.
func VacuumLocal(file *sql.DB) error {
	if _, err := file.Exec(`VACUUM`); err != nil {
		return err
	}
	var busy, frames, moved int
	if err := file.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved); err != nil || busy == 0 {
		return err
	}
	return errors.New("a long read kept the WAL from being emptied")
}
