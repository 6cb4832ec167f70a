package revenue

import (
	"tapline/node/frame/ui"
	"tapline/storage"
)

var (
	integrationsPage = ui.NewPage(files, "templates/integrations.html", "templates/log.html")

	stripeForm = ui.Single("Stripe's signing secret",
		"Stripe shows it once the endpoint is added. Events are refused until it is saved here, and Stripe sends them again.",
		"Save", ui.Field{
			Name: "signing_secret", Label: "Signing secret", Kind: ui.Password, Placeholder: "whsec_…",
			Autocomplete: "off", Required: true,
		})
)

// A member follows the deliveries. Only an owner sees RevenueCat's secret, with which revenue can be made up.
func (p pages) integrationRoutes() []ui.Route {
	const root = "/:account/settings/integrations"
	page := ui.Get(root, ui.Member, p.showIntegrations, ui.Menu{Group: ui.SettingsTabs, Label: "Integrations", Order: 35})
	routes := []ui.Route{page}
	for _, provider := range []storage.Text{revenueCat, stripe} {
		path := root + "/" + string(provider)
		routes = append(routes,
			page.Post(path, ui.Owner, p.changeIntegration(provider, Enable, "The integration is saved.")),
			page.Post(path+"/rotate", ui.Owner,
				p.changeIntegration(provider, Rotate, "This is the new URL. The old one has stopped working.")),
			page.Post(path+"/disable", ui.Owner, p.changeIntegration(provider, Disable, "The integration is off.")),
		)
	}
	return routes
}

func (p pages) showIntegrations(v *ui.Visit) (err error) {
	var data struct {
		RevenueCat IntegrationWithRevenueCat
		Stripe     IntegrationWithStripe
		Form       *ui.Filled
	}
	if data.RevenueCat, err = p.revenue.revenueCatOf(v.DB(), v.Account.ID); err != nil {
		return err
	}
	if data.Stripe, err = p.revenue.stripeOf(v.DB(), v.Account.ID); err != nil {
		return err
	}
	data.Form = stripeForm.Fill(v, v.Path("settings", "integrations", string(stripe)), nil)
	return v.Render(integrationsPage, "Settings", data)
}

func (p pages) changeIntegration(provider storage.Text, action Action, notice string) ui.Handler {
	return func(v *ui.Visit) error {
		body, err := stripeForm.Read(v, nil)
		if err != nil {
			return err
		}
		if err := p.revenue.askIntegration(v.Context(), provider, action, v.Change("", body)); err != nil {
			return err
		}
		return v.Done(v.Path("settings", "integrations"), notice)
	}
}
