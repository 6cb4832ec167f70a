package apppages

import (
	"cmp"

	"tapline/node/checklist"
	"tapline/node/checklist/filecheck"
	"tapline/node/dashboard/ui"
	"tapline/storage/accounts"
	"tapline/storage/apps"
)

const checksPerMinute = 10

var setupPage = ui.NewPage(files, "templates/heading.html", "templates/setup.html")

func (p *pages) showSetup(v *ui.Visit, app apps.App) error {
	return p.renderSetup(v, app, filecheck.Files(v.Frame.Hosts, v.Account, app))
}

func (p *pages) checkFiles(v *ui.Visit, app apps.App) error {
	if err := p.checks.Take(v, v.Person.ID); err != nil {
		return err
	}
	served := filecheck.Files(v.Frame.Hosts, v.Account, app)
	if checker := v.Frame.FileChecker; checker != nil {
		checker.Check(v.Context(), served)
	}
	return p.renderSetup(v, app, served)
}

func (p *pages) renderSetup(v *ui.Visit, app apps.App, served []filecheck.File) error {
	progress, err := apps.ProgressOf(v.DB(), app)
	if err != nil {
		return err
	}
	listing, err := checklist.ReadFiles(v.DB(), v.Frame.Hosts, v.Account)
	if err != nil {
		return err
	}
	keys, err := accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.SDKKey)
	if err != nil {
		return err
	}
	body := struct {
		Steps          []checklist.Step
		Done, Required int
		Key            string
		Files          []filecheck.File
		checklist.Snippets
	}{Steps: checklist.Steps(app, progress, listing), Files: served}
	for _, step := range body.Steps {
		if step.Optional {
			continue
		}
		if body.Required++; step.Done {
			body.Done++
		}
	}
	if len(keys) > 0 && v.CanEdit() {
		body.Key = p.manage.Reveal(keys[0])
	}
	body.Snippets = checklist.SnippetsFor(v.Frame.Hosts, v.Account, cmp.Or(body.Key, "dtg_pub_…"))
	return v.Render(setupPage, app.Name, tab{app, body})
}
