package domains

import (
	"context"
	"embed"

	"tapline/node/frame/change"
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

//go:embed templates static
var files embed.FS

var (
	page = ui.NewPage(files, "templates/domains.html")
	form = ui.Single("New domain", "A subdomain whose DNS you control. Links on your present address keep working.", "Add the domain",
		ui.Field{Name: "hostname", Label: "Host name", Required: true, Half: true, Placeholder: "go.example.com"})
)

type state struct{ Label, Class, Advice string }

var states = map[links.DomainStatus]state{
	links.DomainPending: {"Waiting for DNS", "warn", "Publish the records below. The ownership record shows that the name is this account's."},
	links.DomainIssuing: {"Issuing the certificate", "warn", "The domain is proven yours. This usually takes a few minutes."},
	links.DomainReady:   {"Ready", "warn", "Publish the routing record to move the domain here."},
	links.DomainActive:  {"Active", "good", "Add this host to your apps' associated domains, intent filter and linkDomains."},
	links.DomainMoved:   {"Points elsewhere", "bad", "Publish the routing record again to keep the domain."},
	links.DomainFailed:  {"Failed", "bad", "Remove the domain, and add it again."},
	"removed":           {"Removed", "", "It can be restored until it is deleted."},
}

type domain struct {
	CustomDomain
	State state
}

type pages struct{ service *Service }

// Pages returns the feature's part of the dashboard.
func Pages(service *Service) []ui.Route {
	const root = "/:account/settings/domains"
	p := pages{service}
	list := ui.Get(root, ui.Member, p.show, ui.Menu{Group: ui.SettingsTabs, Label: "Domains", Order: 40})
	return []ui.Route{
		list,
		list.Post(root, ui.Owner, p.add),
		list.Post(root+"/:domain/check", ui.Owner, act(service.Check, "The domain was checked.")),
		list.Post(root+"/:domain/canonical", ui.Owner, act(service.MakeCanonical, "Links are now printed on this domain.")),
		list.Post(root+"/:domain/remove", ui.Owner, act(service.Remove, "The domain is removed.")),
		list.Post(root+"/:domain/restore", ui.Owner, act(service.Restore, "The domain is restored.")),
	}
}

func path(v *ui.Visit) string { return v.Path("settings", "domains") }

func (p pages) show(v *ui.Visit) error {
	list, err := p.service.List(v.Context(), v.Account.ID)
	if err != nil {
		return err
	}
	data := struct {
		Offered bool
		Example string
		Domains []domain
		Form    *ui.Filled
	}{Offered: list.Configured, Example: v.Frame.Hosts.LinkURL(v.Account, "welcome")}
	if list.Configured && v.IsOwner() && !v.Account.IsTest() {
		data.Form = form.Fill(v, path(v), nil)
	}
	for _, d := range list.Data {
		data.Domains = append(data.Domains, domain{d, states[d.Status]})
		if v.Frame.Hosts.Custom().Waiting[d.Hostname] {
			p.service.Prompt(d.Hostname)
		}
	}
	return v.Render(page, "Settings", data)
}

func (p pages) add(v *ui.Visit) error {
	body, err := form.Read(v, nil)
	if err == nil {
		_, err = p.service.Add(v.Context(), v.Change("", body))
	}
	if err != nil {
		return err
	}
	return v.Done(path(v), "The domain is added.")
}

func act(run func(context.Context, change.Change) (links.Domain, error), notice string) ui.Handler {
	return func(v *ui.Visit) error {
		if _, err := run(v.Context(), v.Change(v.Param("domain"), nil)); err != nil {
			return err
		}
		return v.Done(path(v), notice)
	}
}
