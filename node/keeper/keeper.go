// Package keeper decides which node holds the backup, runs it there, and
// restores it into a cluster that is being founded.
package keeper

import (
	"context"
	"sync"
	"time"

	"tapline/cluster"
	"tapline/node/core"
	"tapline/storage"
	"tapline/storage/backup"
)

const (
	tick         = 250 * time.Millisecond
	askTimeout   = 2 * time.Second
	stalledAfter = 5 * time.Second
)

// Keeper is one node's part in the backup.
type Keeper struct {
	*core.Core
	Source backup.Source
	runner *backup.Runner
	ask    func(context.Context, cluster.Member) (answer, error)

	election election // only Monitor touches it
	founding founding // only BeforeFounding touches it

	mu      sync.Mutex
	started time.Time
	best    backup.Progress // the latest that any holder has reported
}

// answer is what a node with a BACKUP_URL says of itself.
type answer struct {
	NodeID   string
	Migrated bool
	Applied  uint64
	Stalled  bool // its uploads fail; a failure to delete is no reason to move the backup
	Progress backup.Progress
}

// New must be called before the cluster starts.
func New(c *core.Core) *Keeper {
	s := c.Settings.Backup
	cfg := backup.Config{URL: s.URL, KeyCheck: keyCheck(c.Secret), Retention: time.Duration(s.Retention)}
	k := &Keeper{Core: c, started: time.Now(), Source: backup.Source{URL: s.URL, KeyCheck: cfg.KeyCheck, Scratch: c.DB.ScratchDir()}}
	if k.hasPeers() {
		cfg.Heartbeat = s.QuietPeriod / 3
	}
	k.runner = backup.NewRunner(cfg, c.DB, c.Log)
	k.ask = cluster.Question(c.Cluster, "backup", func() answer {
		progress := k.runner.Progress()
		stalled := progress.Error != "" && time.Since(progress.AsOf.UTC()) > stalledAfter || c.Cluster.ClockIsOutvoted()
		return answer{c.Cluster.NodeID(), c.Cluster.Migrated(), c.DB.Applied(), stalled, progress}
	})
	return k
}

func (k *Keeper) hasPeers() bool { return k.Settings.Cluster.Addr != "" }

// Monitor follows the replicated holder, and names one while this node is the primary.
func (k *Keeper) Monitor(ctx context.Context) {
	surveyInterval := min(5*time.Second, k.Settings.Backup.HolderGrace/4)
	var surveyed time.Time
	for ticks, holding := time.Tick(tick), false; ctx.Err() == nil; {
		if holder, ok := k.holder(ctx); ok {
			// A replica that is behind may have been replaced without knowing it.
			// The backup is dated, and expired, by its holder's own clock.
			if holding = holder == k.Cluster.NodeID() && !k.Cluster.ClockIsOutvoted() && (holding || k.Cluster.CheckCurrent(ctx) == nil); holding {
				k.runner.Hold(backup.Holder{ClusterID: k.Cluster.ID(), NodeID: holder})
			} else if ctx.Err() == nil {
				k.runner.Release()
			}
			if holder == "" || time.Since(surveyed) >= surveyInterval {
				surveyed = time.Now()
				k.Status(ctx) // so that the backup's age outlives its holder
				k.elect(ctx, holder)
			}
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// Close makes the last upload, after this node's last records have been stored.
func (k *Keeper) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), askTimeout)
	defer cancel()
	if holder, _ := k.holder(ctx); holder == k.Cluster.NodeID() {
		_ = k.Outbox.Flush(ctx) // what stays is delivered after the next start
	}
	k.runner.Release()
	return nil
}

// holder returns "" if none is named, and false while that cannot be known.
func (k *Keeper) holder(ctx context.Context) (nodeID string, known bool) {
	if !k.Cluster.Migrated() {
		return "", false
	}
	holder, err := backup.CurrentHolder(k.DB.Reader(ctx))
	if holder.ClusterID != k.Cluster.ID() {
		holder.NodeID = ""
	}
	return holder.NodeID, err == nil
}

// elect makes at most one change, on the primary.
func (k *Keeper) elect(ctx context.Context, holder string) {
	if !k.Cluster.IsPrimary() {
		k.election = election{}
		return
	}
	caughtUpAt := k.election.applied
	k.election.applied = k.DB.Applied()
	members := k.Cluster.Members()
	candidates := make([]candidate, len(members))
	var asking sync.WaitGroup
	for i, member := range members {
		asking.Go(func() {
			a, ok := k.askMember(ctx, member)
			fit := ok && a.Migrated && a.Applied >= caughtUpAt && !a.Stalled
			candidates[i] = candidate{id: member.ID, primary: member.ID == k.Cluster.NodeID(), fit: fit}
		})
	}
	asking.Wait()

	next := k.election.choose(time.Now(), holder, candidates, k.Settings.Backup.HolderGrace, k.hasPeers())
	if next == holder || ctx.Err() != nil {
		return
	}
	err := k.DB.Update(ctx, func(tx *storage.Tx) error {
		return backup.SetHolder(tx, backup.Holder{ClusterID: k.Cluster.ID(), NodeID: next})
	})
	if err != nil {
		k.Log.Warn("cannot name the backup's holder", "error", err)
		return
	}
	k.Log.Info("named the backup's holder", "node_id", next)
}

// askMember fails for a node that is away or has no BACKUP_URL.
func (k *Keeper) askMember(ctx context.Context, member cluster.Member) (answer, bool) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	a, err := k.ask(ctx, member)
	return a, err == nil && a.NodeID == member.ID
}
