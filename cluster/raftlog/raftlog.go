// Package raftlog keeps raft's log and votes in a SQLite file.
//
// Entries hold personal data. SQLite overwrites what is trimmed and can shrink
// its file, and it appends with one fsync; a B-tree in a memory map does none
// of these.
package raftlog

import (
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/raft"

	"tapline/storage"
	"tapline/storage/sqlite"
)

const schema = `
CREATE TABLE IF NOT EXISTS entries (
	position INTEGER PRIMARY KEY, term INTEGER NOT NULL, type INTEGER NOT NULL,
	appended_at INTEGER NOT NULL, extensions BLOB, data BLOB) STRICT;
CREATE TABLE IF NOT EXISTS votes (key TEXT PRIMARY KEY, value BLOB) STRICT, WITHOUT ROWID;`

// Store is a raft.LogStore and a raft.StableStore.
type Store struct {
	file    *sql.DB
	writeMu sync.Mutex // SQLite's own waiting for the write lock sleeps
}

// Open opens or creates the file at path.
func Open(path string) (*Store, error) {
	file, err := storage.OpenLocal(sqlite.Driver{}, path, `PRAGMA synchronous = FULL;`, schema)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return &Store{file: file}, nil
}

// Close closes the file.
func (s *Store) Close() error { return s.file.Close() }

// FirstIndex implements raft.LogStore.
func (s *Store) FirstIndex() (uint64, error) {
	return s.number(`SELECT coalesce(min(position), 0) FROM entries`)
}

// LastIndex implements raft.LogStore.
func (s *Store) LastIndex() (uint64, error) {
	return s.number(`SELECT coalesce(max(position), 0) FROM entries`)
}

// GetLog implements raft.LogStore.
func (s *Store) GetLog(index uint64, log *raft.Log) error {
	var appendedAt int64
	err := s.file.QueryRow(`SELECT term, type, appended_at, extensions, data FROM entries WHERE position = ?`, index).
		Scan(&log.Term, &log.Type, &appendedAt, &log.Extensions, &log.Data)
	if errors.Is(err, sql.ErrNoRows) {
		return raft.ErrLogNotFound
	}
	log.Index, log.AppendedAt = index, time.UnixMilli(appendedAt)
	return err
}

// StoreLog implements raft.LogStore.
func (s *Store) StoreLog(log *raft.Log) error { return s.StoreLogs([]*raft.Log{log}) }

// StoreLogs implements raft.LogStore.
func (s *Store) StoreLogs(logs []*raft.Log) error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	tx, err := s.file.Begin()
	if err != nil {
		return err
	}
	for _, log := range logs {
		_, err := tx.Exec(`INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)`,
			log.Index, log.Term, log.Type, log.AppendedAt.UnixMilli(), log.Extensions, log.Data)
		if err != nil {
			_ = tx.Rollback() // SQLite may have rolled back already
			return err
		}
	}
	return tx.Commit()
}

// DeleteRange implements raft.LogStore.
func (s *Store) DeleteRange(first, last uint64) error {
	return s.exec(`DELETE FROM entries WHERE position BETWEEN ? AND ?`, first, last)
}

// Set implements raft.StableStore.
func (s *Store) Set(key, value []byte) error {
	return s.exec(`INSERT OR REPLACE INTO votes VALUES (?, ?)`, string(key), value)
}

// Get implements raft.StableStore. An unknown key is empty.
func (s *Store) Get(key []byte) (value []byte, err error) {
	err = s.file.QueryRow(`SELECT (SELECT value FROM votes WHERE key = ?)`, string(key)).Scan(&value)
	return value, err
}

// SetUint64 implements raft.StableStore.
func (s *Store) SetUint64(key []byte, value uint64) error {
	return s.Set(key, strconv.AppendUint(nil, value, 10))
}

// GetUint64 implements raft.StableStore. An unknown key is 0.
func (s *Store) GetUint64(key []byte) (uint64, error) {
	value, err := s.Get(key)
	if err != nil || len(value) == 0 {
		return 0, err
	}
	return strconv.ParseUint(string(value), 10, 64)
}

func (s *Store) exec(query string, args ...any) error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	_, err := s.file.Exec(query, args...)
	return err
}

func (s *Store) number(query string, args ...any) (n uint64, err error) {
	err = s.file.QueryRow(query, args...).Scan(&n)
	return n, err
}

// Vacuum leaves no byte of a trimmed entry in the log's files.
func (s *Store) Vacuum() error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	return storage.VacuumLocal(s.file)
}
