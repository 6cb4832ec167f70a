package operator

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
)

var (
	ageMetric = prometheus.NewDesc("tapline_backup_age_seconds",
		"How long ago the bucket was last known to hold everything.", nil, nil)
	failingMetric = prometheus.NewDesc("tapline_backup_failing",
		"1 while status shows a problem with the backup.", nil, nil)
	holderMetric = prometheus.NewDesc("tapline_backup_holder",
		"1 on the node that makes the backup.", nil, nil)
)

// Describe implements prometheus.Collector.
func (*Backup) Describe(to chan<- *prometheus.Desc) {
	to <- ageMetric
	to <- failingMetric
	to <- holderMetric
}

// Collect implements prometheus.Collector.
func (b *Backup) Collect(to chan<- prometheus.Metric) {
	status := b.status(context.Background())
	to <- prometheus.MustNewConstMetric(ageMetric, prometheus.GaugeValue, status.Age)
	to <- prometheus.MustNewConstMetric(failingMetric, prometheus.GaugeValue, oneIf(status.Error != ""))
	to <- prometheus.MustNewConstMetric(holderMetric, prometheus.GaugeValue, oneIf(status.HolderID == b.replica.Cluster.NodeID()))
}
