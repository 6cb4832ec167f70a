package node

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tapline/node/metrics"
)

func (n *Node) addMetrics() error {
	n.router.Observe = metrics.NewRequests(n.Metrics).Observe
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "tapline_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": Version()},
	})
	build.Set(1)
	n.Metrics.MustRegister(build, metrics.State{Core: n.Core}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	if n.Settings.Cluster.MetricsAddr == "" {
		return nil
	}
	listener, err := n.listen("METRICS_ADDR", n.Settings.Cluster.MetricsAddr)
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(n.Metrics, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	n.serve(listener, routes, time.Second)
	return nil
}
