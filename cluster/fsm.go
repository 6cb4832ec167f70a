package cluster

import (
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/hashicorp/raft"

	"tapline/storage"
)

const applyRetryDelay = 500 * time.Millisecond

// fsm feeds raft's committed entries to the database.
type fsm struct {
	c *Cluster
	// mu keeps entries out while a copy is pulled, so that the copy is never
	// behind what raft has already handed over.
	mu sync.Mutex
}

// Apply never skips an entry that it cannot apply: it waits for a local fault
// to pass, or takes a copy from a peer. It returns an error or nil.
func (f *fsm) Apply(entry *raft.Log) any {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.c
	if isMark(entry) {
		c.startChecksums(entry)
		return nil
	}
	defer c.problems.set("apply", "")
	for c.ctx.Err() == nil {
		err := c.db.Apply(entry.Index, entry.Data)
		if err == nil || errors.Is(err, storage.ErrStaleEntry) {
			return err
		}
		c.report("apply", "cannot apply the log", err)
		if c.IsPrimary() {
			go c.handOver()
		}
		if errors.Is(err, storage.ErrDiverged) && c.pullFromAny(entry.Index) == nil {
			continue
		}
		sleep(c.ctx, applyRetryDelay, nil)
	}
	return storage.ErrOutcomeUnknown
}

// StoreConfiguration makes raft count a change of membership as applied. Without
// it, raft refuses a snapshot until the next write.
func (*fsm) StoreConfiguration(uint64, raft.Configuration) {}

// Snapshot holds only the applied index: the database file is the state.
func (f *fsm) Snapshot() (raft.FSMSnapshot, error) {
	// Apply gives up at shutdown, and raft must not forget what it gave up on.
	return marker{f.c.db, f.c.db.Applied()}, f.c.ctx.Err()
}

// Restore brings the database up to a marker, if it is not there already.
func (f *fsm) Restore(r io.ReadCloser) error {
	var index uint64
	if err := errors.Join(binary.Read(r, binary.BigEndian, &index), r.Close()); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.c.db.Applied() < index {
		if f.c.pullFromAny(index) != nil && !sleep(f.c.ctx, applyRetryDelay, nil) {
			return f.c.ctx.Err()
		}
	}
	return nil
}

type marker struct {
	db      *storage.DB
	applied uint64
}

func (m marker) Persist(sink raft.SnapshotSink) error {
	if err := m.db.Sync(); err != nil {
		return errors.Join(err, sink.Cancel())
	}
	if err := binary.Write(sink, binary.BigEndian, m.applied); err != nil {
		return errors.Join(err, sink.Cancel())
	}
	return sink.Close()
}

func (marker) Release() {}
