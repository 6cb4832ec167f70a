// Package outpages is the dashboard's pages for data that leaves: webhooks and CSV exports.
package outpages

import (
	"embed"
	"net/http"

	"tapline/node/dashboard/ui"
	"tapline/node/exportapi"
	"tapline/node/webhookapi"
)

//go:embed templates
var files embed.FS

type pages struct {
	webhooks *webhookapi.Service
	exports  *exportapi.Service
}

// Routes returns the package's part of the dashboard.
func Routes(webhooks *webhookapi.Service, exports *exportapi.Service) []ui.Route {
	p := &pages{webhooks, exports}
	const hooks, hook, jobs = "/:account/settings/webhooks", "/:account/settings/webhooks/:webhook", "/:account/settings/exports"
	var (
		list     = ui.Get(hooks, ui.Viewer, showWebhooks, ui.Menu{Group: ui.SettingsTabs, Label: "Webhooks", Order: 34})
		one      = ui.Get(hook, ui.Member, p.showWebhook)
		exported = ui.Get(jobs, ui.Member, p.showExports, ui.Menu{Group: ui.SettingsTabs, Label: "Exports", Order: 36})
	)
	return []ui.Route{
		list, list.Post(hooks, ui.Member, p.create),
		ui.Get("/:account/apps/:app/webhooks", ui.Viewer, showAppWebhooks, ui.Menu{Group: ui.AppTabs, Label: "Webhooks", Order: 30}),
		one, one.Post(hook, ui.Member, p.save), one.Post(hook+"/test", ui.Member, p.test),
		one.Post(hook+"/secret", ui.Member, p.rotate), one.Post(hook+"/delete", ui.Member, p.delete),
		one.Post(hook+"/deliveries/:delivery/resend", ui.Member, p.resend),
		exported, exported.Post(jobs, ui.Member, p.export), exported.Post(jobs+"/:export/delete", ui.Member, p.discard),
		exported.Post("/:account/settings/export-rows", ui.Member, p.exportRows),
		{Method: http.MethodGet, Path: "/api/admin/export.csv", Role: ui.Member, Handle: p.exportAPI},
	}
}
