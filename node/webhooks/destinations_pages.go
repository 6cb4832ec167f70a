package webhooks

import (
	"slices"

	"tapline/node/decisions/destinations"
	"tapline/node/frame/ui"
	"tapline/storage/webhooks"
)

func (p *pages) destinationRoutes() []ui.Route {
	const all, one = "/:account/settings/data-destinations", "/:account/settings/data-destinations/:destination"
	list := ui.Get(all, ui.Viewer, p.showDestinations, ui.Menu{Group: ui.SettingsTabs, Label: "Data destinations", Order: 34})
	page := ui.Get(one, ui.Member, p.showDestination)
	routes := []ui.Route{
		list, page, page.Post(one, ui.Owner, p.saveDestination), page.Post(one+"/test", ui.Owner, p.testDestination),
		page.Post(one+"/delete", ui.Owner, p.deleteDestination),
	}
	for _, file := range googleFiles {
		routes = append(routes, ui.Get(one+"/"+file, ui.Member, func(v *ui.Visit) error { return p.download(v, file) }))
	}
	const kind = "/:account/settings/new-data-destination/:service"
	adding := ui.Get(kind, ui.Owner, showNewDestination)
	return append(routes, adding, adding.Post(kind, ui.Owner, p.addDestination))
}

var (
	destinationsPage   = ui.NewPage(files, "templates/destinations.html", "templates/state.html")
	destinationPage    = ui.NewPage(files, "templates/destination.html", "templates/sends.html", "templates/state.html")
	newDestinationPage = ui.NewPage(files, "templates/destination-new.html", "templates/sends.html")
)

func destinationsPath(v *ui.Visit, more ...string) string {
	return v.Path(append([]string{"settings", "data-destinations"}, more...)...)
}

var secretHints = map[webhooks.Kind]string{
	webhooks.Meta:      "From the dataset's settings in Events Manager.",
	webhooks.TikTok:    "From the pixel's settings in Events Manager.",
	webhooks.GoogleAds: "Choose one of 16 characters or more, and give Google the same.",
	webhooks.PostHog:   "From the project's settings. It begins with phc_.",
	webhooks.Amplitude: "From the project's settings. It is not the secret key.",
	webhooks.Slack:     "It begins with " + destinations.SlackOrigin + "/services/.",
}

func destinationForm(v *ui.Visit, kind webhooks.Kind, isNew bool) (ui.Form, error) {
	app, err := appField(v)
	secret := ui.Field{
		Name: "secret", Label: destinations.Services[kind].Secret, Kind: ui.Password, Autocomplete: "new-password", Half: true,
		Required: isNew, Hint: secretHints[kind] + " It is never shown again.",
	}
	title, submit := "Set-up", "Add the data destination"
	if !isNew {
		title, submit, secret.Hint = "Settings", "Save", "Leave it empty to keep the one that is stored."
	}
	pixel := map[webhooks.Kind]string{webhooks.Meta: "Dataset ID", webhooks.TikTok: "Pixel code"}[kind]
	inputs := []ui.Field{
		{Name: "name", Label: "Name", Half: true}, app, secret,
		{Name: "pixel_id", Label: pixel, Required: true, Half: true},
		{Name: "region", Label: "Region", Kind: ui.Choice, Half: true, Options: []ui.Option{
			{Value: "us", Label: "United States"}, {Value: "eu", Label: "European Union"},
		}},
		{Name: "url", Label: "Your own PostHog", Kind: ui.URL, Placeholder: "https://posthog.example.com", Hint: "Only if you host it."},
		consentField(kind), eventsField(kind.Events()),
		{
			Name: "as_website", Label: "Report everything as a website's events", Kind: ui.Switch,
			Hint: "For a dataset that is not linked to your app, since that takes no app events.",
		},
		{Name: "active", Label: "The data destination is on", Kind: ui.Switch},
	}
	form := ui.Single(title, "", submit, slices.DeleteFunc(inputs, func(f ui.Field) bool {
		return kindsWith[f.Name] != nil && !has(kind, f.Name)
	})...)
	form.Role = ui.Owner
	return form, err
}

