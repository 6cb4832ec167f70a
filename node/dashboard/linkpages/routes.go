// Package linkpages is the dashboard's pages for links and their templates.
package linkpages

import (
	"embed"
	"net/http"

	"tapline/node/dashboard/ui"
	"tapline/node/manage"
	"tapline/node/tap"
)

//go:embed templates
var files embed.FS

type pages struct {
	manage *manage.Manager
	taps   *tap.Surface
}

// Routes returns the package's part of the dashboard.
func Routes(m *manage.Manager, taps *tap.Surface) []ui.Route {
	p := &pages{m, taps}
	const link = "/:account/links/:slug"
	tab := func(label string, order int) ui.Menu { return ui.Menu{Group: ui.LinkTabs, Label: label, Order: order} }
	under := ui.Menu{Under: "Links"}
	var (
		list        = ui.Get("/:account/links", ui.Viewer, showList, ui.Menu{Group: ui.Main, Label: "Links", Icon: "links", Order: 20})
		create      = ui.Get("/:account/new-link", ui.Member, showNew, under)
		details     = ui.Get(link, ui.Viewer, onLink(p.showDetails), tab("Details", 10))
		settings    = ui.Get(link+"/settings", ui.Viewer, onLink(showSettings), tab("Settings", 30))
		rules       = ui.Get(link+"/rules", ui.Viewer, onLink(showRules), tab("Rules", 40))
		rule        = ui.Get(link+"/rules/:rule", ui.Member, onLink(showRule), tab("", 0))
		templates   = ui.Get("/:account/templates", ui.Viewer, showTemplates, ui.Menu{Group: ui.Main, Label: "Templates", Icon: "template", Order: 45})
		newTemplate = ui.Get("/:account/new-template", ui.Member, showNewTemplate, ui.Menu{Under: "Templates"})
		template    = ui.Get("/:account/templates/:template", ui.Viewer, showTemplate)
	)
	return []ui.Route{
		list, list.Post("/:account/delete-expired-links", ui.Member, p.deleteExpired),
		{Method: http.MethodDelete, Path: "/api/admin/temp-links/expired", Role: ui.Member, Handle: p.deleteExpiredAPI},
		create, create.Post("/:account/new-link", ui.Member, ui.FillPreview(p.create)),
		details, ui.Get(link+"/qr.svg", ui.Viewer, onLink(drawSVG)), ui.Get(link+"/qr.png", ui.Viewer, onLink(drawPNG)),
		ui.Get(link+"/figures", ui.Viewer, onLink(showFigures), tab("Figures", 20)),
		details.Post(link+"/state", ui.Member, onLink(p.changeState)),
		settings, settings.Post(link+"/settings", ui.Member, ui.FillPreview(onLink(p.save))),
		rules, rules.Post(link+"/rules", ui.Member, onLink(p.arrangeRules)),
		rule, rule.Post(link+"/rules/:rule", ui.Member, onLink(p.saveRule)),
		ui.Get(link+"/try", ui.Viewer, onLink(p.try), tab("Try this link as…", 50)),

		templates, newTemplate, newTemplate.Post("/:account/new-template", ui.Member, ui.FillPreview(p.createTemplate)),
		template, template.Post("/:account/templates/:template", ui.Member, ui.FillPreview(p.saveTemplate)),
		template.Post("/:account/templates/:template/delete", ui.Member, p.deleteTemplate),
	}
}
