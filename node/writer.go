package node

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/jobs"
	"tapline/storage/backlog"
	"tapline/storage/retention"
)

// addWriter times each function on the writer, and does what they leave for later.
func (n *Node) addWriter() error {
	held := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tapline_writer_seconds", Help: "How long each function held the primary's writer.",
		Buckets: []float64{.001, .005, .025, .05, .1, .25, .5, 1, 5, 30},
	}, []string{"function"})
	n.DB.TimeWriter(func(name string, took time.Duration) { held.WithLabelValues(name).Observe(took.Seconds()) })
	queued := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "tapline_backlog_tasks", Help: "Large changes that the primary is still making, a slice at a time.",
	}, n.countBacklog)
	n.Metrics.MustRegister(held, queued)

	n.Backlog = backlog.Registry{}
	n.Tables.Declare(retention.Backlog)
	worker := &backlog.Worker{DB: n.DB, Kinds: n.Backlog, Clock: n.Clock, Log: n.Log}
	n.background(func(ctx context.Context) { jobs.WhilePrimary(ctx, n.Cluster, worker.Run) })
	n.onStatus(n.reportBacklog)
	return nil
}

func (n *Node) countBacklog() (total float64) {
	kinds, _ := backlog.Summarize(n.DB.Reader(context.Background())) // a node with no tables yet has none
	for _, kind := range kinds {
		total += float64(kind.Count)
	}
	return total
}

func (n *Node) reportBacklog(ctx context.Context, status *Status) {
	kinds, _ := backlog.Summarize(n.DB.Reader(ctx)) // a node with no tables yet has none
	for _, kind := range kinds {
		text := fmt.Sprintf("%s: %d under way, the oldest since %s", kind.Kind, kind.Count, kind.Oldest)
		if kind.Error != "" {
			text += "; failing with " + string(kind.Error)
		}
		status.Lines = append(status.Lines, StatusLine{"Backlog", text})
	}
}
