package outbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"tapline/storage"
)

// A segment is synced once it is this old, which a delivered one seldom is.
// Twice this leaves room for a slow disk within the promised second.
const syncInterval = 250 * time.Millisecond

// syncer shares one sync between the callers that arrived before it began.
type syncer struct {
	mu     sync.Mutex
	next   *syncRound
	closed bool
	wanted chan struct{}
}

type syncRound struct {
	err  error
	done chan struct{}
}

// AppendSynced is Append, but returns only once r would survive power loss.
func (o *Outbox) AppendSynced(r Record) error {
	if err := o.Append(r); err != nil {
		return err
	}
	s := &o.syncer
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		return ErrFull
	}
	if s.next == nil {
		s.next = &syncRound{done: make(chan struct{})}
		poke(s.wanted)
	}
	round := s.next
	s.mu.Unlock()
	<-round.done
	return round.err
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
		err := o.sync(age)
		if err != nil {
			o.log.Error("the outbox cannot be synced", "error", err)
			err = fmt.Errorf("%w: %w", ErrFull, err)
		}
		if round != nil {
			round.err = err
			close(round.done)
		}
	}
}

// sync writes the segments of at least an age to the disk. One goroutine calls it at a time.
func (o *Outbox) sync(age time.Duration) error {
	sizes := map[*segment]int64{}
	unlisted := false // a file's name may not be on the disk yet
	o.mu.Lock()
	for _, s := range o.segments {
		if s.syncedSize < s.size && (age == 0 || time.Since(s.created) >= age) {
			sizes[s], unlisted = s.size, unlisted || s.syncedSize == 0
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
