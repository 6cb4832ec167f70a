package operator

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"tapline/storage"
	"tapline/storage/backup"
)

// With no holder yet, a primary gives its peers this long to join before it names itself.
const joinPatience = 3 * time.Second

// candidate is a member as the primary finds it.
type candidate struct {
	id      string
	primary bool
	fit     bool // answers, is caught up, and its uploads are not failing
}

// election is what a primary remembers between surveys.
type election struct {
	applied     uint64 // the primary's index at the previous survey
	holder      string
	unfitSince  time.Time
	betterSince time.Time // since when a replica could have relieved the primary
}

// choose returns who should hold the backup. Each change uploads a whole
// snapshot, so a reason for one must have lasted for the grace period.
func (e *election) choose(now time.Time, holder string, members []candidate, grace time.Duration, expectPeers bool) string {
	if holder != e.holder {
		*e = election{applied: e.applied, holder: holder}
	}
	var current candidate
	if i := slices.IndexFunc(members, func(c candidate) bool { return c.id == holder }); i >= 0 {
		current = members[i]
	}
	best, found := successor(holder, members)
	unfitFor := track(&e.unfitSince, !current.fit, now)
	betterFor := track(&e.betterSince, current.primary && found, now)
	switch {
	case !found:
		return holder
	case holder == "" && (!best.primary || !expectPeers || unfitFor >= min(grace, joinPatience)):
		return best.id
	case max(unfitFor, betterFor) >= grace:
		return best.id
	}
	return holder
}

// successor prefers a replica, since Litestream needs the write lock now and
// then, and a primary holds it across each round trip. Replicas take turns, so
// that two with the same fault do not pass the backup between them.
func successor(holder string, members []candidate) (candidate, bool) {
	members = slices.DeleteFunc(slices.Clone(members), func(c candidate) bool { return !c.fit || c.id == holder })
	if len(members) == 0 {
		return candidate{}, false
	}
	rank := func(c candidate) int {
		switch {
		case c.primary:
			return 2
		case c.id < holder:
			return 1
		}
		return 0
	}
	return slices.MinFunc(members, func(a, b candidate) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.id, b.id)) }), true
}

// track returns how long a condition has held.
func track(since *time.Time, holds bool, now time.Time) time.Duration {
	if !holds {
		*since = time.Time{}
		return 0
	} else if since.IsZero() {
		*since = now
	}
	return now.Sub(*since)
}

// elect makes at most one change, on the primary.
func (b *Backup) elect(ctx context.Context, holder string) {
	if !b.replica.Cluster.IsPrimary() {
		b.election = election{}
		return
	}
	caughtUpAt := b.election.applied
	b.election.applied = b.replica.DB.Applied()
	members := b.replica.Cluster.Members()
	candidates := make([]candidate, len(members))
	var asking sync.WaitGroup
	for i, member := range members {
		asking.Go(func() {
			a, ok := b.askMember(ctx, member)
			fit := ok && a.Migrated && a.Applied >= caughtUpAt && !a.Stalled
			candidates[i] = candidate{id: member.ID, primary: member.ID == b.replica.Cluster.NodeID(), fit: fit}
		})
	}
	asking.Wait()

	next := b.election.choose(time.Now(), holder, candidates, b.settings.HolderGrace, b.hasPeers)
	if next == holder || ctx.Err() != nil {
		return
	}
	err := b.replica.DB.Update(ctx, func(tx *storage.Tx) error {
		return backup.SetHolder(tx, backup.Holder{ClusterID: b.replica.Cluster.ID(), NodeID: next})
	})
	if err != nil {
		b.log.Warn("cannot name the backup's holder", "error", err)
		return
	}
	b.log.Info("named the backup's holder", "node_id", next)
}
