package reports

import (
	"embed"

	"tapline/node/frame/ui"
)

//go:embed templates static
var files embed.FS

type pages struct{ *Reporter }

func newPage(name string) ui.Page {
	return ui.NewPage(files, "templates/shared.html", "templates/"+name+".html")
}

func (p *pages) routes() []ui.Route {
	main := func(label, icon string, order int) ui.Menu {
		return ui.Menu{Group: ui.Main, Label: label, Icon: icon, Order: order}
	}
	const overview = "/:account/overview"
	var (
		install  = ui.Get("/:account/installs/:install", ui.Viewer, onInstall(p.showInstall))
		customer = ui.Get("/:account/customers/:customer", ui.Member, p.onCustomer(p.showCustomer))
	)
	return []ui.Route{
		ui.Get(overview, ui.Viewer, Scoping{Compares: true}.Handler(p.showOverview), scoped(main("Overview", "overview", 10))),
		ui.Get(overview+"/breakdown", ui.Viewer, Scoping{ComparesIfAsked: true}.Handler(p.showBreakdown)),
		ui.Get(overview+"/breakdown.csv", ui.Viewer, Scoping{ComparesIfAsked: true}.Handler(p.downloadBreakdown)),
		ui.Get(overview+"/devices", ui.Viewer, ofInstalls("Devices", p.showDevices)),
		ui.Get(overview+"/quality", ui.Viewer, ofInstalls("Match quality", p.showQuality)),
		ui.Get(overview+"/cohorts", ui.Viewer, Scoping{Interval: cohortInterval}.Handler(p.showCohorts)),

		ui.Get("/:account/campaigns", ui.Viewer, Scoping{Interval: cohortInterval}.Handler(p.showCampaigns),
			scoped(main("Campaigns", "campaigns", 15))),
		ui.Get("/:account/campaigns/table.csv", ui.Viewer, Scoping{Interval: cohortInterval}.Handler(p.downloadCampaigns)),

		ui.Get("/:account/installs", ui.Viewer, Scoping{}.Handler(p.showInstalls), scoped(main("Installs", "installs", 30))),
		install, install.Post(install.Path+"/export", ui.Member, onInstall(p.downloadDevice)),
		install.Post(install.Path+"/erase", ui.Owner, onInstall(p.eraseDevice)),

		ui.Get("/:account/customers", ui.Member, p.showCustomers, main("Customers", "customers", 40)),
		customer, customer.Post(customer.Path+"/export", ui.Member, p.onCustomer(p.downloadCustomer)),
		customer.Post(customer.Path+"/erase", ui.Owner, p.onCustomer(p.eraseCustomer)),
	}
}

func scoped(menu ui.Menu) ui.Menu {
	menu.Scoped = true
	return menu
}

// renderer returns v.Render, or what answers the script that refreshes a page's
// template "live". Call it before making any link from the query.
func renderer(v *ui.Visit) func(page ui.Page, title string, data any) error {
	query := v.URL.Query()
	if query.Get("part") != "live" {
		return v.Render
	}
	query.Del("part")
	v.URL.RawQuery, v.Quiet = query.Encode(), true
	return func(page ui.Page, _ string, data any) error { return v.RenderPart(page, "live", data) }
}
