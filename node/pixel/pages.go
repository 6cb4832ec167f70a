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

	inputs = []ui.Field{
		{Name: "name", Label: "Name", Half: true, Placeholder: "Shop"},
		{Name: "origins", Label: "Origins", Kind: ui.Lines, Required: true, Placeholder: "https://www.example.com",
			Hint: "One on each line. Only pages there can report with the key."},
	}
	newForm  = ui.Single("New site key", "Give each website its own.", "Create the key", inputs...)
	editForm = ui.Single("Site key", "A change applies at once, and the key stays the same.", "Save", inputs...)
)

type siteKey struct {
	accounts.SiteKey
	Snippet string
}

type pages struct{ service *Service }

// Pages returns the feature's part of the dashboard.
func Pages(service *Service) []ui.Route {
	const root = "/:account/settings/site-keys"
	p := pages{service}
	list := ui.Get(root, ui.Member, p.list, ui.Menu{Group: ui.SettingsTabs, Label: "Website", Order: 45})
	edit := ui.Get(root+"/:site", ui.Owner, showKey, ui.Menu{Group: ui.SettingsTabs})
	return []ui.Route{
		list, list.Post(root, ui.Owner, p.create), list.Post(root+"/:site/revoke", ui.Owner, p.revoke),
		edit, edit.Post(root+"/:site", ui.Owner, p.update),
	}
}

func path(v *ui.Visit) string { return v.Path("settings", "site-keys") }

func (p pages) list(v *ui.Visit) error {
	keys, err := accounts.SiteKeys(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	data := struct {
		Keys []siteKey
		Form *ui.Filled
	}{Form: newForm.Fill(v, path(v), nil)}
	for _, key := range keys {
		data.Keys = append(data.Keys, siteKey{key, p.service.Snippet(key)})
	}
	return v.Render(listPage, "Settings", data)
}

func (p pages) create(v *ui.Visit) error {
	body, err := newForm.Read(v, nil)
	if err == nil {
		_, err = p.service.CreateKey(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	return v.Done(path(v), "The key is created. Put its snippet in every page of the site.")
}

func showKey(v *ui.Visit) error {
	key, err := accounts.SiteKeyByID(v.DB(), v.Account.ID, v.Param("site"))
	if err != nil {
		return err
	}
	return v.RenderForms("Settings", editForm.Fill(v, v.Path("settings", "site-keys", key.ID), key))
}

func (p pages) update(v *ui.Visit) error {
	key, err := accounts.SiteKeyByID(v.DB(), v.Account.ID, v.Param("site"))
	if err != nil {
		return err
	}
	body, err := editForm.Read(v, key)
	if err == nil {
		_, err = p.service.UpdateKey(v.Context(), v.Change(key.ID, body))
	}
	if err != nil {
		return err
	}
	return v.Done(path(v), "The key is saved.")
}

func (p pages) revoke(v *ui.Visit) error {
	if _, err := p.service.RevokeKey(v.Context(), v.Change(v.Param("site"), nil)); err != nil {
		return err
	}
	return v.Done(path(v), "The key is revoked.")
}
