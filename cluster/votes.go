package cluster

import (
	"context"
	"slices"

	"github.com/hashicorp/raft"

	"tapline/cluster/peer"
)

// relayRequests passes the peers' requests to raft, until it is closed.
//
// Raft refuses every candidate until its own timer notices that the primary is
// gone. Here the refusal ends after one timeout of silence, as in the algorithm.
// Raft still decides each real vote, and a pre-vote binds nobody.
func (c *Cluster) relayRequests(running *consensus) {
	for {
		select {
		case rpc := <-running.transport.Consumer():
			switch request := rpc.Command.(type) {
			case *raft.RequestPreVoteRequest:
				if running.silence() > c.cfg.ElectionTimeout && running.wouldElect(request) {
					rpc.Respond(&raft.RequestPreVoteResponse{RPCHeader: running.header, Term: request.Term, Granted: true}, nil)
					continue
				}
			case *raft.RequestVoteRequest:
				if running.silence() > c.cfg.ElectionTimeout {
					request.LeadershipTransfer = true // "vote although you know of a leader"
				}
			}
			select {
			case running.requests <- rpc:
			case <-running.done:
				return
			}
		case <-running.done:
			return
		}
	}
}

// wouldElect reports whether the candidate is a voter, with a later term than
// this node's and a log that is at least as new.
func (r *consensus) wouldElect(candidate *raft.RequestPreVoteRequest) bool {
	term, index := r.lastEntry()
	upToDate := candidate.LastLogTerm > term || candidate.LastLogTerm == term && candidate.LastLogIndex >= index
	return upToDate && candidate.Term > r.CurrentTerm() && r.isVoter(string(candidate.ID))
}

func (r *consensus) isVoter(id string) bool {
	return slices.ContainsFunc(r.members(), func(m Member) bool { return m.Voter && m.ID == id })
}

// askPreVote takes no answer for a refusal.
func (r *consensus) askPreVote(voter Member, term uint64) bool {
	request := raft.RequestPreVoteRequest{RPCHeader: r.header, Term: term}
	request.LastLogTerm, request.LastLogIndex = r.lastEntry()
	var response raft.RequestPreVoteResponse
	address := peer.RaftAddress(voter.ID, voter.Address)
	err := r.transport.RequestPreVote(raft.ServerID(voter.ID), address, &request, &response)
	return err == nil && response.Granted
}

// stand starts an election at once, with the request that a primary sends to its
// successor. That skips raft's pre-vote, so the caller must have held its own.
func (r *consensus) stand(ctx context.Context) error {
	response := make(chan raft.RPCResponse, 1)
	select {
	case r.requests <- raft.RPC{Command: &raft.TimeoutNowRequest{RPCHeader: r.header}, RespChan: response}:
		return (<-response).Error
	case <-r.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
