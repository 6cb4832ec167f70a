// Package outbox keeps what a node has answered until the primary has it.
//
// It is a local SQLite file with group commit. Each process start opens a new
// stream, because power loss can take records that were already delivered, and
// their numbers must never be used again.
package outbox

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"tapline/storage"
)

// FileName is the outbox's name in its directory.
const FileName = "outbox.db"

const schema = `CREATE TABLE IF NOT EXISTS record_groups (
	id INTEGER PRIMARY KEY, stream TEXT NOT NULL, first INTEGER NOT NULL, count INTEGER NOT NULL,
	created_at INTEGER NOT NULL, data BLOB NOT NULL) STRICT`

// ErrFull means that a record was not stored: the outbox is at its limit, or
// its disk refused the write.
var ErrFull = fmt.Errorf("%w: the outbox cannot take more", storage.ErrUnavailable)

// Outbox is safe for concurrent use.
type Outbox struct {
	path     string
	file     *sql.DB
	stream   string
	maxBytes int64
	log      *slog.Logger

	queue   queue
	syncer  syncer
	writeMu sync.Mutex // SQLite's own waiting for the write lock sleeps

	records, bytes atomic.Int64 // in the file
	written        atomic.Int64 // id of the newest group in the file
	delivered      watermark    // id of the newest group that the primary has

	arrived chan struct{} // wakes Drain
	urgent  chan struct{} // someone waits in Flush
	stop    context.CancelFunc
	loops   sync.WaitGroup
}

// Open opens the outbox in dir, which may hold maxBytes of records.
func Open(dir string, maxBytes int64, log *slog.Logger) (*Outbox, error) {
	o := &Outbox{
		path: filepath.Join(dir, FileName), stream: rand.Text(), maxBytes: maxBytes, log: log,
		arrived: make(chan struct{}, 1), urgent: make(chan struct{}, 1),
	}
	var err error
	if o.file, err = storage.OpenLocal(o.path, `PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000;`, schema); err != nil {
		return nil, fmt.Errorf("open %s: %w", o.path, err)
	}
	var records, bytes, newest int64
	err = o.file.QueryRow(`SELECT coalesce(sum(count), 0), coalesce(sum(length(data)), 0), coalesce(max(id), 0)
		FROM record_groups`).Scan(&records, &bytes, &newest)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", o.path, err), o.file.Close())
	}
	o.records.Store(records)
	o.bytes.Store(bytes)
	o.written.Store(newest)
	o.queue.waiting, o.syncer.wanted = make(chan struct{}, 1), make(chan struct{}, 1)

	var ctx context.Context
	ctx, o.stop = context.WithCancel(context.Background())
	o.loops.Go(func() { o.commitGroups(ctx) })
	o.loops.Go(func() { o.syncRegularly(ctx) })
	return o, nil
}

// Close writes and syncs what is queued. Drain must have returned.
func (o *Outbox) Close() error {
	o.stop()
	o.loops.Wait()
	return errors.Join(storage.SyncWAL(o.path), o.file.Close())
}

// Stats describes what has not been delivered.
type Stats struct {
	Records int64
	Bytes   int64
	Age     time.Duration // of the oldest record
}

// Stats never fails: an unreadable file reports no age.
func (o *Outbox) Stats() Stats {
	stats := Stats{Records: o.records.Load(), Bytes: o.bytes.Load()}
	var oldest int64
	if o.file.QueryRow(`SELECT created_at FROM record_groups ORDER BY id LIMIT 1`).Scan(&oldest) == nil {
		stats.Age = time.Since(time.UnixMilli(oldest))
	}
	return stats
}

func poke(ch chan struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}
