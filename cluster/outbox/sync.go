package outbox

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tapline/storage"
)

// syncInterval leaves room for a slow disk within the promised second.
const syncInterval = 500 * time.Millisecond

// syncer shares one fsync between the callers that arrived before it began.
type syncer struct {
	mu     sync.Mutex
	next   *commit
	closed bool
	wanted chan struct{}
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
		s.next = &commit{done: make(chan struct{})}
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
	var synced int64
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

		var failure error
		if written := o.written.Load(); written != synced {
			if err := storage.SyncWAL(o.path); err != nil {
				o.log.Error("the outbox cannot be synced", "error", err)
				failure = fmt.Errorf("%w: %w", ErrFull, err)
			} else {
				synced = written
			}
		}
		if round != nil {
			round.err = failure
			close(round.done)
		}
	}
}
