package cluster

import (
	"testing"
	"time"

	"github.com/hashicorp/raft"
)

func TestAHeldLogTakesNoSnapshotAndIsTrimmedOnlyByAge(t *testing.T) {
	c := startLoneNode(t)
	running := c.running()
	hold := func() { c.copies.heldUntil.Store(time.Now().Add(time.Hour).UnixMilli()) }
	grow := func() {
		for range entriesPerSnapshot {
			running.Barrier(0)
		}
		if err := running.Barrier(0).Error(); err != nil {
			t.Fatal(err)
		}
		if _, err := c.Run(t.Context(), "note", []byte("one")); err != nil {
			t.Fatal(err)
		}
	}
	snapshotAfterTrim := func() string {
		if _, err := c.trimIfDue(running, 0); err != nil {
			t.Fatal(err)
		}
		return running.Stats()["last_snapshot_index"]
	}

	hold()
	founding := running.Stats()["last_snapshot_index"]
	grow()
	if got := snapshotAfterTrim(); got != founding {
		t.Errorf("the snapshot moved from %s to %s, past the copy being pulled", founding, got)
	}
	c.copies.heldUntil.Store(0)
	if snapshotAfterTrim() == founding {
		t.Error("no snapshot followed the hold")
	}

	hold()
	first, err := running.store.FirstIndex()
	if err != nil {
		t.Fatal(err)
	}
	var oldest raft.Log
	if err := running.store.GetLog(first, &oldest); err != nil {
		t.Fatal(err)
	}
	oldest.AppendedAt = time.Now().Add(-2 * c.cfg.LogLimits.Age)
	if err := running.store.StoreLog(&oldest); err != nil {
		t.Fatal(err)
	}
	snapshotAfterTrim()
	if now, _ := running.store.FirstIndex(); now == first {
		t.Error("the hold kept an entry past the log's age")
	}
}

func TestALogThatEndsInAChangeOfMembershipCanBeTrimmed(t *testing.T) {
	c := startLoneNode(t)
	running := c.running()
	self := running.GetConfiguration().Configuration().Servers[0]
	if err := running.AddVoter(self.ID, self.Address, 0, 0).Error(); err != nil {
		t.Fatal(err)
	}
	if err := c.trimThrough(running.LastIndex()); err != nil {
		t.Error(err)
	}
}
