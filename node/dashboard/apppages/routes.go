// Package apppages is the dashboard's pages for apps, and an account's first steps.
package apppages

import (
	"embed"

	"tapline/node/dashboard/ui"
	"tapline/node/manage"
)

//go:embed templates
var files embed.FS

type pages struct {
	manage *manage.Manager
	checks ui.Limit[int64] // of association files, by person
}

// Routes returns the package's part of the dashboard.
func Routes(m *manage.Manager) []ui.Route {
	p := &pages{m, ui.PerMinute[int64](checksPerMinute)}
	const app = "/:account/apps/:app"
	var (
		start    = ui.Get("/:account/start", ui.Member, showStart)
		create   = ui.Get("/:account/new-app", ui.Member, showNew, ui.Menu{Under: "Apps"})
		setup    = ui.Get(app, ui.Viewer, onApp(p.showSetup), ui.Menu{Group: ui.AppTabs, Label: "Set-up", Order: 10})
		settings = ui.Get(app+"/settings", ui.Viewer, onApp(showSettings), ui.Menu{Group: ui.AppTabs, Label: "Settings", Order: 20})
	)
	return []ui.Route{
		ui.Get("/:account", ui.Viewer, home),
		start, start.Post("/:account/start/app", ui.Member, p.createFirstApp), start.Post("/:account/start/link", ui.Member, p.createFirstLink),
		ui.Get("/:account/apps", ui.Viewer, showList, ui.Menu{Group: ui.Main, Label: "Apps", Icon: "apps", Order: 50}),
		create, create.Post("/:account/new-app", ui.Member, ui.FillPreview(p.create)),
		setup, setup.Post(app+"/check-files", ui.Member, onApp(p.checkFiles)),
		settings, settings.Post(app+"/settings", ui.Member, ui.FillPreview(onApp(p.save))), settings.Post(app+"/delete", ui.Member, onApp(p.delete)),
	}
}
