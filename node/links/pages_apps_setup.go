package links

import (
	"cmp"

	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const fileChecksPerMinute = 10

var setupPage = ui.NewPage(files, "templates/app-heading.html", "templates/app-setup.html")

func (s *Service) showSetup(v *ui.Visit, app links.App) error {
	return s.renderSetup(v, app, filesToCheck(s.hosts, v.Account, app))
}

func (s *Service) checkFiles(v *ui.Visit, app links.App) error {
	if err := s.fileChecks.Take(v, v.Person.ID); err != nil {
		return err
	}
	served := filesToCheck(s.hosts, v.Account, app)
	if checker := s.FileChecker; checker != nil {
		checker.Check(v.Context(), served)
	}
	return s.renderSetup(v, app, served)
}

func (s *Service) renderSetup(v *ui.Visit, app links.App, served []CheckedFile) error {
	progress, err := links.ProgressOfApp(v.DB(), app)
	if err != nil {
		return err
	}
	listing, err := ReadAssociationFiles(v.DB(), s.hosts, v.Account)
	if err != nil {
		return err
	}
	keys, err := accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.SDKKey)
	if err != nil {
		return err
	}
	body := struct {
		Steps          []SetupStep
		Done, Required int
		Key            string
		CanCheck       bool // the files
		Files          []CheckedFile
		Snippets
	}{Steps: SetupSteps(app, progress, listing), Files: served, CanCheck: s.FileChecker != nil}
	for _, step := range body.Steps {
		if step.Optional {
			continue
		}
		if body.Required++; step.Done {
			body.Done++
		}
	}
	if len(keys) > 0 && v.CanEdit() {
		body.Key = s.issuer.Reveal(keys[0])
	}
	body.Snippets = SnippetsFor(s.hosts, v.Account, cmp.Or(body.Key, "dtg_pub_…"))
	return v.Render(setupPage, app.Name, appTab{app, body})
}
