package links

import (
	"embed"
	"net/http"

	"tapline/node/frame/ui"
	"tapline/node/reports"
)

//go:embed templates static
var files embed.FS

func (s *Service) listPages() []ui.Route {
	menu := ui.Menu{Group: ui.Main, Label: "Links", Icon: "links", Order: 20, Scoped: true, Owns: []string{"tag", "campaign"}}
	list := ui.Get("/:account/links", ui.Viewer, reports.Scoping{}.Handler(s.showLinkList), menu)
	edit := ui.Get("/:account/edit-links", ui.Member, s.showEditLinks, ui.Menu{Under: "Links"})
	return []ui.Route{
		list,
		list.Post("/:account/selected-links", ui.Member, s.actOnSelected),
		list.Post("/:account/delete-expired-links", ui.Member, s.deleteExpired),
		{Method: http.MethodDelete, Path: "/api/admin/temp-links/expired", Role: ui.Member, Handle: s.deleteExpiredAPI},
		edit,
		edit.Post("/:account/edit-links", ui.Member, s.saveEditLinks),
	}
}

func (s *Service) linkPages() []ui.Route {
	const link = "/:account/links/:slug"
	tab := func(label string, order int) ui.Menu { return ui.Menu{Group: ui.LinkTabs, Label: label, Order: order} }
	var (
		create   = ui.Get("/:account/new-link", ui.Member, showNewLink, ui.Menu{Under: "Links"})
		details  = ui.Get(link, ui.Viewer, onLinkPage(s.showDetails), tab("Details", 10))
		settings = ui.Get(link+"/settings", ui.Viewer, onLinkPage(showLinkSettings), tab("Settings", 30))
		rules    = ui.Get(link+"/rules", ui.Viewer, onLinkPage(showRules), tab("Rules", 40))
		rule     = ui.Get(link+"/rules/:rule", ui.Member, onLinkPage(showRule), tab("", 0))
	)
	return []ui.Route{
		create,
		create.Post("/:account/new-link", ui.Member, s.fillPreview(s.saveNewLink)),
		refreshRoute("/:account/new-link", newLinkDraft),
		details,
		ui.Get(link+"/figures", ui.Viewer, onLinkPage(s.showFigures), ui.Menu{Group: ui.LinkTabs, Label: "Figures", Order: 20, Scoped: true}),
		details.Post(link+"/state", ui.Member, onLinkPage(s.changeState)),
		settings,
		settings.Post(link+"/settings", ui.Member, s.fillPreview(onLinkPage(s.saveLinkSettings))),
		refreshRoute(link+"/settings", ofLink(settingsDraft)),
		rules,
		rules.Post(link+"/rules", ui.Member, onLinkPage(s.arrangeRules)),
		rule,
		rule.Post(link+"/rules/:rule", ui.Member, onLinkPage(s.saveRule)),
		refreshRoute(link+"/rules/:rule", ofLink(ruleDraft)),
		ui.Get(link+"/try", ui.Viewer, onLinkPage(s.tryLink), tab("Try this link as…", 50)),
	}
}

func (s *Service) templatePages() []ui.Route {
	menu := ui.Menu{Group: ui.Main, Label: "Templates", Icon: "template", Order: 45}
	create := ui.Get("/:account/new-template", ui.Member, showNewTemplate, ui.Menu{Under: "Templates"})
	settings := ui.Get("/:account/templates/:template", ui.Viewer, showTemplateSettings)
	return []ui.Route{
		ui.Get("/:account/templates", ui.Viewer, showTemplates, menu),
		create,
		create.Post("/:account/new-template", ui.Member, s.fillPreview(s.saveNewTemplate)),
		refreshRoute("/:account/new-template", newTemplateDraft),
		refreshRoute("/:account/templates/:template", storedTemplateDraft),
		settings,
		settings.Post("/:account/templates/:template", ui.Member, s.fillPreview(s.saveTemplate)),
		settings.Post("/:account/templates/:template/delete", ui.Member, s.removeTemplate),
	}
}

func (s *Service) appPages() []ui.Route {
	const app = "/:account/apps/:app"
	tab := func(label string, order int) ui.Menu { return ui.Menu{Group: ui.AppTabs, Label: label, Order: order} }
	var (
		start    = ui.Get("/:account/start", ui.Member, showStart)
		create   = ui.Get("/:account/new-app", ui.Member, s.showNewApp, ui.Menu{Under: "Apps"})
		setup    = ui.Get(app, ui.Viewer, onAppPage(s.showSetup), tab("Set-up", 10))
		settings = ui.Get(app+"/settings", ui.Viewer, onAppPage(s.showAppSettings), tab("Settings", 20))
	)
	return []ui.Route{
		ui.Get("/:account", ui.Viewer, home),
		start,
		start.Post("/:account/start/app", ui.Member, s.createFirstApp),
		start.Post("/:account/start/link", ui.Member, s.createFirstLink),
		refreshRoute("/:account/start/link", firstLinkDraft),
		ui.Get("/:account/apps", ui.Viewer, showApps, ui.Menu{Group: ui.Main, Label: "Apps", Icon: "apps", Order: 50}),
		create,
		create.Post("/:account/new-app", ui.Member, s.fillPreview(s.saveNewApp)),
		setup,
		setup.Post(app+"/check-files", ui.Member, onAppPage(s.checkFiles)),
		settings,
		settings.Post(app+"/settings", ui.Member, s.fillPreview(onAppPage(s.saveAppSettings))),
		settings.Post(app+"/delete", ui.Member, onAppPage(s.removeApp)),
	}
}
