// Package records gives a type to what goes through the outbox.
package records

import (
	"maps"
	"slices"

	"tapline/cluster/outbox"
	"tapline/storage"
	"tapline/storage/codec"
)

// These numbers are stored in outboxes and dead letters, so none ever changes.
// Within one delivery, lower kinds are applied first.
const (
	Tap        = 1
	Beacon     = 2
	SDKClick   = 3
	AppOpen    = 4
	DevicePing = 5
	Events     = 6
	Rejected   = 7
	KeyUse     = 8
	WebEvents  = 9
)

// Kind is a kind of record whose payload is a T, as CBOR. Give T's fields
// `cbor:"N,keyasint"` tags, and never reuse a number.
type Kind[T any] uint8

// Append stores a record that may be lost with the last second before a power
// cut. The error is a storage.ErrUnavailable.
func (k Kind[T]) Append(box *outbox.Outbox, value *T) error {
	payload, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	return box.Append(outbox.Record{Kind: uint8(k), Payload: payload})
}

// AppendSynced is Append for a record that must be on the disk first.
func (k Kind[T]) AppendSynced(box *outbox.Outbox, value *T) error {
	payload, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	return box.AppendSynced(outbox.Record{Kind: uint8(k), Payload: payload})
}

// Handle says what the primary does with records of this kind, which come in
// the order that one node received them. If apply fails, it is tried on smaller
// batches, and a record that fails alone becomes a dead letter.
func (k Kind[T]) Handle(registry Registry, apply func(*storage.Tx, []T) error) {
	registry[uint8(k)] = func(tx *storage.Tx, payloads [][]byte) error {
		values := make([]T, len(payloads))
		for i, payload := range payloads {
			if err := codec.Unmarshal(payload, &values[i]); err != nil {
				return err
			}
		}
		return apply(tx, values)
	}
}

// Registry is the kinds that this build can apply. It is filled before the
// cluster starts.
type Registry map[uint8]func(tx *storage.Tx, payloads [][]byte) error

// Knows implements cluster.RecordApplier.
func (r Registry) Knows(kind uint8) bool { return r[kind] != nil }

// Apply implements cluster.RecordApplier.
func (r Registry) Apply(tx *storage.Tx, records []outbox.Record) error {
	byKind := map[uint8][][]byte{}
	for _, record := range records {
		byKind[record.Kind] = append(byKind[record.Kind], record.Payload)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		if err := r[kind](tx, byKind[kind]); err != nil {
			return err
		}
	}
	return nil
}
