package outbox

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"
)

const (
	// maxQueuedBytes bounds the records that wait in memory for the next commit.
	maxQueuedBytes = 32 << 20
	maxYields      = 8
)

// queue gathers records while the previous group is being written.
type queue struct {
	mu      sync.Mutex
	open    *commit
	spare   []byte // the last group's buffer, for the next
	closed  bool
	waiting chan struct{}
}

// commit is work shared by many callers, who all get its outcome.
type commit struct {
	data  []byte
	count int64
	err   error
	done  chan struct{}
}

// Append returns once r is in the file, where it survives the death of the
// process. It reaches the disk within a second. The error is ErrFull.
func (o *Outbox) Append(r Record) error {
	q := &o.queue
	q.mu.Lock()
	if q.open == nil && !q.closed {
		q.open, q.spare = &commit{data: q.spare, done: make(chan struct{})}, nil
		poke(q.waiting)
	}
	group := q.open
	if q.closed || len(group.data) > maxQueuedBytes || o.bytes.Load()+int64(len(group.data)) >= o.maxBytes {
		q.mu.Unlock()
		return ErrFull
	}
	group.data = appendRecord(group.data, r)
	group.count++
	q.mu.Unlock()
	<-group.done
	return group.err
}

func (o *Outbox) commitGroups(ctx context.Context) {
	q := &o.queue
	next := uint64(1)
	for closing := false; !closing; {
		select {
		case <-q.waiting:
			q.gather()
		case <-ctx.Done():
			closing = true
		}
		q.mu.Lock()
		group := q.open
		q.open, q.closed = nil, closing
		q.mu.Unlock()
		if group == nil {
			continue
		}
		group.err = o.write(next, group)
		next += uint64(group.count)
		close(group.done)
		if cap(group.data) <= 1<<20 {
			q.mu.Lock()
			q.spare = group.data[:0]
			q.mu.Unlock()
		}
	}
}

// gather lets the handlers that are ready to run join the open group, for as
// long as some do.
func (q *queue) gather() {
	for yields, joined := 0, int64(-1); yields < maxYields; yields++ {
		runtime.Gosched()
		before := joined
		q.mu.Lock()
		if q.open != nil {
			joined = q.open.count
		}
		q.mu.Unlock()
		if joined == before {
			return
		}
	}
}

func (o *Outbox) write(first uint64, group *commit) error {
	if group.count == 0 {
		return nil
	}
	o.writeMu.Lock()
	defer o.writeMu.Unlock()
	id := o.written.Load() + 1
	_, err := o.file.Exec(`INSERT INTO record_groups VALUES (?, ?, ?, ?, ?, ?)`,
		id, o.stream, first, group.count, time.Now().UnixMilli(), group.data)
	if err != nil {
		o.log.Error("the outbox cannot be written", "error", err)
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	o.records.Add(group.count)
	o.bytes.Add(int64(len(group.data)))
	o.written.Store(id)
	poke(o.arrived)
	return nil
}
