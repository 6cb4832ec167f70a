package storage_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/storagetest"
)

// heldLog leaves each entry's fate to the test.
type heldLog struct {
	entries  chan []byte
	outcomes chan error
}

func (heldLog) Lead() (uint64, error) { return 1, nil }
func (heldLog) Confirm(uint64) error  { return storage.ErrNotPrimary }
func (l heldLog) Append(entry []byte) error {
	l.entries <- entry
	return <-l.outcomes
}

// writer is a node that believes it leads.
type writer struct {
	*storage.DB
	log heldLog
}

// rivals returns two writers with the same rows, at index 1.
func rivals(t *testing.T) (a, b writer) {
	for _, w := range []*writer{&a, &b} {
		*w = writer{storagetest.OpenEmpty(t, time.Now), heldLog{make(chan []byte), make(chan error)}}
		w.StartWriter(w.log)
	}
	schema, finish := a.begin(exec(notesSchema))
	a.commit(t, 1, schema, finish)
	if err := b.Apply(1, schema); err != nil {
		t.Fatal(err)
	}
	return a, b
}

// begin leaves a transaction open, with its entry in flight.
func (w writer) begin(fn func(*storage.Tx) error) (entry []byte, finish func(outcome error) error) {
	result := make(chan error)
	go func() { result <- w.Update(context.Background(), fn) }()
	return <-w.log.entries, func(outcome error) error {
		w.log.outcomes <- outcome
		return <-result
	}
}

// commit applies the entry that begin left in flight, and tells its writer.
func (w writer) commit(t *testing.T, index uint64, entry []byte, finish func(outcome error) error) {
	t.Helper()
	if err := finish(w.Apply(index, entry)); err != nil {
		t.Fatal(err)
	}
}

func TestAnOpenTransactionGivesWayToAnotherPrimarysEntry(t *testing.T) {
	a, b := rivals(t)
	loser, finishLoser := a.begin(addNote("loser"))
	winner, finishWinner := b.begin(addNote("winner"))
	wantNotes(t, a.DB)
	for _, w := range []writer{a, b} {
		if err := w.Apply(2, winner); err != nil {
			t.Error(err)
		}
		if err := w.Apply(3, loser); !errors.Is(err, storage.ErrStaleEntry) || w.Applied() != 2 {
			t.Errorf("an overtaken entry gave %v, at index %d", err, w.Applied())
		}
		wantNotes(t, w.DB, "winner")
	}
	if err := finishLoser(storage.ErrStaleEntry); !errors.Is(err, storage.ErrUnavailable) || finishWinner(nil) != nil {
		t.Errorf("the overtaken write returned %v", err)
	}
	storagetest.RequireEqual(t, a.DB, b.DB)
}

func TestAnAbandonedEntryThatCommitsAfterAllIsAppliedOnce(t *testing.T) {
	a, _ := rivals(t)
	entry, finish := a.begin(addNote("late"))
	if err := finish(storage.ErrOutcomeUnknown); !errors.Is(err, storage.ErrOutcomeUnknown) {
		t.Errorf("the write returned %v", err)
	}
	wantNotes(t, a.DB)
	for range 2 {
		if err := a.Apply(2, entry); err != nil {
			t.Fatal(err)
		}
	}
	wantNotes(t, a.DB, "late")
}

func TestAReplicaThatDiffersNeverSkipsAnEntry(t *testing.T) {
	a, b := rivals(t)
	added, finish := a.begin(addNote("only at a"))
	a.commit(t, 2, added, finish)
	deleted, finish := a.begin(exec(`DELETE FROM notes`))
	a.commit(t, 3, deleted, finish)
	if err := b.Apply(3, deleted); !errors.Is(err, storage.ErrDiverged) {
		t.Errorf("an entry after a gap gave %v", err)
	}

	two, finish := b.begin(exec(`INSERT INTO notes (body) VALUES ('one'), ('two')`))
	b.commit(t, 2, two, finish)
	if err := b.Apply(3, deleted); !errors.Is(err, storage.ErrDiverged) || b.Applied() != 2 {
		t.Errorf("an entry that changes other rows gave %v, at index %d", err, b.Applied())
	}
	wantNotes(t, b.DB, "one", "two")
}

func TestAFunctionThatOnlyReadsStillNeedsAQuorum(t *testing.T) {
	a, _ := rivals(t)
	if err := a.Update(t.Context(), func(*storage.Tx) error { return storage.ErrNotFound }); !errors.Is(err, storage.ErrNotPrimary) {
		t.Errorf("a deposed primary answered %v", err)
	}
}
