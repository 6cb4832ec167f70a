package outbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"tapline/storage"
)

// A segment is synced once it is this old, which a delivered one seldom is.
// Twice this leaves room for a slow disk within the promised second.
const syncInterval = 250 * time.Millisecond

// syncer shares one sync between the callers that arrived before it began.
type syncer struct {
	mu     sync.Mutex
	next   chan struct{} // closed when the next sync has ended
	closed bool
	wanted chan struct{}

	// Linux reports a lost write once, and may then sync the same file as if
	// nothing had happened. So a failure counts for every record under way.
	failures atomic.Int64
}

// AppendSynced is Append, but returns only once r would survive power loss.
func (o *Outbox) AppendSynced(r Record) error {
	_, err := o.AppendForTicket(r)
	return err
}

// AppendForTicket is AppendSynced for a caller that will follow the record.
func (o *Outbox) AppendForTicket(r Record) (Ticket, error) {
	s := &o.syncer
	failures := s.failures.Load()
	ticket, err := o.append(r)
	if err != nil {
		return Ticket{}, err
	}
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		return Ticket{}, ErrFull
	}
	if s.next == nil {
		s.next = make(chan struct{})
		poke(s.wanted)
	}
	round := s.next
	s.mu.Unlock()
	<-round
	if s.failures.Load() != failures {
		return Ticket{}, fmt.Errorf("%w: its disk failed", ErrFull)
	}
	return ticket, nil
}

func (o *Outbox) syncRegularly(ctx context.Context) {
	s := &o.syncer
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for closing := false; !closing; {
		select {
		case <-ticker.C:
		case <-s.wanted:
		case <-ctx.Done():
			closing = true
		}
		s.mu.Lock()
		round := s.next
		s.next, s.closed = nil, closing
		s.mu.Unlock()

		age := syncInterval
		if round != nil {
			age = 0
		}
		if err := o.sync(age); err != nil {
			o.log.Error("the outbox cannot be synced", "error", err)
			o.mu.Lock()
			o.sealAll() // later records must not lie behind a hole
			s.failures.Add(1)
			o.mu.Unlock()
		}
		if round != nil {
			close(round)
		}
	}
}

// sync writes the segments of at least an age to the disk. One goroutine calls it at a time.
func (o *Outbox) sync(age time.Duration) error {
	sizes := map[*segment]int64{}
	unlisted := false // a file's name may not be on the disk yet
	o.mu.Lock()
	for _, l := range o.lanes() {
		for _, s := range l.segments {
			if s.syncedSize < s.size && (age == 0 || time.Since(s.created) >= age) {
				sizes[s], unlisted = s.size, unlisted || s.syncedSize == 0
			}
		}
	}
	o.mu.Unlock()
	for s := range sizes {
		// A file that is gone was delivered.
		if err := storage.SyncPath(s.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if unlisted {
		if err := storage.SyncPath(o.dir); err != nil {
			return err
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for s, size := range sizes {
		s.syncedSize = size
	}
	return nil
}