func consentField(kind webhooks.Kind) ui.Field {
	auto := "Europe and unknown countries"
	if kind.IsAdNetwork() {
		auto = "Europe, unknown countries and iOS"
	}
	return ui.Field{
		Name: "consent", Label: "Who must agree first", Kind: ui.Choice,
		Hint: "Your app or server states each answer with POST /api/v1/consent. Nothing is sent of anyone who has refused.",
		Options: []ui.Option{
			{Value: string(webhooks.ConsentAuto), Label: auto},
			{Value: string(webhooks.ConsentRequired), Label: "Everyone"},
			{Value: string(webhooks.ConsentGranted), Label: "Nobody: they agree before Tapline runs"},
		},
	}
}

func (p *pages) showDestinations(v *ui.Visit) error {
	list, err := p.webhooks.listDestinations(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	return v.Render(destinationsPage, "Settings", list)
}

func newDestinationForm(v *ui.Visit) (webhooks.Kind, ui.Form, error) {
	kind := webhooks.Kind(v.Param("service"))
	if !slices.Contains(webhooks.Kinds, kind) {
		return kind, ui.Form{}, ui.ErrNoPage
	}
	form, err := destinationForm(v, kind, true)
	return kind, form, err
}

func showNewDestination(v *ui.Visit) error {
	kind, form, err := newDestinationForm(v)
	if err != nil {
		return err
	}
	described := describeKind(kind)
	return v.Render(newDestinationPage, "Send data to "+described.Title, struct {
		Kind DataDestinationKind
		Form *ui.Filled
	}{described, form.Fill(v, v.Path("settings", "new-data-destination", string(kind)), defaultsOf(kind))})
}

func (p *pages) addDestination(v *ui.Visit) error {
	kind, form, err := newDestinationForm(v)
	if err != nil {
		return err
	}
	body, err := form.Read(v, nil)
	if err != nil {
		return err
	}
	body["kind"] = []byte(`"` + kind + `"`)
	r, err := p.webhooks.addDestination(v.Context(), v.Change("", body))
	if err != nil {
		return err
	}
	return v.Done(destinationsPath(v, r.ID), "The data destination is added.")
}

func (p *pages) destinationWithForm(v *ui.Visit) (webhooks.Receiver, ui.Form, error) {
	r, err := p.webhooks.destination(v.Context(), v.Account.ID, v.Param("destination"))
	if err != nil {
		return r, ui.Form{}, err
	}
	form, err := destinationForm(v, r.Kind, false)
	return r, form, err
}

func (p *pages) showDestination(v *ui.Visit) error {
	r, form, err := p.destinationWithForm(v)
	if err != nil {
		return err
	}
	log, err := ui.Paginate(v, func(limit, offset int) ([]DataDelivery, error) { return dataDeliveries(v.DB(), r, limit, offset) })
	if err != nil {
		return err
	}
	leftOut, err := webhooks.LatelyLeftOut(v.DB(), r)
	if err != nil {
		return err
	}
	return v.Render(destinationPage, string(r.Name), struct {
		Destination DataDestination
		Kind        DataDestinationKind
		Form        *ui.Filled
		Log         ui.Paged[DataDelivery]
		LeftOut     []webhooks.LeftOut
	}{p.webhooks.show(r), describeKind(r.Kind), form.Fill(v, destinationsPath(v, r.ID), settingsOf(r)), log, leftOut})
}

func (p *pages) saveDestination(v *ui.Visit) error {
	r, form, err := p.destinationWithForm(v)
	if err != nil {
		return err
	}
	body, err := form.Read(v, settingsOf(r))
	if err == nil {
		_, err = p.webhooks.changeDestination(v.Context(), v.Change(r.ID, body))
	}
	if err != nil {
		return err
	}
	return v.Done(destinationsPath(v, r.ID), "The data destination is saved.")
}

func (p *pages) deleteDestination(v *ui.Visit) error {
	if _, err := p.webhooks.removeDestination(v.Context(), v.Change(v.Param("destination"), nil)); err != nil {
		return err
	}
	return v.Done(destinationsPath(v), "The data destination is deleted.")
}

func (p *pages) testDestination(v *ui.Visit) error {
	if err := v.Claim(); err != nil {
		return err
	}
	d, err := p.webhooks.testDestination(v.Context(), v.Account, v.Param("destination"))
	if err != nil {
		return err
	}
	return showAttempt(v, destinationsPath(v, v.Param("destination")), d.Error)
}

func (p *pages) download(v *ui.Visit, file string) error {
	r, err := p.webhooks.destination(v.Context(), v.Account.ID, v.Param("destination"))
	if err != nil {
		return err
	}
	return p.webhooks.writeFile(v.Context(), r, file, v.Stream)
}
