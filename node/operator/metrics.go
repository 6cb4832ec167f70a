package operator

import (
	"context"
	"os"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/cluster"
	"tapline/storage"
)

// A member that takes longer to answer counts as unreachable.
const peerTimeout = 2 * time.Second

// stateMetrics reads a node's cluster, outbox and disk at each scrape.
type stateMetrics struct{ *Monitor }

// Describe implements prometheus.Collector. It describes nothing, since a
// figure that cannot be read is left out.
func (stateMetrics) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (s stateMetrics) Collect(into chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), peerTimeout)
	defer cancel()
	out := scrape(into)
	if letters, err := storage.One[int64](s.replica.DB.Reader(ctx), `SELECT count(*) FROM dead_letters`); err == nil {
		out.gauge("dead_letters", "Records that the primary could not apply.", float64(letters))
	}
	out.counter("dropped_taps_total", "Taps that were redirected and could not be stored.", s.droppedTaps())
	out.gauge("outbox_bytes", "Size of the records that wait for the primary.", float64(s.outbox.Stats().Bytes))
	out.cluster(s.replica.Cluster.Status(ctx))
	out.disk(s.replica.DB.Path())
}

type scrape chan<- prometheus.Metric

func (s scrape) cluster(status cluster.Status) {
	s.gauge("outbox_records", "Records that wait for the primary.", float64(status.OutboxPending))
	s.gauge("outbox_age_seconds", "Age of the oldest of them.", status.OutboxAge)
	s.gauge("is_primary", "1 on the primary.", oneIf(status.Role == "primary"))
	s.gauge("has_primary", "1 while this node knows of a primary.", oneIf(status.LeaderID != ""))
	s.counter("elections_total", "Elections that this node has seen won.", status.Elections)
	s.gauge("applied_index", "The last log entry in this replica.", float64(status.AppliedIndex))
	s.gauge("problems", "Problems of the cluster that `tapline status` lists.", float64(len(status.Problems)))
	var voters, unreachable float64
	for _, member := range status.Members {
		voters += oneIf(member.Voter)
		unreachable += oneIf(!member.Reachable)
		if member.ID == status.LeaderID && member.Reachable {
			s.gauge("replica_lag_entries", "Log entries that the primary has applied and this node has not.",
				float64(member.AppliedIndex-min(member.AppliedIndex, status.AppliedIndex)))
		}
	}
	s.gauge("members", "Members of the cluster.", float64(len(status.Members)))
	s.gauge("voters", "Members with a vote.", voters)
	s.gauge("unreachable_members", "Members that do not answer this node.", unreachable)
}

func (s scrape) disk(database string) {
	if file, err := os.Stat(database); err == nil {
		s.gauge("database_bytes", "Size of the database file.", float64(file.Size()))
	}
	var disk syscall.Statfs_t
	if syscall.Statfs(database, &disk) == nil {
		s.gauge("disk_free_bytes", "Free space under DATA_DIR.", float64(disk.Bavail)*float64(disk.Bsize))
	}
}

func (s scrape) gauge(name, help string, value float64) {
	desc := prometheus.NewDesc("tapline_"+name, help, nil, nil)
	s <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
}

func (s scrape) counter(name, help string, value int64) {
	desc := prometheus.NewDesc("tapline_"+name, help, nil, nil)
	s <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value))
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
