package pixel

import (
	"embed"

	"tapline/node/frame/ui"
	"tapline/storage/accounts"
)

//go:embed templates
var files embed.FS

var (
	listPage = ui.NewPage(files, "templates/sitekeys.html")

	keyFields = []ui.Field{
		{Name: "name", Label: "Name", Half: true, Placeholder: "Shop"},
		{Name: "origins", Label: "Origins", Kind: ui.Lines, Required: true, Placeholder: "https://www.example.com",
			Hint: "One on each line. Only pages there can report with the key."},
	}
	newForm  = ui.Single("New site key", "Give each website its own.", "Create the key", keyFields...)
	editForm = ui.Single("Site key", "A change applies at once, and the key stays the same.", "Save", keyFields...)
)

type siteKey struct {
	accounts.SiteKey
	Snippet string
}

func (s *Service) pages() []ui.Route {
	const root = "/:account/settings/site-keys"
	list := ui.Get(root, ui.Member, s.showKeys, ui.Menu{Group: ui.SettingsTabs, Label: "Website", Order: 45})
	edit := ui.Get(root+"/:site", ui.Owner, showKey, ui.Menu{Group: ui.SettingsTabs})
	return []ui.Route{
		list,
		list.Post(root, ui.Owner, s.saveNewKey),
		list.Post(root+"/:site/revoke", ui.Owner, s.removeKey),
		edit,
		edit.Post(root+"/:site", ui.Owner, s.saveKey),
	}
}

func listPath(v *ui.Visit) string { return v.Path("settings", "site-keys") }

func (s *Service) showKeys(v *ui.Visit) error {
	keys, err := accounts.SiteKeys(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	data := struct {
		Keys []siteKey
		Form *ui.Filled
	}{Form: newForm.Fill(v, listPath(v), nil)}
	for _, key := range keys {
		data.Keys = append(data.Keys, siteKey{key, s.snippet(key)})
	}
	return v.Render(listPage, "Settings", data)
}

func (s *Service) saveNewKey(v *ui.Visit) error {
	body, err := newForm.Read(v, nil)
	if err == nil {
		_, err = s.createKey(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	return v.Done(listPath(v), "The key is created. Put its snippet in every page of the site.")
}

func showKey(v *ui.Visit) error {
	key, err := accounts.SiteKeyByID(v.DB(), v.Account.ID, v.Param("site"))
	if err != nil {
		return err
	}
	return v.RenderForms("Settings", editForm.Fill(v, v.Path("settings", "site-keys", key.ID), key))
}

func (s *Service) saveKey(v *ui.Visit) error {
	key, err := accounts.SiteKeyByID(v.DB(), v.Account.ID, v.Param("site"))
	if err != nil {
		return err
	}
	body, err := editForm.Read(v, key)
	if err == nil {
		_, err = s.updateKey(v.Context(), v.Change(key.ID, body))
	}
	if err != nil {
		return err
	}
	return v.Done(listPath(v), "The key is saved.")
}

func (s *Service) removeKey(v *ui.Visit) error {
	if _, err := s.revokeKey(v.Context(), v.Change(v.Param("site"), nil)); err != nil {
		return err
	}
	return v.Done(listPath(v), "The key is revoked.")
}
