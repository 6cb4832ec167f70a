package cluster

import (
	"slices"

	"github.com/hashicorp/raft"

	"tapline/cluster/peer"
)

// patientTransport keeps offering entries to a member that is away. Raft itself
// would back off to ten seconds, and leave the member that far behind on its return.
type patientTransport struct {
	*raft.NetworkTransport
	c        *Cluster
	requests <-chan raft.RPC
}

// Consumer gives raft what relayRequests passes on.
func (t patientTransport) Consumer() <-chan raft.RPC { return t.requests }

func (t patientTransport) AppendEntries(
	id raft.ServerID, target raft.ServerAddress, request *raft.AppendEntriesRequest,
	response *raft.AppendEntriesResponse,
) error {
	isHeartbeat := request.PrevLogEntry == 0 && len(request.Entries) == 0
	for {
		err := t.NetworkTransport.AppendEntries(id, target, request, response)
		if err == nil || isHeartbeat || !sleep(t.c.ctx, 4*retryDelay, nil) || !t.stillLeads(target, request.Term) {
			return err
		}
	}
}

func (t patientTransport) stillLeads(target raft.ServerAddress, term uint64) bool {
	return t.c.IsPrimary() && t.c.term() == term &&
		slices.ContainsFunc(t.c.Members(), func(m Member) bool { return peer.RaftAddress(m.ID, m.Address) == target })
}
