package links

import (
	"embed"
	"net/http"

	"tapline/node/frame/ui"
)

//go:embed templates
var files embed.FS

type pages struct{ *Service }

func (p *pages) routes() []ui.Route {
	const link = "/:account/links/:slug"
	tab := func(label string, order int) ui.Menu { return ui.Menu{Group: ui.LinkTabs, Label: label, Order: order} }
	under := ui.Menu{Under: "Links"}
	var (
		list        = ui.Get("/:account/links", ui.Viewer, p.showList, ui.Menu{Group: ui.Main, Label: "Links", Icon: "links", Order: 20})
		create      = ui.Get("/:account/new-link", ui.Member, showNew, under)
		details     = ui.Get(link, ui.Viewer, onLinkPage(p.showDetails), tab("Details", 10))
		settings    = ui.Get(link+"/settings", ui.Viewer, onLinkPage(showSettings), tab("Settings", 30))
		rules       = ui.Get(link+"/rules", ui.Viewer, onLinkPage(showRules), tab("Rules", 40))
		rule        = ui.Get(link+"/rules/:rule", ui.Member, onLinkPage(showRule), tab("", 0))
		templates   = ui.Get("/:account/templates", ui.Viewer, showTemplates, ui.Menu{Group: ui.Main, Label: "Templates", Icon: "template", Order: 45})
		newTemplate = ui.Get("/:account/new-template", ui.Member, showNewTemplate, ui.Menu{Under: "Templates"})
		template    = ui.Get("/:account/templates/:template", ui.Viewer, showTemplatePage)
	)
	return []ui.Route{
		list, list.Post("/:account/delete-expired-links", ui.Member, p.deleteExpired),
		{Method: http.MethodDelete, Path: "/api/admin/temp-links/expired", Role: ui.Member, Handle: p.deleteExpiredAPI},
		create, create.Post("/:account/new-link", ui.Member, p.fillPreview(p.create)),
		details, ui.Get(link+"/qr.svg", ui.Viewer, onLinkPage(drawSVG)), ui.Get(link+"/qr.png", ui.Viewer, onLinkPage(drawPNG)),
		ui.Get(link+"/figures", ui.Viewer, onLinkPage(p.showFigures), tab("Figures", 20)),
		details.Post(link+"/state", ui.Member, onLinkPage(p.changeState)),
		settings, settings.Post(link+"/settings", ui.Member, p.fillPreview(onLinkPage(p.save))),
		rules, rules.Post(link+"/rules", ui.Member, onLinkPage(p.arrangeRules)),
		rule, rule.Post(link+"/rules/:rule", ui.Member, onLinkPage(p.saveRule)),
		ui.Get(link+"/try", ui.Viewer, onLinkPage(p.try), tab("Try this link as…", 50)),

		templates, newTemplate, newTemplate.Post("/:account/new-template", ui.Member, p.fillPreview(p.createTemplate)),
		template, template.Post("/:account/templates/:template", ui.Member, p.fillPreview(p.saveTemplate)),
		template.Post("/:account/templates/:template/delete", ui.Member, p.deleteTemplate),
	}
}
