package outbox

import (
	"context"
	"errors"
	"time"
)

const (
	// A batch is small enough for the primary to apply in tens of
	// milliseconds, which is how long other writes wait behind it.
	maxBatchRecords = 4000
	maxBatchBytes   = 2 << 20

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
		sent, err := o.deliverOldest(ctx, deliver)
		switch {
		case err != nil:
			if ctx.Err() == nil {
				o.log.Warn("the outbox is waiting", "error", err, "records", o.records.Load())
			}
			wait(ctx, time.After(retryDelay), nil)
		case sent.more:
		case sent.records >= busyRecords:
			wait(ctx, time.After(busyGatherDelay), o.urgent)
		default:
			wait(ctx, time.After(gatherDelay), o.urgent)
			if o.records.Load() == 0 {
				wait(ctx, nil, o.arrived)
			}
		}
	}
}

// Flush returns once the primary has every record that was appended before it.
func (o *Outbox) Flush(ctx context.Context) error {
	target := o.written.Load()
	if o.records.Load() == 0 {
		return nil
	}
	poke(o.urgent)
	return o.delivered.wait(ctx, target)
}

// extent is where a batch lies in the file.
type extent struct {
	lastID, records, bytes int64
	more                   bool
}

func (o *Outbox) deliverOldest(ctx context.Context, deliver func(context.Context, Batch) error) (extent, error) {
	batch, span, err := o.oldest()
	if err != nil || len(batch.Groups) == 0 {
		return span, err
	}
	if err := deliver(ctx, batch); err != nil {
		return span, err
	}
	o.writeMu.Lock()
	defer o.writeMu.Unlock()
	if _, err := o.file.Exec(`DELETE FROM record_groups WHERE id <= ?`, span.lastID); err != nil {
		return span, err
	}
	o.records.Add(-span.records)
	o.bytes.Add(-span.bytes)
	o.delivered.raise(span.lastID)
	return span, nil
}

func (o *Outbox) oldest() (batch Batch, span extent, err error) {
	rows, err := o.file.Query(`SELECT id, stream, first, count, data FROM record_groups ORDER BY id`)
	if err != nil {
		return batch, span, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		var id, count int64
		var stream string
		var group Group
		if err := rows.Scan(&id, &stream, &group.First, &count, &group.Data); err != nil {
			return batch, span, err
		}
		if len(batch.Groups) > 0 && (stream != batch.Stream || span.records >= maxBatchRecords || span.bytes >= maxBatchBytes) {
			span.more = true
			break
		}
		batch.Stream, batch.Groups = stream, append(batch.Groups, group)
		span = extent{lastID: id, records: span.records + count, bytes: span.bytes + int64(len(group.Data))}
	}
	return batch, span, nil
}

func wait(ctx context.Context, timeout <-chan time.Time, signal <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-timeout:
	case <-signal:
	}
}
