package core

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"tapline/cluster"
	"tapline/cluster/clock"
	"tapline/cluster/outbox"
	"tapline/storage"
	"tapline/storage/codec"
)

// These numbers are stored in outboxes and dead letters, so none ever changes.
// Among records that are applied together, lower kinds are applied first; see place.
const (
	TapRecord        = 1
	BeaconRecord     = 2
	SDKClickRecord   = 3
	AppOpenRecord    = 4
	DevicePingRecord = 5
	EventsRecord     = 6
	RejectedRecord   = 7
	KeyUseRecord     = 8
	WebEventsRecord  = 9
	LinkOpenRecord   = 10
	PostbackRecord   = 11
)

// RecordKind is a kind of record whose payload is a T, as CBOR. Give T's fields
// `cbor:"N,keyasint"` tags, and never reuse a number.
type RecordKind[T any] uint8

// OwnedRecord is a record that takes its account's share of the outbox. Those that
// are not have one share between them.
type OwnedRecord interface{ Owner() (accountID int64) }

// Append stores a record that may be lost with the last second before a power
// cut. The error is a storage.ErrUnavailable.
func (k RecordKind[T]) Append(box *outbox.Outbox, value *T) error { return k.store(value, box.Append) }

// AppendSynced is Append for a record that must be on the disk first.
func (k RecordKind[T]) AppendSynced(box *outbox.Outbox, value *T) error {
	return k.store(value, box.AppendSynced)
}

// Commit is AppendSynced for a record that must also be applied, on a quorum of
// disks and in this replica. One that fails after it was appended may still be.
func (k RecordKind[T]) Commit(ctx context.Context, c *cluster.Cluster, value *T) error {
	return k.store(value, func(r outbox.Record) error { return c.Commit(ctx, r) })
}

func (k RecordKind[T]) store(value *T, store func(outbox.Record) error) error {
	payload, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	record := outbox.Record{Kind: uint8(k), Payload: payload, Class: outbox.Report}
	if k == BeaconRecord {
		record.Class = outbox.Tap
	}
	if owned, ok := any(value).(OwnedRecord); ok {
		record.Owner = owned.Owner()
	}
	return store(record)
}

// Handle returns what the primary does with records of this kind, which come in
// any order. If apply fails, it is tried on smaller batches, and a record that
// fails alone becomes a dead letter.
func (k RecordKind[T]) Handle(apply func(*storage.Tx, []T) error) RecordHandler {
	return RecordHandler{Kind: uint8(k), Apply: func(tx *storage.Tx, payloads [][]byte) error {
		values := make([]T, len(payloads))
		for i, payload := range payloads {
			if err := codec.Unmarshal(payload, &values[i]); err != nil {
				return err
			}
		}
		return apply(tx, values)
	}}
}

// RecordHandler applies the records of one kind.
type RecordHandler struct {
	Kind  uint8
	Apply func(tx *storage.Tx, payloads [][]byte) error
}

// InFuture reports whether a time was stamped by a wrong clock: that of a node
// with no peer to ask, or one that has been set back since.
func InFuture(tx *storage.Tx, at storage.Time) bool { return at.Sub(tx.Now()) > clock.Tolerance }

// RecordRegistry is the kinds that this build can apply.
type RecordRegistry map[uint8]func(tx *storage.Tx, payloads [][]byte) error

// Add takes handlers. Call it before the cluster starts.
func (r RecordRegistry) Add(handlers ...RecordHandler) {
	for _, handler := range handlers {
		if r.Knows(handler.Kind) {
			panic(fmt.Sprintf("the record kind %d is handled twice", handler.Kind))
		}
		r[handler.Kind] = handler.Apply
	}
}

// Knows implements cluster.RecordApplier.
func (r RecordRegistry) Knows(kind uint8) bool { return r[kind] != nil }

// Effort implements cluster.RecordApplier. Taps are stored many to a statement,
// and anything else row by row, with about a row in each hundred bytes.
func (RecordRegistry) Effort(record outbox.Record) time.Duration {
	size := time.Duration(len(record.Payload))
	if record.Kind == TapRecord {
		return 3*time.Microsecond + size*5*time.Nanosecond
	}
	return 100*time.Microsecond + size*time.Microsecond
}

// Apply implements cluster.RecordApplier.
func (r RecordRegistry) Apply(tx *storage.Tx, records []outbox.Record) error {
	byKind := map[uint8][][]byte{}
	for _, record := range records {
		byKind[record.Kind] = append(byKind[record.Kind], record.Payload)
	}
	for _, kind := range slices.SortedFunc(maps.Keys(byKind), func(a, b uint8) int { return place(a) - place(b) }) {
		if err := r[kind](tx, byKind[kind]); err != nil {
			return err
		}
	}
	return nil
}

// place puts an open by URL right after other opens, and so before the events that it can earn.
func place(kind uint8) int {
	if kind == LinkOpenRecord {
		return 2*AppOpenRecord + 1
	}
	return 2 * int(kind)
}
