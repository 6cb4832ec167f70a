package node

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tapline/node/frame/web"
	"tapline/storage/backlog"
)

// measure adds the metrics of the process and of the frame.
func (n *Node) measure() {
	n.router.Observe = web.NewRequestMetrics(n.metrics).Observe
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "tapline_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": Version()},
	})
	build.Set(1)
	held := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tapline_writer_seconds", Help: "How long each function held the primary's writer.",
		Buckets: []float64{.001, .005, .025, .05, .1, .25, .5, 1, 5, 30},
	}, []string{"function"})
	n.DB.TimeWriter(func(name string, took time.Duration) { held.WithLabelValues(name).Observe(took.Seconds()) })
	queued := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "tapline_backlog_tasks", Help: "Large changes that the primary is still making, a slice at a time.",
	}, n.countBacklog)
	inFlight := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "tapline_inflight_bytes", Help: "Memory that connections, requests and answers hold.",
	}, func() float64 { return float64(n.gate.Held()) })
	cuts := prometheus.NewCounterFunc(prometheus.CounterOpts{
		Name: "tapline_connections_cut_total", Help: "Connections that were cut off to make room for others.",
	}, func() float64 { return float64(n.gate.Cuts()) })
	n.metrics.MustRegister(build, held, queued, inFlight, cuts)
	n.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
}

func (n *Node) countBacklog() (total float64) {
	kinds, _ := backlog.Summarize(n.DB.Reader(context.Background())) // a node with no tables yet has none
	for _, kind := range kinds {
		total += float64(kind.Count)
	}
	return total
}

func (n *Node) serveMetrics() error {
	if n.Settings.Cluster.MetricsAddr == "" {
		return nil
	}
	listener, err := n.listen("METRICS_ADDR", n.Settings.Cluster.MetricsAddr)
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(n.metrics, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	n.serve(listener, routes, time.Second)
	return nil
}
