package operator

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/storage"
)

// A backup this old is a problem even if nothing has failed.
const worryingAge = time.Minute

// BackupStatus is the backup as one node knows it.
type BackupStatus struct {
	HolderID string       `json:"holder_id"`
	Index    uint64       `json:"applied_index"` // the bucket holds this log index,
	AsOf     storage.Time `json:"as_of"`         // which is everything up to this time
	// Age counts from this node's start until it has heard of an upload.
	Age   float64 `json:"age_seconds"`
	Error string  `json:"error,omitempty"`
}

// Status asks the holder.
func (k *Backup) Status(ctx context.Context) BackupStatus {
	var status BackupStatus
	var heard answer
	if status.HolderID, _ = k.holder(ctx); status.HolderID != "" {
		status.Error = fmt.Sprintf("its holder %s does not answer", status.HolderID)
		for _, member := range k.replica.Cluster.Members() {
			if member.ID != status.HolderID {
				continue
			}
			if a, ok := k.askMember(ctx, member); ok {
				heard, status.Error = a, a.Progress.Error
			}
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if heard.Progress.AsOf > k.best.AsOf || heard.Progress.Index > k.best.Index { // an earlier holder's clock may have been ahead
		k.best = heard.Progress
	}
	status.Index, status.AsOf = k.best.Index, k.best.AsOf
	age := time.Since(k.started)
	if status.AsOf != 0 {
		age = max(0, k.replica.Now().Sub(status.AsOf))
	}
	if status.Age = age.Seconds(); status.Error == "" && age > worryingAge {
		status.Error = "no upload has finished for " + age.Round(time.Second).String()
	}
	return status
}

// String is the line of `tapline status`.
func (s BackupStatus) String() string {
	switch {
	case s.HolderID == "":
		return "no holder yet"
	case s.AsOf == 0:
		return fmt.Sprintf("held by %s, with no upload yet", s.HolderID)
	}
	return fmt.Sprintf("held by %s, at index %d, %.1f s old", s.HolderID, s.Index, s.Age)
}

var (
	ageMetric     = prometheus.NewDesc("tapline_backup_age_seconds", "How long ago the bucket was last known to hold everything.", nil, nil)
	failingMetric = prometheus.NewDesc("tapline_backup_failing", "1 while status shows a problem with the backup.", nil, nil)
	holderMetric  = prometheus.NewDesc("tapline_backup_holder", "1 on the node that makes the backup.", nil, nil)
)

// Describe implements prometheus.Collector.
func (*Backup) Describe(to chan<- *prometheus.Desc) {
	to <- ageMetric
	to <- failingMetric
	to <- holderMetric
}

// Collect implements prometheus.Collector.
func (k *Backup) Collect(to chan<- prometheus.Metric) {
	status := k.Status(context.Background())
	number := map[bool]float64{true: 1}
	to <- prometheus.MustNewConstMetric(ageMetric, prometheus.GaugeValue, status.Age)
	to <- prometheus.MustNewConstMetric(failingMetric, prometheus.GaugeValue, number[status.Error != ""])
	to <- prometheus.MustNewConstMetric(holderMetric, prometheus.GaugeValue, number[status.HolderID == k.replica.Cluster.NodeID()])
}
