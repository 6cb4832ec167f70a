package accounts

import (
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/accounts"
)

const mePath = ui.Prefix + "/me"

var loginPage = ui.NewPage(files, "templates/login.html")

// reconfirmed asks for the current password first.
func (p *entryPages) reconfirmed(handle ui.Handler) ui.Handler {
	return p.limited(func(v *ui.Visit) error {
		if err := p.auth.Reconfirm(v.Context(), v.Person, v.Session, v.PostForm.Get("current_password")); err != nil {
			return err
		}
		return handle(v)
	})
}

func (p *entryPages) showLogin(v *ui.Visit) error {
	var proof []ui.Field
	if p.auth.NeedsPassword(v.Person, v.Session) {
		proof = []ui.Field{{
			Name: "current_password", Label: "Current password", Kind: ui.Password,
			Required: true, Half: true, Autocomplete: "current-password",
		}}
	}
	newPassword := newPasswordField
	newPassword.Label, newPassword.Half = "New password", true
	password := ui.Single("Password",
		"Setting it signs you out everywhere else.", "Set the password", append(proof, newPassword)...)
	forms := []*ui.Filled{password.Fill(v, mePath+"/password", nil)}
	connected, err := accounts.Issuers(v.DB(), v.Person.ID)
	if err != nil {
		return err
	}
	for _, provider := range p.auth.Providers {
		about, submit, action := "Not connected.", "Connect", "/connect/"
		if slices.Contains(connected, provider.Issuer) {
			about, submit, action = "Connected.", "Disconnect", "/disconnect/"
		}
		form := ui.Single("Sign in with "+provider.Name, about, submit, proof...)
		forms = append(forms, form.Fill(v, mePath+action+provider.Key, nil))
	}
	sessions, err := ui.Paginate(v, func(limit, offset int) ([]accounts.Session, error) {
		return accounts.ActiveSessions(v.DB(), v.Person.ID, v.Now(), limit, offset)
	})
	if err != nil {
		return err
	}
	remove := ui.Single("Delete your login",
		"You leave every team. An account of your own must be deleted first.", "Delete my login", proof...)
	remove.Danger, remove.Confirm = true, "Delete your login? This cannot be undone."
	return v.Render(loginPage, "Your login", struct {
		Forms    []*ui.Filled
		Sessions ui.Paged[accounts.Session]
		Delete   *ui.Filled
	}{forms, sessions, remove.Fill(v, mePath+"/delete", nil)})
}

func (p *entryPages) changePassword(v *ui.Visit) error {
	if err := p.auth.SetPassword(v.Context(), ownSession(v, v.Session.ID), v.PostForm.Get("password")); err != nil {
		return err
	}
	return v.Done(mePath, "Your password is set, and your other sessions have ended.")
}

func (p *entryPages) disconnect(v *ui.Visit) error {
	provider, err := p.provider(v.Param("provider"))
	if err == nil {
		err = p.auth.Disconnect(v.Context(), ownSession(v, v.Session.ID), provider)
	}
	if err != nil {
		return err
	}
	return v.Done(mePath, "You can no longer sign in with "+provider.Name+".")
}

func (p *entryPages) endSession(v *ui.Visit) error {
	if _, err := p.auth.EndSession(v.Context(), ownSession(v, v.Param("session"))); err != nil {
		return err
	}
	return v.Done(mePath, "That browser is signed out.")
}

func (p *entryPages) deleteLogin(v *ui.Visit) error {
	if err := p.auth.DeleteLogin(v.Context(), ownSession(v, v.Session.ID)); err != nil {
		return err
	}
	v.DropSession()
	return v.Done(signInPath, "Your login is deleted.")
}
