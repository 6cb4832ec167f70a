package jobs

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/storage"
	"tapline/storage/jobruns"
)

// The label is "name", because Prometheus keeps "job" for its scrape targets.
var (
	lastSuccess = prometheus.NewDesc("tapline_job_last_success_timestamp_seconds",
		"When the job last ended without failing, or 0.", []string{"name", "trigger"}, nil)
	lastFailed   = prometheus.NewDesc("tapline_job_failed", "1 if the job's last run failed.", []string{"name"}, nil)
	lastDuration = prometheus.NewDesc("tapline_job_duration_seconds", "How long the job's last run took.", []string{"name"}, nil)
	lastCounts   = prometheus.NewDesc("tapline_job_items", "The counts of the job's last run.", []string{"name", "count"}, nil)
	oldestOpen   = prometheus.NewDesc("tapline_job_oldest_open_run_seconds", "The age of the oldest unfinished run, or 0.", nil, nil)
)

// Describe implements prometheus.Collector.
func (*Scheduler) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{lastSuccess, lastFailed, lastDuration, lastCounts, oldestOpen} {
		out <- desc
	}
}

// Collect implements prometheus.Collector. It reads replicated state, so every
// node reports the same, and a failover resets nothing.
func (s *Scheduler) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	// A replica with no tables yet reports nothing, and spoils no other metric.
	q := s.DB.Reader(context.Background())
	outcomes, _ := jobruns.Outcomes(q)
	for _, outcome := range outcomes {
		for _, job := range s.Jobs.Of(outcome.Name) {
			failed := 0.0
			if outcome.Failed {
				failed = 1
			}
			gauge(lastFailed, failed, job.Name)
			gauge(lastSuccess, float64(outcome.SucceededAt)/1000, job.Name, job.Trigger)
			gauge(lastDuration, float64(outcome.DurationMS)/1000, job.Name)
			for name, n := range outcome.Counts {
				gauge(lastCounts, float64(n), job.Name, name)
			}
		}
	}
	if open, err := jobruns.Open(q); err == nil {
		var age time.Duration
		if len(open) > 0 {
			age = storage.At(s.Clock()).Sub(open[0].Slot)
		}
		gauge(oldestOpen, age.Seconds())
	}
}
