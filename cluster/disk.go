package cluster

import (
	"github.com/hashicorp/raft"

	"tapline/cluster/raftlog"
)

// watchedStore is raft's store on a disk that may fill up.
type watchedStore struct {
	*raftlog.Store
	c *Cluster
}

func (s watchedStore) StoreLog(log *raft.Log) error { return s.StoreLogs([]*raft.Log{log}) }

func (s watchedStore) StoreLogs(logs []*raft.Log) error { return s.report(s.Store.StoreLogs(logs)) }

// SetUint64 waits for the disk, because raft panics if it cannot store a term,
// and a node with a full disk must go on redirecting. At shutdown it gives up
// in silence: a vote also needs Set, which does fail.
func (s watchedStore) SetUint64(key []byte, value uint64) error {
	if stored, err := s.GetUint64(key); err == nil && stored == value {
		return nil
	}
	for s.report(s.Store.SetUint64(key, value)) != nil && sleep(s.c.ctx, applyRetryDelay, nil) {
		continue
	}
	return nil
}

// probeDisk is for a write that failed before it reached the log, as one whose
// journal has no room does. Raft steps down if it cannot store this entry either.
func (c *Cluster) probeDisk() {
	_ = await(c.ctx, c.consensus.Load().Barrier(rpcTimeout)) // watchedStore reports a failure
}

func (s watchedStore) report(err error) error {
	s.c.report("disk", "cannot write the raft log", err)
	return err
}
