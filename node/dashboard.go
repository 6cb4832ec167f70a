package node

import (
	"slices"

	"tapline/jobs/closure"
	"tapline/node/auth"
	"tapline/node/dashboard/apppages"
	"tapline/node/dashboard/domainpages"
	"tapline/node/dashboard/entry"
	"tapline/node/dashboard/importpages"
	"tapline/node/dashboard/linkpages"
	"tapline/node/dashboard/outpages"
	"tapline/node/dashboard/pixelpages"
	"tapline/node/dashboard/revenuepages"
	"tapline/node/dashboard/settingspages"
	"tapline/node/dashboard/ui"
	"tapline/node/mail"
	"tapline/storage/closures"
	"tapline/storage/logins"
	"tapline/storage/people"
)

func (n *Node) addDashboard() error {
	n.Tables.Declare(slices.Concat(people.Retention, logins.Retention, closures.Retention)...)
	n.Jobs.Add(closure.Job(&n.Tables, n.Settings.Retention.RetentionBatchRows))
	n.Mail = mail.New(n.Settings.Dashboard, n.Log)
	n.background(n.Mail.Run)
	n.Auth = auth.New(n.Core, n.Manage, &n.Tables)
	n.Dashboard = ui.New(n.Core, n.Auth, n.router)
	n.Dashboard.Add(slices.Concat(
		entry.Routes(n.Core, n.Auth, n.Mail),
		linkpages.Routes(n.Manage, n.Taps),
		apppages.Routes(n.Manage),
		importpages.Routes(n.Importer),
		outpages.Routes(n.Webhooks, n.Exports),
		revenuepages.Routes(n.Revenue),
		domainpages.Routes(n.Domains),
		pixelpages.Routes(n.Pixel),
		settingspages.Routes(n.Core, n.Manage, n.Auth, n.Mail, n.Windows),
	)...)
	return n.addReports()
}
