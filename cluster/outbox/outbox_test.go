package outbox_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"

	"tapline/cluster/outbox"
)

func open(t *testing.T, dir string, maxBytes int64) *outbox.Outbox {
	t.Helper()
	box, err := outbox.Open(dir, maxBytes, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return box
}

// drain empties the outbox, and returns the records of each stream.
func drain(t *testing.T, box *outbox.Outbox, failures int) map[string][]outbox.Numbered {
	t.Helper()
	streams := map[string][]outbox.Numbered{}
	ctx, stop := context.WithCancel(t.Context())
	var draining sync.WaitGroup
	draining.Go(func() {
		box.Drain(ctx, func(_ context.Context, batch outbox.Batch) error {
			if failures--; failures >= 0 {
				return errors.New("no primary")
			}
			for _, group := range batch.Groups {
				records, err := group.Records()
				if streams[batch.Stream] = append(streams[batch.Stream], records...); err != nil {
					t.Error(err)
				}
			}
			return nil
		})
	})
	if err := box.Flush(ctx); err != nil {
		t.Error(err)
	}
	stop()
	draining.Wait()
	return streams
}

func TestRecordsOutliveARestartAndAFailedDelivery(t *testing.T) {
	dir := t.TempDir()
	var sent []string
	for start := range 2 {
		box := open(t, dir, 1<<20)
		var appending sync.WaitGroup
		for i := range 200 {
			record := outbox.Record{Kind: 1, Payload: fmt.Appendf(nil, "%d/%d", start, i)}
			sent = append(sent, string(record.Payload))
			appending.Go(func() {
				if err := []func(outbox.Record) error{box.Append, box.AppendSynced}[i%2](record); err != nil {
					t.Error(err)
				}
			})
		}
		appending.Wait()
		if err := box.Close(); err != nil {
			t.Fatal(err)
		}
	}

	box := open(t, dir, 1<<20)
	defer box.Close()
	if waiting := box.Stats().Records; waiting != 400 {
		t.Errorf("%d records wait", waiting)
	}
	var received []string
	streams := drain(t, box, 1)
	for _, records := range streams {
		for i, record := range records {
			if received = append(received, string(record.Payload)); record.Position != uint64(i+1) {
				t.Fatalf("record %d has position %d", i+1, record.Position)
			}
		}
	}
	slices.Sort(sent)
	slices.Sort(received)
	if len(streams) != 2 || !slices.Equal(sent, received) || box.Stats() != (outbox.Stats{}) {
		t.Errorf("%d records came in %d streams, and left %+v", len(received), len(streams), box.Stats())
	}
}

func TestAFullOutboxRefusesUntilItDrains(t *testing.T) {
	box := open(t, t.TempDir(), 100)
	defer box.Close()
	record := outbox.Record{Kind: 1, Payload: make([]byte, 100)}
	if first, second := box.Append(record), box.Append(record); first != nil || !errors.Is(second, outbox.ErrFull) {
		t.Fatalf("appending gave %v, then %v", first, second)
	}
	drain(t, box, 0)
	if err := box.Append(record); err != nil {
		t.Error(err)
	}
}

func FuzzGroupRecords(f *testing.F) {
	f.Add([]byte{1, 2, 'h', 'i', 7, 0})
	f.Add([]byte{1, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := outbox.Group{First: 1, Data: data}.Records()
		size := 0
		for _, record := range records {
			size += 2 + len(record.Payload)
		}
		if size > len(data) {
			t.Errorf("%d bytes of records came from %d", size, len(data))
		}
	})
}
