package links

import (
	"cmp"

	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const checksPerMinute = 10

var setupPage = ui.NewPage(files, "templates/app-heading.html", "templates/app-setup.html")

func (p *appPages) showSetup(v *ui.Visit, app links.App) error {
	return p.renderSetup(v, app, filesToCheck(p.hosts, v.Account, app))
}

func (p *appPages) checkFiles(v *ui.Visit, app links.App) error {
	if err := p.checks.Take(v, v.Person.ID); err != nil {
		return err
	}
	served := filesToCheck(p.hosts, v.Account, app)
	if checker := p.FileChecker; checker != nil {
		checker.Check(v.Context(), served)
	}
	return p.renderSetup(v, app, served)
}

func (p *appPages) renderSetup(v *ui.Visit, app links.App, served []CheckedFile) error {
	progress, err := links.ProgressOfApp(v.DB(), app)
	if err != nil {
		return err
	}
	listing, err := ReadFiles(v.DB(), p.hosts, v.Account)
	if err != nil {
		return err
	}
	keys, err := accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.SDKKey)
	if err != nil {
		return err
	}
	body := struct {
		Steps          []Step
		Done, Required int
		Key            string
		CanCheck       bool // the files
		Files          []CheckedFile
		Snippets
	}{Steps: Steps(app, progress, listing), Files: served, CanCheck: p.FileChecker != nil}
	for _, step := range body.Steps {
		if step.Optional {
			continue
		}
		if body.Required++; step.Done {
			body.Done++
		}
	}
	if len(keys) > 0 && v.CanEdit() {
		body.Key = p.issuer.Reveal(keys[0])
	}
	body.Snippets = SnippetsFor(p.hosts, v.Account, cmp.Or(body.Key, "dtg_pub_…"))
	return v.Render(setupPage, app.Name, appTab{app, body})
}
