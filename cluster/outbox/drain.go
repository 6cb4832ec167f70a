package outbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

const (
	// After a small batch, wait for more to gather: a commit costs as much as
	// hundreds of records. A record that finds the outbox idle leaves at once.
	gatherDelay = 20 * time.Millisecond
	// Under load, a longer wait lets many rows share each page that is written.
	busyRecords     = 50
	busyGatherDelay = 120 * time.Millisecond
	retryDelay      = 200 * time.Millisecond
)

// Drain hands batches to deliver, oldest first and one at a time, until ctx
// ends. A batch is deleted when deliver returns nil, and offered again otherwise.
func (o *Outbox) Drain(ctx context.Context, deliver func(context.Context, Batch) error) {
	for ctx.Err() == nil {
		oldest := o.sealOldest()
		if oldest == nil {
			wait(ctx, nil, o.arrived)
			continue
		}
		switch err := o.deliverSegment(ctx, oldest, deliver); {
		case err != nil:
			if ctx.Err() == nil {
				o.log.Warn("the outbox is waiting", "error", err, "records", o.Stats().Records)
			}
			wait(ctx, time.After(retryDelay), nil)
		case o.isBehind():
		case oldest.count >= busyRecords:
			wait(ctx, time.After(busyGatherDelay), o.urgent)
		default:
			wait(ctx, time.After(gatherDelay), o.urgent)
		}
	}
}

// Flush returns once the primary has every record that was appended before it.
func (o *Outbox) Flush(ctx context.Context) error {
	o.mu.Lock()
	target := o.appended
	o.mu.Unlock()
	if o.delivered.current() >= target {
		return nil
	}
	poke(o.urgent)
	return o.delivered.wait(ctx, target)
}

// isBehind reports whether the next batch is sealed already.
func (o *Outbox) isBehind() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.segments) > 1 || len(o.segments) == 1 && o.tail == nil
}

// sealOldest returns the next segment to deliver, which no longer changes, or nil.
func (o *Outbox) sealOldest() *segment {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.bytes == 0 {
		return nil
	}
	if len(o.segments) == 1 {
		o.seal()
	}
	return o.segments[0]
}

func (o *Outbox) deliverSegment(ctx context.Context, s *segment, deliver func(context.Context, Batch) error) error {
	switch batch, err := s.read(); {
	case errors.Is(err, fs.ErrNotExist):
		o.log.Error("a file was taken from the outbox, and its records with it", "file", s.path, "records", s.count)
	case err != nil:
		return err
	default:
		if err := deliver(ctx, batch); err != nil {
			return err
		}
		if err := os.Remove(s.path); err != nil {
			return err
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.segments, o.bytes = slices.Delete(o.segments, 0, 1), o.bytes-s.size
	o.delivered.raise(s.count)
	return nil
}

func wait(ctx context.Context, timeout <-chan time.Time, signal <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-timeout:
	case <-signal:
	}
}
