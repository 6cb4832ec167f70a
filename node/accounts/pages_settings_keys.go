package accounts

import (
	"tapline/node/frame/fields"
	"tapline/node/frame/ui"
	"tapline/storage/accounts"
)

var (
	keysPage = ui.NewPage(files, "templates/keys.html")

	keyForm = ownersOnly(ui.Single("New SDK key",
		"Give each app or build its own, so that one can be revoked alone.", "Create the key",
		ui.Field{Name: "name", Label: "Name", Required: true, Half: true, Placeholder: "Beta builds"},
		ui.Field{
			Name: "links_create", Label: "It may create short links through Branch's SDKs", Kind: ui.Switch,
			Hint: "Without this they get an error, and at best a long link. It cannot change or delete any.",
		},
		ui.Field{
			Name: "links_list", Label: "It may list links and templates", Kind: ui.Switch,
			Hint: "With their metadata. Referral links are never listed.",
		},
		ui.Field{
			Name: "links_write", Label: "It may create and change permanent links", Kind: ui.Switch,
			Hint: "Anyone who has the app can extract its key.",
		}))

	serverKeyForm = ownersOnly(ui.Single("New server key",
		"Give each server, script or assistant its own. It is shown only once.", "Create the server key",
		ui.Field{Name: "name", Label: "Name", Required: true, Half: true, Placeholder: "Billing service"},
		ui.Field{Name: "access", Label: "Access", Kind: ui.Choice, Half: true, Options: []ui.Option{
			{Value: string(accounts.ReadAccess), Label: "Read"},
			{Value: string(accounts.WriteAccess), Label: "Read and write"},
		}}))
)

type shownKey struct {
	accounts.Key
	Text   string // "" if it was sealed under another secret
	Lists  bool
	Writes bool
}

func keysPath(v *ui.Visit) string { return v.Path("settings", "keys") }

func (p *settingsPages) showKeys(v *ui.Visit) (err error) {
	data := struct {
		Account, Server  []accounts.Key
		SDK              []shownKey
		Form, ServerForm *ui.Filled
	}{Form: keyForm.Fill(v, keysPath(v), nil), ServerForm: serverKeyForm.Fill(v, v.Path("settings", "server-keys"), nil)}
	if data.Server, err = accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.ServerKey); err != nil {
		return err
	}
	if data.Account, err = accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.AccountKey); err != nil {
		return err
	}
	keys, err := accounts.ActiveKeys(v.DB(), v.Account.ID, accounts.SDKKey)
	if err != nil {
		return err
	}
	for _, key := range keys {
		lists, writes := key.Allows(accounts.ScopeLinksList), key.Allows(accounts.ScopeLinksWrite)
		data.SDK = append(data.SDK, shownKey{key, p.issuer.Reveal(key), lists, writes})
	}
	return v.Render(keysPage, "Settings", data)
}

func (p *settingsPages) createKey(v *ui.Visit) error {
	body, err := keyForm.Read(v, nil)
	if err == nil {
		_, err = p.issuer.CreateSDKKey(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	return v.Done(keysPath(v), "The key is created.")
}

func (p *settingsPages) switchShortLinks(v *ui.Visit) error {
	wanted, done := "false", "Branch's SDKs make no more short links with this key."
	if v.PostForm.Get("links_create") == "true" {
		wanted, done = "true", "Branch's SDKs now make short links with this key."
	}
	asked := v.Change(v.Param("key"), fields.Object{"links_create": []byte(wanted)})
	if _, err := p.issuer.UpdateSDKKey(v.Context(), asked); err != nil {
		return err
	}
	return v.Done(keysPath(v), done)
}

func (p *settingsPages) revokeKey(v *ui.Visit) error {
	if _, err := p.issuer.RevokeSDKKey(v.Context(), v.Change(v.Param("key"), nil)); err != nil {
		return err
	}
	return v.Done(keysPath(v), "The key is revoked.")
}

func (p *settingsPages) createServerKey(v *ui.Visit) error {
	body, err := serverKeyForm.Read(v, nil)
	if err != nil {
		return err
	}
	_, text, err := p.issuer.CreateServerKey(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Reveal(keysPath(v), "This is the new server key, shown only now.", text)
}

func (p *settingsPages) revokeServerKey(v *ui.Visit) error {
	if _, err := p.issuer.RevokeServerKey(v.Context(), v.Change(v.Param("server"), nil)); err != nil {
		return err
	}
	return v.Done(keysPath(v), "The key is revoked.")
}

func (p *settingsPages) regenerateKey(v *ui.Visit) error {
	key, err := p.issuer.RegenerateAccountKey(v.Context(), v.Actor())
	if err != nil {
		return err
	}
	return v.Reveal(keysPath(v), "This is the new account key, shown only now. The old one has stopped working.", key)
}
