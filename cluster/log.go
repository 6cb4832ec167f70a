package cluster

import (
	"errors"
	"fmt"

	"github.com/hashicorp/raft"

	"tapline/storage"
)

// replicatedLog is raft, as the storage engine's writer sees it.
type replicatedLog struct{ c *Cluster }

func (l *replicatedLog) Lead() (uint64, error) {
	running := l.c.consensus.Load()
	if running == nil || running.State() != raft.Leader {
		return 0, storage.ErrNotPrimary
	}
	if !l.c.judgeClocks().Known {
		return 0, errTimeUnknown
	}
	term := running.CurrentTerm()
	if running.currentTerm.Load() != term {
		// Earlier terms may have committed entries that are not applied yet.
		if err := await(l.c.ctx, running.Barrier(rpcTimeout)); err != nil || running.CurrentTerm() != term {
			return 0, storage.ErrNotPrimary
		}
		running.currentTerm.Store(term)
	}
	return term, nil
}

func (l *replicatedLog) Append(entry []byte) error {
	future := l.c.consensus.Load().Apply(entry, rpcTimeout)
	switch err := await(l.c.ctx, future); {
	case err == nil:
		outcome, _ := future.Response().(error)
		return outcome
	case errors.Is(err, raft.ErrNotLeader), errors.Is(err, raft.ErrLeadershipTransferInProgress), errors.Is(err, raft.ErrEnqueueTimeout):
		return storage.ErrNotPrimary
	default:
		return fmt.Errorf("%w: %w", storage.ErrOutcomeUnknown, err)
	}
}

func (l *replicatedLog) Confirm(term uint64) error { return l.c.confirm(term) }
