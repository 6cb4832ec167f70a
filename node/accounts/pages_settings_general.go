package accounts

import (
	"fmt"
	"strconv"

	"tapline/node/frame/auth"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
)

var (
	generalPage = ui.NewPage(files, "templates/general.html")

	zoneForm = ownersOnly(ui.Single("Time zone",
		"Reports and exports count calendar days in this zone. Changing it moves no data, and can be undone.", "Save",
		ui.Field{
			Name: "time_zone", Label: "Time zone", Half: true, Placeholder: "UTC",
			Hint: "Its IANA name, such as Europe/Berlin or America/New_York.",
		}))

	hostsForm = ownersOnly(ui.Single("Allowed hosts",
		"A link's query can name its own destination. "+
			"It is obeyed only for stores, the hosts of the link and its app, and these.", "Save",
		ui.Field{
			Name: "allowed_redirect_hosts", Label: "Hosts", Kind: ui.Lines,
			Placeholder: "shop.example.com\n*.example.org", Hint: "One on each line.",
		}))
)

func ownersOnly(form ui.Form) ui.Form {
	form.Role = ui.Owner
	return form
}

func generalPath(v *ui.Visit) string { return v.Path("settings", "general") }

func (p *settingsPages) retentionForm(v *ui.Visit) ui.Form {
	window, unchosen := p.windows.Of(v.Account), v.Account
	unchosen.RetentionDays = nil
	usual := p.windows.Of(unchosen).EffectiveDays
	form := ownersOnly(ui.Single("Data retention",
		"Older clicks, installs and events lose their personal data or are deleted, from the next daily run. "+
			"Totals stay.", "Save",
		ui.Field{
			Name: "retention_days", Label: "Days to keep",
			Kind: ui.Number, Half: true, Placeholder: strconv.Itoa(usual),
			Hint: fmt.Sprintf("At most %d. Empty keeps the default.", window.DeploymentDays),
		}))
	form.Confirm = "Change how long data is kept? What a shorter window removes cannot be brought back."
	return form
}

func (p *settingsPages) showGeneral(v *ui.Visit) error {
	data := struct {
		Forms   []*ui.Filled
		Delete  *ui.Filled
		Example string
	}{Example: v.Frame.Hosts.LinkURL(v.Account, "welcome"), Forms: []*ui.Filled{
		zoneForm.Fill(v, v.Path("settings", "time-zone"), settingsOf(v.Account)),
		p.retentionForm(v).Fill(v, v.Path("settings", "retention"), p.windows.Of(v.Account)),
		hostsForm.Fill(v, v.Path("settings", "hosts"), settingsOf(v.Account)),
	}}
	if v.IsOwner() {
		title := "Delete this account"
		about := "Every link stops working at once, wherever it is printed. " +
			"Its apps, keys, history and test environment go too."
		if v.Account.IsTest() {
			title = "Delete this test environment"
			about = "Its links, keys and history go. The live account stays as it is."
		}
		form := ui.Single(title, about, "Delete "+v.Account.Username,
			ui.Field{
				Name: "username", Label: "Account name", Required: true, Half: true,
				Hint: "Type " + v.Account.Username + " to confirm. This cannot be undone.",
			})
		form.Danger = true
		data.Delete = form.Fill(v, v.Path("settings", "delete"), nil)
	}
	return v.Render(generalPage, "Settings", data)
}

// saving handles a form of some of the account's settings.
func (p *settingsPages) saving(form ui.Form, notice string) ui.Handler {
	return func(v *ui.Visit) error {
		body, err := form.Read(v, settingsOf(v.Account))
		if err == nil {
			_, err = p.updateAccount(v.Context(), v.Change("", body))
		}
		if err != nil {
			return err
		}
		return v.Done(generalPath(v), notice)
	}
}

func (p *settingsPages) saveRetention(v *ui.Visit) error {
	window := p.windows.Of(v.Account)
	body, err := p.retentionForm(v).Read(v, window)
	if len(body) > 0 {
		window, err = p.windows.Set(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	notice := fmt.Sprintf("History is kept for %d days, from the next daily run.", window.EffectiveDays)
	return v.Done(generalPath(v), notice)
}

func (p *settingsPages) saveRetentionAPI(v *ui.Visit) error {
	body, err := v.ReadJSON()
	if err != nil {
		return err
	}
	window, err := p.windows.Set(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.JSON(window)
}

func (p *settingsPages) createTest(v *ui.Visit) error {
	test, keys, err := p.addTestEnvironment(v.Context(), v.Actor())
	if err != nil {
		return err
	}
	return v.Reveal(ui.AccountPath(test.Username, "settings", "keys"),
		"The test environment is ready. This is its account key, shown only now.", keys.Account)
}

func (p *settingsPages) leaveTeam(v *ui.Visit) error {
	leaving := auth.TeamChange{Actor: teamActor(v), PersonID: v.Person.ID}
	if _, err := p.auth.RemoveFromTeam(v.Context(), leaving); err != nil {
		return err
	}
	return v.Done(ui.Prefix, "You have left "+v.Place.Username+".")
}

func (p *settingsPages) deleteAccount(v *ui.Visit) error {
	if auth.FoldEmail(v.PostForm.Get("username")) != v.Account.Username {
		return refusal.InvalidField("username", "must be %s", v.Account.Username)
	}
	if _, err := p.DeleteAccount(v.Context(), v.Actor()); err != nil {
		return err
	}
	return v.Done(ui.Prefix, "The account "+v.Account.Username+" is deleted.")
}
