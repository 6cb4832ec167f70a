package operator

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/cluster"
	"tapline/cluster/outbox"
	"tapline/node/frame/admin"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/secret"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/storage/retention"
)

const (
	tick         = 250 * time.Millisecond
	askTimeout   = 2 * time.Second
	stalledAfter = 5 * time.Second
)

// Backup is one node's part in the backup: it decides which node holds it, runs
// it there, and restores it into a cluster that is being founded.
type Backup struct {
	replica  *core.Replica
	outbox   *outbox.Outbox
	settings settings.Backup
	hasPeers bool
	tables   *retention.Catalog
	log      *slog.Logger
	Source   backup.Source
	runner   *backup.Runner
	ask      func(context.Context, cluster.Member) (answer, error)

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

// NewBackup must be called before the cluster starts. Without a URL it only says that there is none.
func NewBackup(
	replica *core.Replica, box *outbox.Outbox, tables *retention.Catalog,
	s settings.Backup, hasPeers bool, clusterSecret secret.Secret, log *slog.Logger,
) *Backup {
	k := &Backup{replica: replica, outbox: box, settings: s, hasPeers: hasPeers, tables: tables, log: log, started: time.Now()}
	if s.URL == "" {
		return k
	}
	cfg := backup.Config{URL: s.URL, KeyCheck: keyCheck(clusterSecret), Retention: time.Duration(s.Retention)}
	k.Source = backup.Source{URL: s.URL, KeyCheck: cfg.KeyCheck, Scratch: replica.DB.ScratchDir()}
	replica.Cluster.BeforeFounding(func(ctx context.Context) error { return k.BeforeFounding(ctx, k.carryBack) })
	if k.hasPeers {
		cfg.Heartbeat = s.QuietPeriod / 3
	}
	k.runner = backup.NewRunner(cfg, replica.DB, log)
	k.ask = cluster.Question(replica.Cluster, "backup", func() answer {
		progress := k.runner.Progress()
		stalled := progress.Error != "" && time.Since(progress.AsOf.UTC()) > stalledAfter || replica.Cluster.ClockIsOutvoted()
		return answer{replica.Cluster.NodeID(), replica.Cluster.Migrated(), replica.DB.Applied(), stalled, progress}
	})
	return k
}

// Parts implements feature.Feature.
func (k *Backup) Parts() feature.Parts {
	parts := feature.Parts{Tables: backup.Retention, Admin: []admin.Handler{VerifyBackupOp.Handle(k.verify)}}
	if k.settings.URL != "" {
		parts.Loops, parts.Close, parts.Metrics = []func(context.Context){k.Monitor}, k.Close, []prometheus.Collector{k}
	}
	return parts
}

// Monitor follows the replicated holder, and names one while this node is the primary.
func (k *Backup) Monitor(ctx context.Context) {
	surveyInterval := min(5*time.Second, k.settings.HolderGrace/4)
	var surveyed time.Time
	for ticks, holding := time.Tick(tick), false; ctx.Err() == nil; {
		if holder, ok := k.holder(ctx); ok {
			// A replica that is behind may have been replaced without knowing it.
			// The backup is dated, and expired, by its holder's own clock.
			if holding = holder == k.replica.Cluster.NodeID() && !k.replica.Cluster.ClockIsOutvoted() && (holding || k.replica.Cluster.CheckCurrent(ctx) == nil); holding {
				k.runner.Hold(backup.Holder{ClusterID: k.replica.Cluster.ID(), NodeID: holder})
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
func (k *Backup) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), askTimeout)
	defer cancel()
	if holder, _ := k.holder(ctx); holder == k.replica.Cluster.NodeID() {
		_ = k.outbox.Flush(ctx) // what stays is delivered after the next start
	}
	k.runner.Release()
	return nil
}

// holder returns "" if none is named, and false while that cannot be known.
func (k *Backup) holder(ctx context.Context) (nodeID string, known bool) {
	if !k.replica.Cluster.Migrated() {
		return "", false
	}
	holder, err := backup.CurrentHolder(k.replica.DB.Reader(ctx))
	if holder.ClusterID != k.replica.Cluster.ID() {
		holder.NodeID = ""
	}
	return holder.NodeID, err == nil
}

// elect makes at most one change, on the primary.
func (k *Backup) elect(ctx context.Context, holder string) {
	if !k.replica.Cluster.IsPrimary() {
		k.election = election{}
		return
	}
	caughtUpAt := k.election.applied
	k.election.applied = k.replica.DB.Applied()
	members := k.replica.Cluster.Members()
	candidates := make([]candidate, len(members))
	var asking sync.WaitGroup
	for i, member := range members {
		asking.Go(func() {
			a, ok := k.askMember(ctx, member)
			fit := ok && a.Migrated && a.Applied >= caughtUpAt && !a.Stalled
			candidates[i] = candidate{id: member.ID, primary: member.ID == k.replica.Cluster.NodeID(), fit: fit}
		})
	}
	asking.Wait()

	next := k.election.choose(time.Now(), holder, candidates, k.settings.HolderGrace, k.hasPeers)
	if next == holder || ctx.Err() != nil {
		return
	}
	err := k.replica.DB.Update(ctx, func(tx *storage.Tx) error {
		return backup.SetHolder(tx, backup.Holder{ClusterID: k.replica.Cluster.ID(), NodeID: next})
	})
	if err != nil {
		k.log.Warn("cannot name the backup's holder", "error", err)
		return
	}
	k.log.Info("named the backup's holder", "node_id", next)
}

// askMember fails for a node that is away or has no BACKUP_URL.
func (k *Backup) askMember(ctx context.Context, member cluster.Member) (answer, bool) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	a, err := k.ask(ctx, member)
	return a, err == nil && a.NodeID == member.ID
}
