// Package outbox keeps what a node has answered until the primary has it.
//
// It is a directory of append-only files, each of which is one batch. Each
// process start opens a new stream, because power loss can take records that
// were already delivered, and their numbers must never be used again.
package outbox

import (
	"context"
	"crypto/rand"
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

// ErrFull means that a record was not stored: the outbox is at its limit, or
// its disk refused the write.
var ErrFull = fmt.Errorf("%w: the outbox cannot take more", storage.ErrUnavailable)

// Outbox is safe for concurrent use.
type Outbox struct {
	dir      string
	stream   string
	maxBytes int64
	log      *slog.Logger

	mu       sync.Mutex
	segments []*segment // oldest first
	tail     *os.File   // the last segment's, until that is sealed
	number   uint64     // of the newest segment
	position uint64     // of this stream's newest record
	bytes    int64      // in all segments
	frame    []byte     // reused by each append
	failing  bool       // the last append met a disk error
	closed   bool

	// Both count records since Open, those that it found included.
	appended  int64
	delivered watermark

	syncer  syncer
	arrived chan struct{} // wakes Drain
	urgent  chan struct{} // someone waits in Flush
	stop    context.CancelFunc
	loops   sync.WaitGroup
}

// Open opens the outbox of a data directory. It may hold maxBytes of records.
func Open(dataDir string, maxBytes int64, log *slog.Logger) (*Outbox, error) {
	o := &Outbox{
		dir: filepath.Join(dataDir, DirName), stream: rand.Text(), maxBytes: maxBytes, log: log,
		arrived: make(chan struct{}, 1), urgent: make(chan struct{}, 1), syncer: syncer{wanted: make(chan struct{}, 1)},
	}
	err := os.MkdirAll(o.dir, 0o700)
	if err == nil {
		err = storage.SyncPath(dataDir)
	}
	if err == nil {
		o.segments, err = findSegments(o.dir)
	}
	if err != nil {
		return nil, fmt.Errorf("open the outbox: %w", err)
	}
	for _, s := range o.segments {
		o.number, o.appended, o.bytes = s.number, o.appended+s.count, o.bytes+s.size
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
	o.seal()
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
func (o *Outbox) Stats() Stats {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.bytes == 0 {
		return Stats{}
	}
	return Stats{o.appended - o.delivered.current(), o.bytes, time.Since(o.segments[0].created)}
}

func poke(ch chan struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}
