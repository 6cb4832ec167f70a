package reports

import (
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

const watchedTaps = 10

var (
	installsPage, installPage = newPage("installs"), newPage("install")

	platforms = []string{clicks.IOS, clicks.Android, clicks.OtherPlatform}
	verdicts  = []string{"credited", "ad_campaign", "organic", "referrer", "clipboard", "fingerprint", "blocked"}
)

type installList struct {
	ui.Paged[installs.Install]
	Headings []ui.Heading
	InstallCount
	Found                      bool   // by an id, whatever the scope
	Unknown                    string // why there can be none
	Any                        bool   // the account has an install, if not here
	Taps                       []reports.RecentTap
	Platforms, Verdicts, Flags []ui.Option
	Credit                     string
}

func options(values []string, name func(string) string) (list []ui.Option) {
	for _, value := range values {
		list = append(list, ui.Option{Value: value, Label: name(value)})
	}
	return list
}

func (p *pages) showInstalls(v *ui.Visit, s Scope) (err error) {
	render := renderer(v)
	list := installList{
		Platforms: options(platforms, ui.Label), Verdicts: options(verdicts, verdictName), Flags: options(fraudRules, ui.Label),
		Headings: []ui.Heading{
			{Name: "device", Label: "Device"}, {Name: "link", Label: "Link", Optional: true}, {Name: "flags", Label: "Flags", Optional: true},
			{Name: "verdict", Label: "Verdict"}, {Name: "time", Label: "First launch", Numeric: true},
		},
	}
	if v.Query("watch") != "" {
		if list.Taps, err = reports.RecentTaps(v.DB(), v.Account.ID, watchedTaps); err != nil {
			return err
		}
		list.Credit = p.geoCredit()
	}
	if err := p.findInstalls(v, s, &list); err != nil {
		return err
	}
	latest, err := reports.RecentInstalls(v.DB(), v.Account.ID, 1)
	if list.Any = len(latest) > 0; err != nil {
		return err
	}
	return render(installsPage, "Installs", list)
}

func (p *pages) findInstalls(v *ui.Visit, s Scope, list *installList) error {
	order := v.Headings("sort", "-time", list.Headings)
	slug, err := soughtLink(v)
	switch text := v.Query("q"); {
	case err != nil:
		return err
	case slug != "":
		s = s.Only(reports.TapLink, slug)
	case text != "":
		list.Found, list.Headings = true, unsorted(list.Headings)
		list.Paged, err = ui.Paginate(v, func(limit, offset int) ([]installs.Install, error) {
			return reports.InstallsWithID(v.DB(), v.Account.ID, text, v.CanEdit(), limit, offset)
		})
		return err
	}
	if list.Unknown = s.NotBy("installs"); list.Unknown != "" {
		return nil
	}
	if s, err = p.narrowed(v, s); err != nil {
		return err
	}
	list.Paged, err = ui.Paginate(v, func(limit, offset int) (page []installs.Install, err error) {
		page, list.InstallCount, err = p.ListInstalls(v.Context(), v.Account, s, order, limit, offset)
		return page, err
	})
	return err
}

func unsorted(headings []ui.Heading) []ui.Heading {
	for i := range headings {
		headings[i].Path, headings[i].Order = "", ""
	}
	return headings
}

// soughtLink returns the slug of the link that the search names, or "".
func soughtLink(v *ui.Visit) (string, error) {
	text := v.Query("q")
	if text == "" {
		return "", nil
	}
	pasted, err := v.Frame.Hosts.PastedLink(v.DB(), v.Account, text)
	if err != nil {
		return "", err
	} else if pasted != nil {
		text = pasted.Slug
	}
	return reports.SlugLike(v.DB(), v.Account.ID, text)
}

// narrowed adds the list's own filters to a scope.
func (p *pages) narrowed(v *ui.Visit, s Scope) (Scope, error) {
	if platform := v.Query("platform"); platform != "" {
		s = s.Only(reports.Device, platform)
	}
	switch verdict := v.Query("verdict"); verdict {
	case "":
	case "credited":
		s = s.without(reports.MatchSource, reports.Organic)
	case reports.Blocked:
		s = s.without(reports.BlockedBy, reports.None)
	case "organic":
		s = s.Only(reports.Verdict, reports.Organic, reports.Blocked)
	default:
		s = s.Only(reports.Verdict, verdict)
	}
	rule := v.Query("flag")
	if rule == "" {
		return s, nil
	}
	var flags []string
	pass := p.passFor(v.Account)
	pass.count(pass.launches(s, reports.FraudFlags), func(key reports.Key, _ reports.Figures) {
		if rules := reports.RulesIn(key.Values[0]); rule == "any" && len(rules) > 0 || slices.Contains(rules, rule) {
			flags = append(flags, key.Values[0])
		}
	})
	err := p.turns.View(v.Context(), pass.run)
	return s.Only(reports.FraudFlags, append(flags, rule)...), err // with no values it would not be a filter
}

func verdictName(verdict string) string {
	if verdict == "organic" {
		return reports.Organic
	}
	return ui.MatchSourceName(verdict)
}
