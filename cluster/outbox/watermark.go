package outbox

import (
	"context"
	"sync"
)

// watermark is a rising number that can be waited for.
type watermark struct {
	mu    sync.Mutex
	level int64
	moved chan struct{} // nil while nobody waits
}

func (w *watermark) current() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.level
}

func (w *watermark) raise(by int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.level += by
	if w.moved != nil {
		close(w.moved)
		w.moved = nil
	}
}

func (w *watermark) wait(ctx context.Context, level int64) error {
	for {
		w.mu.Lock()
		if w.moved == nil {
			w.moved = make(chan struct{})
		}
		reached, moved := w.level >= level, w.moved
		w.mu.Unlock()
		if reached {
			return nil
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
