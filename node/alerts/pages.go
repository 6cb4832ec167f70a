package alerts

import (
	"embed"

	"tapline/node/decisions/anomaly"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/alerts"
	"tapline/storage/webhooks"
)

//go:embed templates
var files embed.FS

var page = ui.NewPage(files, "templates/alerts.html")

func (s *Service) pages() []ui.Route {
	const path = "/:account/alerts"
	list := ui.Get(path, ui.Viewer, s.show, ui.Menu{Group: ui.Main, Label: "Alerts", Icon: "bell", Order: 80})
	return []ui.Route{
		list, list.Post(path, ui.Member, s.save), list.Post(path+"/test", ui.Member, s.sendTest),
		list.Post(path+"/:alert/expected", ui.Member, s.closeAsExpected),
	}
}

var kindOptions = []ui.Option{
	{Value: string(alerts.Matching), Label: "Matching falls"},
	{Value: string(alerts.Installs), Label: "Installs are unusual"},
	{Value: string(alerts.Revenue), Label: "Revenue is unusual"},
	{Value: string(alerts.Files), Label: "An association file goes bad"},
	{Value: string(alerts.Webhooks), Label: "A webhook fails"},
}

// settingsForm returns the form with what it edits.
func (s *Service) settingsForm(v *ui.Visit) (ui.Form, AlertSettings, error) {
	team, err := alerts.Team(v.DB(), v.Account)
	if err != nil {
		return ui.Form{}, AlertSettings{}, err
	}
	mailTo := ui.Field{Name: "mail_to", Label: "Mail to", Kind: ui.Choices, Role: ui.Member, Hint: "Invite anyone else to the team first."}
	for _, member := range team {
		mailTo.Options = append(mailTo.Options, ui.Option{Value: member.Email, Label: member.Email})
	}
	if !s.mailer.Enabled() {
		mailTo.Hint = "No mail is sent until the operator sets it up."
	}
	form := ui.Single("What to watch", "Each is checked once an hour. One message says that it is wrong, and one that it has cleared.", "Save",
		ui.Field{Name: "kinds", Label: "Raise an alert when", Kind: ui.Choices, Options: kindOptions}, mailTo)
	form.Role = ui.Member
	current, err := settingsOf(v.DB(), v.Account)
	return form, current, err
}

type shown struct {
	Open        []alerts.Alert
	Past        ui.Paged[alerts.Alert]
	Form        *ui.Filled
	AnyOn       bool
	MailWaits   bool
	Listeners   int
	Endings     map[storage.Text]string
	SettledDays int
}

func (s *Service) show(v *ui.Visit) error {
	form, current, err := s.settingsForm(v)
	if err != nil {
		return err
	}
	data := shown{Form: form.Fill(v, v.Path("alerts"), current), AnyOn: len(current.Kinds) > 0, Endings: endings, SettledDays: anomaly.Settled}
	past := func(limit, offset int) ([]alerts.Alert, error) {
		return alerts.Past(v.DB(), v.Account.ID, limit, offset)
	}
	if data.Open, err = alerts.Open(v.DB(), v.Account.ID); err != nil {
		return err
	} else if data.Past, err = ui.Paginate(v, past); err != nil {
		return err
	} else if data.MailWaits, err = alerts.HasFailedMail(v.DB(), v.Account.ID); err != nil {
		return err
	} else if data.Listeners, err = webhooks.AlertListeners(v.DB(), v.Account.ID); err != nil {
		return err
	}
	return v.Render(page, "Alerts", data)
}

func (s *Service) save(v *ui.Visit) error {
	form, current, err := s.settingsForm(v)
	if err != nil {
		return err
	}
	body, err := form.Read(v, current)
	if err != nil {
		return err
	} else if _, err := s.configure(v.Context(), v.Change("", body)); err != nil {
		return err
	}
	return v.Done(v.Path("alerts"), "The choices are saved.")
}

func (s *Service) sendTest(v *ui.Visit) error {
	people, err := recipients(v.DB(), v.Account)
	if err != nil {
		return err
	}
	listeners, err := webhooks.AlertListeners(v.DB(), v.Account.ID)
	if err != nil {
		return err
	} else if _, err := s.test(v.Context(), v.Change("", nil)); err != nil {
		return err
	}
	if listeners == 0 && (len(people) == 0 || !s.mailer.Enabled()) {
		return v.Failed(v.Path("alerts"), "The test reached nobody: no mail is sent, and no webhook or Slack channel takes alerts.")
	}
	return v.Done(v.Path("alerts"), "The test is on its way.")
}

func (s *Service) closeAsExpected(v *ui.Visit) error {
	if _, err := s.expect(v.Context(), v.Change(v.Param("alert"), nil)); err != nil {
		return err
	}
	return v.Done(v.Path("alerts"), "The alert is closed.")
}
