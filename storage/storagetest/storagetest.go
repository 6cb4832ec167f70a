// Package storagetest gives a test a migrated database in one call.
package storagetest

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/migrations"
	"tapline/storage"
	"tapline/storage/sqlite"
)

// Start is where a test database's clock begins.
var Start = time.Date(2027, 1, 15, 8, 0, 0, 0, time.UTC)

// DB is a primary with a clock that the test moves. A second replica replays
// its log, and the test fails at its end if the two differ.
type DB struct {
	*storage.DB
	t     testing.TB
	clock atomic.Int64
}

// Open returns a migrated database that closes with the test.
func Open(t testing.TB) *DB {
	t.Helper()
	db := &DB{t: t}
	db.SetNow(Start)
	db.DB = OpenEmpty(t, db.Now)
	replica := OpenEmpty(t, db.Now)
	db.StartWriter(&Log{Replicas: []*storage.DB{db.DB, replica}})
	t.Cleanup(func() { RequireEqual(t, db.DB, replica) })
	db.Write(func(tx *storage.Tx) error { return storage.Migrate(tx, migrations.All()) })
	return db
}

// OpenEmpty returns a replica with no tables and no writer.
func OpenEmpty(t testing.TB, clock func() time.Time) *storage.DB {
	t.Helper()
	db, err := storage.Open(sqlite.Driver{}, t.TempDir(), clock)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// Now reads the database's clock.
func (db *DB) Now() time.Time { return time.UnixMilli(db.clock.Load()).UTC() }

// SetNow moves the database's clock.
func (db *DB) SetNow(now time.Time) { db.clock.Store(now.UnixMilli()) }

// Read queries the database.
func (db *DB) Read() storage.Querier { return db.Reader(db.t.Context()) }

// Write runs fn and fails the test if it fails.
func (db *DB) Write(fn func(*storage.Tx) error) {
	db.t.Helper()
	if err := db.Update(db.t.Context(), fn); err != nil {
		db.t.Fatal(err)
	}
}

// Exec runs one statement and fails the test if it fails.
func (db *DB) Exec(query string, args ...any) {
	db.t.Helper()
	db.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}

// Count returns the integer that a query selects.
func (db *DB) Count(query string, args ...any) int64 {
	db.t.Helper()
	n, err := storage.One[int64](db.Read(), query, args...)
	if err != nil {
		db.t.Fatal(err)
	}
	return n
}

// Log commits each entry at once, on every replica. The first is the primary.
type Log struct {
	Replicas []*storage.DB
	mu       sync.Mutex
	index    uint64
}

// Lead implements storage.Log.
func (*Log) Lead() (uint64, error) { return 1, nil }

// Confirm implements storage.Log.
func (*Log) Confirm(uint64) error { return nil }

// Append implements storage.Log.
func (l *Log) Append(entry []byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.index++
	for _, replica := range l.Replicas {
		if err := replica.Apply(l.index, entry); err != nil {
			return err
		}
	}
	return nil
}
