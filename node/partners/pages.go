package partners

import (
	"embed"

	"tapline/node/frame/ui"
	"tapline/storage/partners"
)

//go:embed templates static
var files embed.FS

var (
	listPage = ui.NewPage(files, "templates/partners.html")
	newForm  = ui.Single("New partner page", "Its address is shown once. Whoever has it can open the page.", "Create the page",
		ui.Field{Name: "tag", Label: "Tag", Required: true, Half: true, Hint: "Give it to each of the partner's links."},
		ui.Field{Name: "name", Label: "Title", Half: true, Hint: "The partner sees it. The default is the tag."},
		ui.Field{Name: "show_revenue", Label: "Show revenue", Kind: ui.Switch})
)

func (s *Service) settingsPages() []ui.Route {
	const root = "/:account/settings/partners"
	list := ui.Get(root, ui.Member, showList, ui.Menu{Group: ui.SettingsTabs, Label: "Partners", Order: 46})
	return []ui.Route{list, list.Post(root, ui.Owner, s.saveNew), list.Post(root+"/:partner/revoke", ui.Owner, s.remove)}
}

func listPath(v *ui.Visit) string { return v.Path("settings", "partners") }

func showList(v *ui.Visit) error {
	pages, err := partners.OfAccount(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	return v.Render(listPage, "Settings", struct {
		ui.Paged[partners.Page]
		Form *ui.Filled
	}{ui.PaginateAll(v, pages), newForm.Fill(v, listPath(v), nil)})
}

func (s *Service) saveNew(v *ui.Visit) error {
	body, err := newForm.Read(v, nil)
	if err != nil {
		return err
	}
	page, err := s.create(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Reveal(listPath(v), "This is the page's address, shown only now. Send it to your partner.", page.URL)
}

func (s *Service) remove(v *ui.Visit) error {
	if _, err := s.revoke(v.Context(), v.Change(v.Param("partner"), nil)); err != nil {
		return err
	}
	return v.Done(listPath(v), "The page is revoked.")
}
