package storage

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Shares gives each key its own few places, so that one account's work cannot
// keep out another's. The zero value is ready, and an idle key takes no memory.
type Shares[K comparable] struct {
	mu    sync.Mutex
	byKey map[K]*share // of those who hold or wait for a place now
}

type share struct {
	places *semaphore.Weighted
	users  int
}

// Enter waits in order for one of the key's places, of which there must always
// be the same number. After it succeeds, call leave once.
func (s *Shares[K]) Enter(ctx context.Context, key K, places int) (leave func(), err error) {
	own := s.join(key, places)
	if err := own.places.Acquire(ctx, 1); err != nil {
		s.part(key, own)
		return nil, err
	}
	return func() {
		own.places.Release(1)
		s.part(key, own)
	}, nil
}

func (s *Shares[K]) join(key K, places int) *share {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byKey == nil {
		s.byKey = map[K]*share{}
	}
	own := s.byKey[key]
	if own == nil {
		own = &share{places: semaphore.NewWeighted(int64(places))}
		s.byKey[key] = own
	}
	own.users++
	return own
}

func (s *Shares[K]) part(key K, own *share) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own.users--
	if own.users == 0 {
		delete(s.byKey, key)
	}
}
