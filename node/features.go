package node

import (
	"sync/atomic"

	"tapline/cluster"
	"tapline/jobs"
	"tapline/node/analytics"
	"tapline/node/auth"
	"tapline/node/dashboard/ui"
	"tapline/node/decide"
	"tapline/node/demo"
	"tapline/node/domains"
	"tapline/node/exportapi"
	"tapline/node/geo"
	"tapline/node/importer"
	"tapline/node/ingest"
	"tapline/node/keeper"
	"tapline/node/mail"
	"tapline/node/pixel"
	"tapline/node/privacyapi"
	"tapline/node/reports"
	"tapline/node/retentionapi"
	"tapline/node/revenue"
	"tapline/node/tap"
	"tapline/node/webhookapi"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/jobruns"
	"tapline/storage/retention"
)

// services is what one feature builds and a later one uses.
type services struct {
	Jobs    jobs.List         // each feature adds its own
	Tables  retention.Catalog // each feature declares its own
	Backlog backlog.Registry  // each feature handles its own kinds

	Taps      *tap.Surface
	Ingest    *ingest.Ingest
	Analytics *analytics.Reporter
	Reports   *reports.Reporter
	Revenue   *revenue.Service
	Windows   *retentionapi.Windows
	People    *privacyapi.People
	Webhooks  *webhookapi.Service
	Exports   *exportapi.Service
	Domains   *domains.Service
	Pixel     *pixel.Service
	Importer  *importer.Importer
	Auth      *auth.Service
	Mail      *mail.Mailer
	Dashboard *ui.Frame

	scheduler  *jobs.Scheduler
	enqueueRun decide.Command[jobruns.Request, int64]
	locator    *geo.Locator
	geoError   atomic.Pointer[error]
	upkeep     upkeep
	demoWriter *demo.Writer
	vacuum     *cluster.Vacuum
	noteVacuum decide.Command[storage.Time, struct{}]
	keeper     *keeper.Keeper // nil without a BACKUP_URL
}

// features adds each part of the product: its routes, commands, records, jobs
// and loops. A part may use what an earlier one added.
func (n *Node) features() []func() error {
	return []func() error{
		n.addWriter, n.addHealth, n.addStatus, n.addOperations, n.addAccounts, n.addJobs,
		n.addGeo, n.addLinks, n.addTaps, n.addAttribution, n.addEvents,
		n.addAnalytics, n.addRevenue, n.addRetention, n.addPrivacy, n.addBackup, n.addMetrics, n.addDemo,
		n.addWebhooks, n.addExports, n.addDomains, n.addPixel, n.addMCP, n.addImports,
		n.addDashboard, n.addPrivacyRoutes, n.checkRetention,
	}
}
