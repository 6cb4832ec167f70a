// Package costs takes what an account paid for its ads, from the networks' exports, the API or a form,
// and matches their campaigns with those of the reports.
package costs

import (
	"golang.org/x/sync/semaphore"

	"tapline/jobs"
	"tapline/node/frame/admin"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/storage/backlog"
	"tapline/storage/costs"
)

// Service can be called on any node.
type Service struct {
	replica *core.Replica
	apply   core.Command[plannedChange, applied]
	setMap  core.Command[change.Change, costs.Mapping]
	unmap   core.Command[change.Change, struct{}]
	rematch core.Command[matches, struct{}]

	importing *semaphore.Weighted // one file at a time
}

// New defines the commands.
func New(replica *core.Replica) *Service {
	return &Service{
		replica: replica,
		apply:   core.Define(replica.Cluster, "costs.apply", apply),
		setMap:  core.Define(replica.Cluster, "costs.map", setMapping),
		unmap:   core.Define(replica.Cluster, "costs.unmap", unmap),
		rematch: core.Define(replica.Cluster, "costs.rematch", saveMatches),

		importing: semaphore.NewWeighted(1),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: costs.Retention, API: s.routes(), Pages: s.pages(), Assets: files,
		Admin: []admin.Handler{ImportOp.Handle(s.importForOperator)}, Backlog: []backlog.Handler{costs.RateWanting()},
		Jobs: []jobs.Job{{
			Name: "match-costs", Trigger: jobs.Hourly, Run: matchAll,
			About: "Matches costs with campaigns that reports know by an id, or by another spelling",
		}},
	}
}
