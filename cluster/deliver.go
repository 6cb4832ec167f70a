package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tapline/cluster/outbox"
	"tapline/storage"
)

const deliveryTimeout = 30 * time.Second

// RecordApplier is what the primary does with outbox records.
type RecordApplier interface {
	// Knows reports whether this build can apply a kind of record.
	Knows(kind uint8) bool
	// Apply stores records, given in their stream's order.
	Apply(tx *storage.Tx, records []outbox.Record) error
}

// Settle returns once every record that this node has appended is committed,
// and in this replica.
func (c *Cluster) Settle(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, commandHold)
	defer cancel()
	if c.outbox.Flush(ctx) != nil {
		return fmt.Errorf("%w: the outbox has not reached the primary", storage.ErrUnavailable)
	}
	return c.CatchUp(ctx)
}

func (c *Cluster) deliver(ctx context.Context, batch outbox.Batch) error {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	c.awaitLeader(commandHold)
	_, err := c.calls.deliver.once(ctx, batch)
	return err
}

func (c *Cluster) serveDelivery(ctx context.Context, batch outbox.Batch) (none, error) {
	if !c.migrated.Load() {
		return none{}, errNotMigrated
	}
	records, err := batch.Records()
	if err != nil {
		c.log.Error("the end of a batch was lost in an outbox", "stream", batch.Stream, "position", batch.First+uint64(len(records)), "error", err)
	}
	var waiting error
	if i := slices.IndexFunc(records, func(r outbox.Numbered) bool { return !c.cfg.Records.Knows(r.Kind) }); i >= 0 {
		records, waiting = records[:i], fmt.Errorf("%w: a record waits for the primary's upgrade", storage.ErrUnavailable)
	}
	err = c.update(ctx, func(tx *storage.Tx) error { return c.applyRecords(tx, batch.Stream, records) })
	return none{}, errors.Join(err, waiting)
}

// applyRecords moves the stream's position in the transaction that applies its
// records, which is what makes each count exactly once.
func (c *Cluster) applyRecords(tx *storage.Tx, stream string, records []outbox.Numbered) error {
	position, err := storage.One[uint64](tx, `SELECT max(position) FROM outbox_streams WHERE stream = ?`, stream)
	if err != nil {
		return err
	}
	for len(records) > 0 && records[0].Position <= position {
		records = records[1:]
	}
	if len(records) == 0 {
		return nil
	}
	if err := c.applyOrSetAside(tx, stream, records); err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO outbox_streams VALUES (?, ?) ON CONFLICT DO UPDATE SET position = excluded.position`,
		stream, records[len(records)-1].Position)
	return err
}

// applyOrSetAside halves a batch that fails until it finds the records at fault.
func (c *Cluster) applyOrSetAside(tx *storage.Tx, stream string, records []outbox.Numbered) error {
	plain := make([]outbox.Record, len(records))
	for i, r := range records {
		plain[i] = r.Record
	}
	failure := tx.Try(func() error { return c.cfg.Records.Apply(tx, plain) })
	if failure == nil || isNodesFault(failure) {
		return failure
	}
	if half := len(records) / 2; half > 0 {
		if err := c.applyOrSetAside(tx, stream, records[:half]); err != nil {
			return err
		}
		return c.applyOrSetAside(tx, stream, records[half:])
	}
	r := records[0]
	c.log.Error("a record went to the dead letters", "stream", stream, "position", r.Position, "kind", r.Kind)
	_, err := tx.Exec(`INSERT INTO dead_letters (stream, position, kind, payload, error, created_at) VALUES (?, ?, ?, ?, ?, ?)`,
		stream, r.Position, r.Kind, r.Payload, failure.Error(), tx.Now())
	return err
}
