package links

import "tapline/node/frame/ui"

type appPages struct{ *Service }

func (p *appPages) routes() []ui.Route {
	const app = "/:account/apps/:app"
	var (
		start    = ui.Get("/:account/start", ui.Member, showStart)
		create   = ui.Get("/:account/new-app", ui.Member, p.showNewApp, ui.Menu{Under: "Apps"})
		setup    = ui.Get(app, ui.Viewer, onApp(p.showSetup), ui.Menu{Group: ui.AppTabs, Label: "Set-up", Order: 10})
		settings = ui.Get(app+"/settings", ui.Viewer, onApp(p.showAppSettings), ui.Menu{Group: ui.AppTabs, Label: "Settings", Order: 20})
	)
	return []ui.Route{
		ui.Get("/:account", ui.Viewer, home),
		start, start.Post("/:account/start/app", ui.Member, p.createFirstApp), start.Post("/:account/start/link", ui.Member, p.createFirstLink),
		ui.Get("/:account/apps", ui.Viewer, showApps, ui.Menu{Group: ui.Main, Label: "Apps", Icon: "apps", Order: 50}),
		create, create.Post("/:account/new-app", ui.Member, p.fillPreview(p.create)),
		setup, setup.Post(app+"/check-files", ui.Member, onApp(p.checkFiles)),
		settings, settings.Post(app+"/settings", ui.Member, p.fillPreview(onApp(p.save))), settings.Post(app+"/delete", ui.Member, onApp(p.delete)),
	}
}
