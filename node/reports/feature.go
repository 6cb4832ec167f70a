// Package reports works out an account's figures, for the dashboard, the
// analytics route, MCP and exports, and builds the rollups that they come from.
package reports

import (
	"tapline/jobs"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/memo"
	"tapline/node/frame/turns"
	"tapline/node/privacy"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// Reporter reads this replica.
type Reporter struct {
	Analytics *Analytics

	db        *storage.DB
	now       func() storage.Time
	windows   settings.Attribution
	people    *privacy.People
	geoCredit func() string
	turns     *turns.Queue
	visitors  *memo.Cache[visitorsKey, Visitors]
	counting  chan struct{} // held for a slow count of visitors
}

// New takes what gives the credit that a page showing places must carry.
func New(
	db *storage.DB, now func() storage.Time, windows settings.Attribution, policy retention.Policy,
	people *privacy.People, geoCredit func() string,
) *Reporter {
	queue := turns.New(db, core.Cores)
	return &Reporter{
		Analytics: &Analytics{ReengagementHours: windows.ReengagementHours, turns: queue, policy: policy, now: now},
		db:        db,
		now:       now,
		windows:   windows,
		people:    people,
		geoCredit: geoCredit,
		turns:     queue,
		visitors:  memo.New[visitorsKey, Visitors](1 << 20),
		counting:  make(chan struct{}, 1),
	}
}

// Parts implements feature.Feature.
func (r *Reporter) Parts() feature.Parts {
	return feature.Parts{
		Tables:  reports.Retention,
		API:     r.Routes(),
		Pages:   (&pages{r}).routes(),
		Assets:  files,
		Backlog: reports.Backlog(),
		Jobs:    []jobs.Job{rollupJob(r.windows.ReengagementHours)},
	}
}
