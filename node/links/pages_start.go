package links

import (
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

var (
	startPage = ui.NewPage(files, destinationsFile, "templates/start.html")

	firstAppForm = ui.Single("Your app",
		"Only the name is needed now. The app's checklist will say what is left.", "Continue",
		nameField, websiteField, appleField, googleField)
)

func firstLinkForm(v *ui.Visit) ui.Form {
	return ui.Single("Your first link", aboutLink, "Create the link", slugField(v), targetField)
}

// home opens an account at its first page, or at its first steps while it has no link.
func home(v *ui.Visit) error {
	started, err := links.Exist(v.DB(), v.Account.ID)
	if err != nil {
		return err
	} else if !started && v.CanEdit() {
		return v.Redirect(v.Path("start"))
	}
	return v.Redirect(v.Menu(ui.Main)[0].Path)
}

func showStart(v *ui.Visit) error {
	app, err := links.AppByIDOrOldest(v.DB(), v.Account.ID, "")
	if err != nil {
		return err
	}
	form := routedForm{Filled: firstAppForm.Fill(v, v.Path("start", "app"), nil)}
	if app != nil {
		if form, err = fillDraft(v, firstLinkDraft); err != nil {
			return err
		}
	}
	return v.Render(startPage, "Get started", struct {
		App  *links.App
		Form routedForm
	}{app, form})
}

func (s *Service) createFirstApp(v *ui.Visit) error {
	body, err := firstAppForm.Read(v, nil)
	if err == nil {
		_, err = s.commands.CreateApp(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	return v.Redirect(v.Path("start"))
}

func (s *Service) createFirstLink(v *ui.Visit) error {
	body, err := firstLinkForm(v).Read(v, nil)
	if err != nil {
		return err
	}
	link, err := s.commands.CreateLink(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Done(v.Path("links", link.Slug)+"?first=1", "Your first link is live. Scan its QR code to try it.")
}
