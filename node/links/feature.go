// Package links is what an account configures: its apps, links and templates,
// through the API and the dashboard, with the checklist that sets an app up.
package links

import (
	"slices"

	"tapline/jobs"
	"tapline/jobs/purge"
	"tapline/node/frame/auth"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/reports"
	"tapline/node/settings"
	"tapline/node/taps"
	"tapline/storage/links"
	"tapline/storage/retention"
)

// Config is the operator's part of links.
type Config struct {
	Windows      settings.Attribution // what an app has unless it chooses
	BatchRows    int
	SharesPerDay int // by one SDK key
	Offline      bool
}

// Service serves apps, links and templates.
type Service struct {
	Previews    PreviewReader
	FileChecker *FileChecker // nil when offline

	replica  *core.Replica
	hosts    *hosts.Hosts
	tables   *retention.Catalog
	issuer   *auth.Issuer
	commands *Commands
	taps     *taps.Surface
	reports  *reports.Reporter
	config   Config

	previewReads, fileChecks ui.Limit[int64] // by person
	shares                   *ratelimit.Limiter[sharer]
	share                    core.Command[sharing, string]
}

// New takes the commands ready made, since the link host needs one of them first.
func New(
	replica *core.Replica, names *hosts.Hosts, tables *retention.Catalog, issuer *auth.Issuer,
	commands *Commands, host *taps.Surface, reporter *reports.Reporter, config Config,
) *Service {
	s := &Service{
		replica: replica, hosts: names, tables: tables, issuer: issuer,
		commands: commands, taps: host, reports: reporter, config: config,
		shares:       newShareLimit(config.SharesPerDay),
		share:        core.Define(replica.Cluster, "links.share", shareLink),
		Previews:     NewPreviewReader(web.PublicDialer()),
		previewReads: ui.PerMinute[int64](previewsPerMinute), fileChecks: ui.PerMinute[int64](fileChecksPerMinute),
	}
	if !config.Offline {
		s.FileChecker = NewFileChecker(web.PublicDialer(), nil)
	}
	return s
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: slices.Concat(links.Retention, links.LogoRetention, links.QuotaRetention),
		API:    slices.Concat(s.Routes(), s.logoRoutes(), s.zipRoutes(), s.testRoutes()),
		Pages:  slices.Concat(s.linkPages(), s.listPages(), s.copyPages(), s.templatePages(), s.appPages(), s.codePages(), s.testPages()),
		Assets: files,
		Backlog: append(links.Backlog(),
			expiredDeletion.HandleAwaited(deleteSomeExpired), links.Recount.HandleLooking(s.lookAtRecount)),
		Jobs: []jobs.Job{purge.Job(s.tables, s.config.BatchRows), expiryJob(s.config.BatchRows)},
	}
}
