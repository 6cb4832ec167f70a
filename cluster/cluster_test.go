package cluster

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync/atomic"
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

var upgraded atomic.Bool

func (notes) Knows(kind uint8) bool { return kind == knownKind || upgraded.Load() }

func (notes) Effort(outbox.Record) time.Duration { return time.Millisecond }

func (notes) Apply(tx *storage.Tx, records []outbox.Record) error {
	for _, r := range records {
		for string(r.Payload) == "slow" && !tx.ShouldYield() {
			runtime.Gosched()
		}
		if _, err := tx.Exec(`INSERT INTO notes (body) VALUES (?)`, string(r.Payload)); err != nil {
			return err
		}
	}
	return nil
}

func startLoneNode(t *testing.T) *Cluster {
	t.Helper()
	t.Parallel()
	c := startNode(t, Config{Discovery: StaticPeers{}})
	if _, err := c.AwaitPrimacy(t.Context()); err != nil {
		t.Fatal(err)
	}
	return c
}

// startNode fills in the rest of cfg.
func startNode(t testing.TB, cfg Config, beforeStart ...func(*Cluster)) *Cluster {
	t.Helper()
	dir, log := t.TempDir(), slog.New(slog.DiscardHandler)
	box, err := outbox.Open(dir, 1<<20, log)
	if err != nil {
		t.Fatal(err)
	}
	cfg.Dir, cfg.PeerKey, cfg.Voters, cfg.Records, cfg.Log = dir, make([]byte, 32), 3, notes{}, log
	cfg.LogLimits = raftlog.Limits{Entries: 1000, Bytes: 1 << 30, Age: time.Hour}
	cfg.Migrations = append(migrations.All(), migrations.Migration{
		Version: 9999, Name: "notes", SQL: `CREATE TABLE notes (seq INTEGER PRIMARY KEY, body TEXT CHECK (body <> 'bad'))`,
	})
	c, err := Open(cfg, storagetest.OpenEmpty(t, time.Now), box)
	if err != nil {
		t.Fatal(err)
	}
	c.Define("note", func(tx *storage.Tx, payload []byte) ([]byte, error) {
		return payload, notes{}.Apply(tx, []outbox.Record{{Payload: payload}})
	})
	for _, prepare := range beforeStart {
		prepare(c)
	}
	c.Start()
	t.Cleanup(func() {
		stopNode(t, c)
		if err := box.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

// stopNode closes a node, unless the test has already.
func stopNode(t testing.TB, c *Cluster) {
	t.Helper()
	if c.ctx.Err() != nil {
		return
	}
	if err := c.Close(); err != nil {
		t.Error(err)
	}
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

func TestARecordFromANewerReleaseWaitsAsideForItsPrimary(t *testing.T) {
	c := startLoneNode(t)
	batch := batchOf(1, knownKind, "one")
	batch.Data = slices.Concat(batch.Data, batchOf(2, newerKind, "two").Data, batchOf(3, knownKind, "three", "bad").Data)
	if _, err := c.serveDelivery(t.Context(), batch); err != nil {
		t.Fatal(err)
	}
	wantRows(t, c, `SELECT body FROM notes ORDER BY seq`, "one", "three")
	wantRows(t, c, `SELECT CAST(payload AS TEXT) FROM dead_letters ORDER BY seq`, "two", "bad")

	upgraded.Store(true)
	defer upgraded.Store(false)
	current := c.leader.Load()
	c.setLeader(current.id, current.address) // a new term
	for waiting := true; waiting; {
		applied := c.db.Applied()
		letters, err := c.DeadLetters(t.Context(), 10)
		if waiting = len(letters) > 1; waiting {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			err = c.db.WaitApplied(ctx, applied+1)
			cancel()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	wantRows(t, c, `SELECT body FROM notes ORDER BY seq`, "one", "three", "two")
	wantRows(t, c, `SELECT CAST(payload AS TEXT) FROM dead_letters`, "bad")
}

func TestALongDeliveryYieldsTheWriterAndCountsEachRecordOnce(t *testing.T) {
	c := startLoneNode(t)
	batch, before := batchOf(1, knownKind, slices.Repeat([]string{"slow"}, 60)...), c.db.Applied()
	for range 2 {
		if _, err := c.serveDelivery(t.Context(), batch); err != nil {
			t.Fatal(err)
		}
	}
	if transactions := c.db.Applied() - before; transactions < 4 {
		t.Errorf("it took %d transactions", transactions)
	}
	wantRows(t, c, `SELECT CAST(count(*) AS TEXT) FROM notes`, "60")
}

func TestARecordThatIsSetAsideIsNotCalledCommitted(t *testing.T) {
	c := startLoneNode(t)
	for payload, want := range map[string]error{"good": nil, "bad": errSetAside} {
		if err := c.Commit(t.Context(), outbox.Record{Kind: knownKind, Payload: []byte(payload)}); !errors.Is(err, want) {
			t.Errorf("committing %q gave %v", payload, err)
		}
	}
	wantRows(t, c, `SELECT body FROM notes`, "good")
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
