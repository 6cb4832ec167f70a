package storage

import (
	"context"
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"
)

const (
	// SliceTime is how long a function with more to do should hold the writer.
	SliceTime = 10 * time.Millisecond
	// Urgent functions go first, unless other work has had no turn for this long.
	// Where a commit takes longer, every batch has room for it.
	maxPassedOver = SliceTime
)

type (
	nameKey   struct{}
	urgentKey struct{}
)

// Named returns a context whose updates are timed under a name. Otherwise each
// is named after the function that it was written in.
func Named(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, nameKey{}, name)
}

// Urgent returns a context whose updates go ahead of others, for a caller that
// is kept waiting.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

// TimeWriter has observe told how long each function held the writer. Call it
// before StartWriter.
func (db *DB) TimeWriter(observe func(name string, held time.Duration)) { db.observe = observe }

type update struct {
	fn     func(*Tx) error
	name   string
	urgent bool
	err    error
	done   chan struct{}
}

func newUpdate(ctx context.Context, fn func(*Tx) error) *update {
	name, named := ctx.Value(nameKey{}).(string)
	if !named {
		name, _, _ = strings.Cut(path.Base(runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()), ".func")
	}
	return &update{fn: fn, name: name, urgent: ctx.Value(urgentKey{}) != nil, done: make(chan struct{})}
}

// turns decides which waiting function runs next.
type turns struct {
	urgent, bulk chan *update
	lastBulk     time.Time // when a bulk function last returned
}

func (t *turns) queueFor(u *update) chan *update {
	if u.urgent {
		return t.urgent
	}
	return t.bulk
}

// first waits for the function that begins a batch. It returns nil once stop closes.
func (t *turns) first(stop <-chan struct{}) *update {
	preferred := t.urgent
	if time.Since(t.lastBulk) > maxPassedOver {
		preferred = t.bulk
	}
	if u := waiting(preferred); u != nil {
		return u
	}
	select {
	case u := <-t.urgent:
		return u
	case u := <-t.bulk:
		return u
	case <-stop:
		return nil
	}
}

// after returns the function that joins a batch of some age behind last, or nil.
// Bulk work shares one slice, and none follows an urgent function, whose caller
// waits for the whole batch.
func (t *turns) after(last *update, age time.Duration) *update {
	if !last.urgent && age < SliceTime {
		if u := waiting(t.bulk); u != nil {
			return u
		}
	}
	return waiting(t.urgent)
}

func waiting(queue chan *update) *update {
	select {
	case u := <-queue:
		return u
	default:
		return nil
	}
}
