package cluster

import (
	"sync"
	"time"
)

// rounds lets callers share a question, with at most one under way for a key. A
// caller joins only a round that has not begun, since an earlier answer could
// predate the write or the election that it must not miss.
type rounds[Key comparable, Answer any] struct {
	ask     func(Key) Answer
	spacing time.Duration // the pause after each round

	mu      sync.Mutex
	waiting map[Key][]chan<- Answer // has the key for as long as run does
}

func newRounds[Key comparable, Answer any](spacing time.Duration, ask func(Key) Answer) *rounds[Key, Answer] {
	return &rounds[Key, Answer]{ask: ask, spacing: spacing, waiting: map[Key][]chan<- Answer{}}
}

// join has the next round's answer sent to a channel, which must have room for it.
func (r *rounds[Key, Answer]) join(key Key, answer chan<- Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	callers, running := r.waiting[key]
	r.waiting[key] = append(callers, answer)
	if !running {
		go r.run(key)
	}
}

func (r *rounds[Key, Answer]) run(key Key) {
	for callers := r.begin(key); len(callers) > 0; callers = r.begin(key) {
		answer := r.ask(key)
		for _, caller := range callers {
			caller <- answer
		}
		time.Sleep(r.spacing)
	}
}

// begin takes the callers of the next round. With none, the run is over.
func (r *rounds[Key, Answer]) begin(key Key) []chan<- Answer {
	r.mu.Lock()
	defer r.mu.Unlock()
	callers := r.waiting[key]
	r.waiting[key] = nil
	if len(callers) == 0 {
		delete(r.waiting, key)
	}
	return callers
}
