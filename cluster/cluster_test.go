package cluster

import (
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"tapline/cluster/outbox"
	"tapline/cluster/raftlog"
	"tapline/migrations"
	"tapline/storage"
	"tapline/storage/storagetest"
)

const knownKind, newerKind = 1, 2

// notes stores each record's payload, and cannot store "bad".
type notes struct{}

func (notes) Knows(kind uint8) bool { return kind == knownKind }

func (notes) Apply(tx *storage.Tx, records []outbox.Record) error {
	for _, r := range records {
		if _, err := tx.Exec(`INSERT INTO notes (body) VALUES (?)`, string(r.Payload)); err != nil {
			return err
		}
	}
	return nil
}

func startLoneNode(t *testing.T) *Cluster {
	t.Helper()
	dir, log := t.TempDir(), slog.New(slog.DiscardHandler)
	box, err := outbox.Open(dir, 1<<20, log)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Open(Config{
		Dir: dir, PeerKey: make([]byte, 32), Discovery: StaticPeers{}, Voters: 3, Records: notes{}, Log: log,
		LogLimits: raftlog.Limits{Entries: 1000, Bytes: 1 << 30, Age: time.Hour},
		Migrations: append(migrations.All(), migrations.Migration{
			Version: 9999, Name: "notes", SQL: `CREATE TABLE notes (seq INTEGER PRIMARY KEY, body TEXT CHECK (body <> 'bad'))`,
		}),
	}, storagetest.OpenEmpty(t, time.Now), box)
	if err != nil {
		t.Fatal(err)
	}
	c.Define("note", func(tx *storage.Tx, payload []byte) ([]byte, error) {
		return payload, notes{}.Apply(tx, []outbox.Record{{Payload: payload}})
	})
	c.Start()
	t.Cleanup(func() {
		if err := errors.Join(c.Close(), box.Close()); err != nil {
			t.Error(err)
		}
	})
	if _, err := c.AwaitPrimacy(t.Context()); err != nil {
		t.Fatal(err)
	}
	return c
}

func wantRows(t *testing.T, c *Cluster, query string, want ...string) {
	t.Helper()
	if got, err := storage.All[string](c.db.Reader(t.Context()), query); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %q (%v), want %q", query, got, err, want)
	}
}

func batchOf(first uint64, kind byte, payloads ...string) outbox.Batch {
	batch := outbox.Batch{Stream: "s", First: first}
	for _, payload := range payloads {
		batch.Data = outbox.AppendRecord(batch.Data, outbox.Record{Kind: kind, Payload: []byte(payload)})
	}
	return batch
}

func TestEachRecordIsAppliedOnceOrSetAside(t *testing.T) {
	c := startLoneNode(t)
	first, afterAGap := batchOf(1, knownKind, "one", "bad", "three"), batchOf(7, knownKind, "seven")
	for _, batch := range []outbox.Batch{first, first, afterAGap, first} {
		if _, err := c.serveDelivery(t.Context(), batch); err != nil {
			t.Fatal(err)
		}
	}
	wantRows(t, c, `SELECT body FROM notes ORDER BY seq`, "one", "three", "seven")
	wantRows(t, c, `SELECT position || ' ' || CAST(payload AS TEXT) FROM dead_letters`, "2 bad")
}

func TestARecordFromANewerReleaseWaits(t *testing.T) {
	c := startLoneNode(t)
	batch := batchOf(1, knownKind, "one")
	batch.Data = slices.Concat(batch.Data, batchOf(2, newerKind, "two").Data, batchOf(3, knownKind, "three").Data)
	if _, err := c.serveDelivery(t.Context(), batch); !errors.Is(err, storage.ErrUnavailable) {
		t.Errorf("the delivery returned %v", err)
	}
	wantRows(t, c, `SELECT body FROM notes`, "one")
	wantRows(t, c, `SELECT error FROM dead_letters`)
}

func TestARetriedCommandRunsOnce(t *testing.T) {
	c := startLoneNode(t)
	for _, payload := range []string{"first", "retry"} {
		reply, err := c.serveCommand(t.Context(), commandRequest{ID: "same", Name: "note", Payload: []byte(payload)})
		if err != nil || string(reply.Result) != "first" {
			t.Errorf("%s: %q, %v", payload, reply.Result, err)
		}
	}
	wantRows(t, c, `SELECT body FROM notes`, "first")
}

func TestACommandRunsBehindTheNodesEarlierRecords(t *testing.T) {
	c := startLoneNode(t)
	var want []string
	for range 10 {
		err := c.outbox.Append(outbox.Record{Kind: knownKind, Payload: []byte("record")})
		if _, failed := c.Run(t.Context(), "note", []byte("command")); err != nil || failed != nil {
			t.Fatal(err, failed)
		}
		want = append(want, "record", "command")
	}
	wantRows(t, c, `SELECT body FROM notes ORDER BY seq`, want...)
}
