// Package outbox keeps what a node has answered until the primary has it.
//
// It is a directory of append-only files, each of which is one batch. They
// form three lanes: taps, other records, and those of owners who send many. Each
// process start opens a new stream for each lane, because power loss can take
// records that were already delivered, and their numbers must never be used again.
package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"tapline/storage"
)

// DirName is the outbox's name in the data directory.
const DirName = "outbox"

// ErrFull means that a record was not stored: the outbox or its owner's share
// is at its limit, or the disk refused the write.
var ErrFull = fmt.Errorf("%w: the outbox cannot take more", storage.ErrUnavailable)

// Outbox is safe for concurrent use.
type Outbox struct {
	dir      string
	maxBytes int64
	log      *slog.Logger

	taps, prompt, bulk *lane

	mu      sync.Mutex
	number  uint64 // of the newest segment
	frame   []byte // reused by each append
	failing bool   // the last append met a disk error
	closed  bool

	syncer syncer
	stop   context.CancelFunc
	loops  sync.WaitGroup
}

// Open opens the outbox of a data directory. It may hold maxBytes of records.
func Open(dataDir string, maxBytes int64, log *slog.Logger) (*Outbox, error) {
	o := &Outbox{
		dir: filepath.Join(dataDir, DirName), maxBytes: maxBytes, log: log, syncer: syncer{wanted: make(chan struct{}, 1)},
		taps: newLane(""), prompt: newLane(reportsSuffix), bulk: newLane(reportsSuffix),
	}
	var found []*segment
	err := os.MkdirAll(o.dir, 0o700)
	if err == nil {
		err = storage.SyncPath(dataDir)
	}
	if err == nil {
		found, err = findSegments(o.dir)
	}
	if err != nil {
		return nil, fmt.Errorf("open the outbox: %w", err)
	}
	for _, s := range found {
		l := o.taps
		if filepath.Ext(s.path) == reportsSuffix {
			l = o.bulk
		}
		o.number, l.segments, l.bytes = s.number, append(l.segments, s), l.bytes+s.size
	}
	var ctx context.Context
	ctx, o.stop = context.WithCancel(context.Background())
	o.loops.Go(func() { o.syncRegularly(ctx) })
	return o, nil
}

// Close syncs what is left. Drain must have returned.
func (o *Outbox) Close() error {
	o.mu.Lock()
	o.closed = true
	o.sealAll()
	o.mu.Unlock()
	o.stop()
	o.loops.Wait()
	return o.sync(0)
}

// Stats describes what has not been delivered.
type Stats struct {
	Records int64
	Bytes   int64
	Age     time.Duration // of the oldest record
}

// Stats does not touch the disk.
func (o *Outbox) Stats() (stats Stats) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, l := range o.lanes() {
		for _, s := range l.segments {
			stats.Records += s.count
		}
		if stats.Bytes += l.bytes; l.bytes > 0 {
			stats.Age = max(stats.Age, time.Since(l.segments[0].created))
		}
	}
	return stats
}

// sealAll closes every open file. The caller holds mu.
func (o *Outbox) sealAll() {
	for _, l := range o.lanes() {
		l.seal()
	}
}

func poke(ch chan struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}
