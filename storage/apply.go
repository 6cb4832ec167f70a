package storage

import (
	"fmt"
)

// Apply makes the committed entry at index part of this replica. It returns:
//
//   - nil once the replica holds the entry, also if it already did;
//   - ErrStaleEntry for an entry that every node skips;
//   - ErrDiverged if the replica needs a copy from a peer;
//   - another ErrUnavailable if the cause is local, and the caller must retry.
func (db *DB) Apply(index uint64, data []byte) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if index <= db.Applied() {
		return nil
	}
	header, err := decodeEntryHeader(data)
	if err != nil {
		return err
	}
	switch {
	case header.Base < db.Applied():
		return ErrStaleEntry
	case header.Base > db.Applied():
		return fmt.Errorf("%w: entry %d follows %d, and this replica is at %d", ErrDiverged, index, header.Base, db.Applied())
	case header.Nonce == db.pending:
		db.pending = 0
	default:
		db.abandonPending()
		err = db.replay(data)
	}
	if err == nil {
		err = db.conn.commit(index)
	}
	if err == nil {
		err = db.publishState()
	}
	if err != nil {
		return db.explainFailedApply(index, err)
	}
	return nil
}

func (db *DB) replay(data []byte) error {
	statements, err := decodeStatements(data)
	if err != nil {
		return err
	}
	if err := db.conn.begin(); err != nil {
		return err
	}
	before, err := db.conn.counters()
	if err != nil {
		return err
	}
	for i, s := range statements {
		if err := db.conn.run(s); err != nil {
			return fmt.Errorf("statement %d: %w", i, err)
		}
		after, err := db.conn.counters()
		if err != nil {
			return err
		}
		if changes := after.total - before.total; changes != s.Changes {
			return fmt.Errorf("statement %d changed %d rows here and %d on the primary", i, changes, s.Changes)
		}
		before = after
	}
	return nil
}

func (db *DB) explainFailedApply(index uint64, cause error) error {
	db.conn.rollback()
	// The commit may have gone through with only the reading back failing.
	if db.publishState() == nil && db.Applied() == index {
		return nil
	}
	if db.driver.IsLocalFault(cause) {
		return fmt.Errorf("%w: entry %d: %w", ErrUnavailable, index, cause)
	}
	return fmt.Errorf("%w: entry %d: %w", ErrDiverged, index, cause)
}
