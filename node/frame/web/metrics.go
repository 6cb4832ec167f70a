package web

import (
	"maps"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// RequestMetrics counts and times answers. Every tap passes through it, so a known
// series is found with no lock and no allocation.
type RequestMetrics struct {
	answered *prometheus.CounterVec
	took     *prometheus.HistogramVec

	adding sync.Mutex
	known  atomic.Pointer[map[outcome]series]
}

type outcome struct {
	route  string
	status int
}

type series struct {
	answered prometheus.Counter
	took     prometheus.Observer
}

// NewRequestMetrics registers the request metrics.
func NewRequestMetrics(registry prometheus.Registerer) *RequestMetrics {
	r := &RequestMetrics{
		answered: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "tapline_requests_total", Help: "Requests answered, by route pattern and status.",
		}, []string{"route", "status"}),
		took: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: "tapline_request_duration_seconds", Help: "Time to answer, by route pattern.",
			Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10},
		}, []string{"route"}),
	}
	r.known.Store(&map[outcome]series{})
	return r
}

// Observe records one answer.
func (r *RequestMetrics) Observe(route string, status int, took time.Duration) {
	s, ok := (*r.known.Load())[outcome{route, status}]
	if !ok {
		s = r.add(outcome{route, status})
	}
	s.answered.Inc()
	s.took.Observe(took.Seconds())
}

func (r *RequestMetrics) add(o outcome) series {
	r.adding.Lock()
	defer r.adding.Unlock()
	known := maps.Clone(*r.known.Load())
	known[o] = series{r.answered.WithLabelValues(o.route, strconv.Itoa(o.status)), r.took.WithLabelValues(o.route)}
	r.known.Store(&known)
	return known[o]
}
