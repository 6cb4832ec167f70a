package webhooks

import (
	"embed"
	"fmt"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

//go:embed templates
var files embed.FS

type pages struct{ webhooks *Service }

func (p *pages) routes() []ui.Route {
	const hooks, hook = "/:account/settings/webhooks", "/:account/settings/webhooks/:webhook"
	list := ui.Get(hooks, ui.Viewer, showWebhooks, ui.Menu{Group: ui.SettingsTabs, Label: "Webhooks", Order: 33})
	one := ui.Get(hook, ui.Member, p.showWebhook)
	return []ui.Route{
		list, list.Post(hooks, ui.Member, p.create),
		ui.Get("/:account/apps/:app/webhooks", ui.Viewer, showAppWebhooks, ui.Menu{
			Group: ui.AppTabs,
			Label: "Webhooks",
			Order: 30,
		}),
		one, one.Post(hook, ui.Member, p.save), one.Post(hook+"/test", ui.Member, p.test),
		one.Post(hook+"/secret", ui.Member, p.rotate), one.Post(hook+"/delete", ui.Member, p.delete),
		one.Post(hook+"/deliveries/:delivery/resend", ui.Member, p.resend),
	}
}

var (
	listPage    = ui.NewPage(files, "templates/webhooks.html", "templates/state.html")
	appPage     = ui.NewPage(files, "templates/webhooks.html", "templates/app.html", "templates/state.html")
	webhookPage = ui.NewPage(files, "templates/webhook.html", "templates/state.html")
)

func appField(v *ui.Visit) (ui.Field, error) {
	all, err := links.Apps(v.DB(), v.Account.ID)
	scopes := []ui.Option{{Label: "Every app"}}
	for _, app := range all {
		scopes = append(scopes, ui.Option{Value: app.ID, Label: app.Name})
	}
	return ui.Field{Name: "app_id", Label: "App", Kind: ui.Choice, Options: scopes, Half: true}, err
}

func eventsField(all []webhooks.Event) ui.Field {
	var events []ui.Option
	for _, event := range all {
		events = append(events, ui.Option{Value: string(event), Label: string(event)})
	}
	return ui.Field{Name: "events", Label: "Events", Kind: ui.Choices, Options: events}
}

func webhookForm(v *ui.Visit, title, submit string) (ui.Form, error) {
	app, err := appField(v)
	about := fmt.Sprintf("Each event is a signed POST, which is retried for %d days.", webhooks.PatienceDays)
	form := ui.Single(title, about, submit,
		ui.Field{
			Name: "url", Label: "URL", Kind: ui.URL, Required: true,
			Half: true, Placeholder: "https://example.com/webhooks",
		},
		app, eventsField(webhooks.Events),
		ui.Field{Name: "active", Label: "The webhook is on", Kind: ui.Switch})
	form.Role = ui.Member
	return form, err
}

func webhooksPath(v *ui.Visit, more ...string) string {
	return v.Path(append([]string{"settings", "webhooks"}, more...)...)
}

func showWebhooks(v *ui.Visit) error { return listWebhooks(v, listPage, "Settings", nil) }

func showAppWebhooks(v *ui.Visit) error {
	app, err := links.AppByID(v.DB(), v.Account.ID, v.Param("app"))
	if err != nil {
		return err
	}
	return listWebhooks(v, appPage, app.Name, &app)
}

// listWebhooks shows those that hear of an app, or with nil all.
func listWebhooks(v *ui.Visit, page ui.Page, title string, app *links.App) error {
	form, err := webhookForm(v, "New webhook", "Create the webhook")
	if err != nil {
		return err
	}
	hooks, err := webhooks.OfAccount(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	proposed := defaultSettings()
	if app != nil {
		proposed.AppID = storage.Text(app.ID)
		hooks = slices.DeleteFunc(hooks, func(hook webhooks.Webhook) bool {
			return hook.AppID != "" && hook.AppID != proposed.AppID
		})
	}
	return v.Render(page, title, struct {
		Webhooks []webhooks.Webhook
		Form     *ui.Filled
	}{hooks, form.Fill(v, webhooksPath(v), proposed)})
}

func (p *pages) showWebhook(v *ui.Visit) error {
	hook, err := p.webhooks.find(v.Context(), v.Account.ID, v.Param("webhook"))
	if err != nil {
		return err
	}
	form, err := webhookForm(v, "Settings", "Save")
	if err != nil {
		return err
	}
	log, err := ui.Paginate(v, func(limit, offset int) ([]webhooks.Delivery, error) {
		return p.webhooks.deliveries(v.Context(), v.Account, hook.ID, limit, offset)
	})
	if err != nil {
		return err
	}
	return v.Render(webhookPage, "Webhook", struct {
		Webhook webhooks.Webhook
		Form    *ui.Filled
		Log     ui.Paged[webhooks.Delivery]
	}{hook, form.Fill(v, webhooksPath(v, hook.ID), hook.Settings), log})
}

func (p *pages) create(v *ui.Visit) error {
	form, err := webhookForm(v, "", "")
	if err != nil {
		return err
	}
	body, err := form.Read(v, nil)
	if err != nil {
		return err
	}
	made, err := p.webhooks.createWithSecret(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Reveal(webhooksPath(v, made.ID), "The webhook is created. This is its signing secret, shown only now.", made.Secret)
}

func (p *pages) save(v *ui.Visit) error {
	hook, err := p.webhooks.find(v.Context(), v.Account.ID, v.Param("webhook"))
	if err != nil {
		return err
	}
	form, err := webhookForm(v, "", "")
	if err != nil {
		return err
	}
	body, err := form.Read(v, hook.Settings)
	if err == nil {
		_, err = p.webhooks.update(v.Context(), v.Change(hook.ID, body))
	}
	if err != nil {
		return err
	}
	return v.Done(webhooksPath(v, hook.ID), "The webhook is saved.")
}

func (p *pages) rotate(v *ui.Visit) error {
	hook, err := p.webhooks.rotateSecret(v.Context(), v.Change(v.Param("webhook"), nil))
	if err != nil {
		return err
	}
	return v.Reveal(webhooksPath(v, hook.ID), "This is the new signing secret, shown only now.", hook.Secret)
}

func (p *pages) delete(v *ui.Visit) error {
	if _, err := p.webhooks.remove(v.Context(), v.Change(v.Param("webhook"), nil)); err != nil {
		return err
	}
	return v.Done(webhooksPath(v), "The webhook is deleted.")
}

func (p *pages) test(v *ui.Visit) error {
	if err := v.Claim(); err != nil {
		return err
	}
	d, err := p.webhooks.sendTest(v.Context(), v.Account, v.Param("webhook"))
	if err != nil {
		return err
	}
	return showAttempt(v, webhooksPath(v, d.WebhookID), d.Error)
}

func (p *pages) resend(v *ui.Visit) error {
	if err := v.Claim(); err != nil {
		return err
	}
	d, err := p.webhooks.resend(v.Context(), v.Account, v.Param("delivery"))
	if err != nil {
		return err
	}
	return showAttempt(v, webhooksPath(v, d.WebhookID), d.Error)
}

func showAttempt(v *ui.Visit, page string, failure storage.Text) error {
	if failure != "" {
		return v.Failed(page, "The attempt failed. The log says why.")
	}
	return v.Done(page, "The receiver took it.")
}
