package reports

import (
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/reports"
)

const mostRows = 20

var qualityPage, devicesPage, unfilteredPage = newPage("quality"), newPage("devices"), newPage("unfiltered")

// ofInstalls makes a screen that is all about installs say so under a filter that they do not have.
func ofInstalls(title string, show func(*ui.Visit, Scope) error) ui.Handler {
	return Scoping{}.Handler(func(v *ui.Visit, s Scope) error {
		if lacking := s.NotBy("installs"); lacking != "" {
			return v.Render(unfilteredPage, title, lacking)
		}
		return show(v, s)
	})
}

func shares(title, unit string, list []Share, most int, name func(string) string) bars {
	var whole int64
	for _, s := range list {
		whole += s.Count
	}
	return bars{card{Title: title, Unit: unit}, ui.Bars(list[:min(len(list), most)], func(s Share) ui.Bar {
		return ui.Bar{Name: name(s.Name), Count: s.Count, Note: ui.Percent(perHundred(s.Count, whole))}
	})}
}

type qualityTables struct {
	Quality
	Confidence table[Confidences]
	Bands      table[band]
	Compared   table[Agreement]
	Statuses   bars
	SDKs       table[AppBuild]
	Refused    table[reports.Rejection]
}

func (p *pages) showQuality(v *ui.Visit, s Scope) error {
	q, err := p.Quality(v.Context(), v.Account, s)
	if err != nil {
		return err
	}
	return v.Render(qualityPage, "Match quality", qualityTables{
		Quality: q, Confidence: confidenceTable(v, q.Platforms), Bands: bandTable(v, q.Calibration), Compared: signalTable(v, q.Signals),
		Statuses: shares("Store referrer", "Android installs", q.ReferrerStatuses, mostRows, ui.Label),
		SDKs: sorted(v, "sort_builds", "-seen", mostRows, q.Builds,
			ui.ByText("build", "Build", func(b AppBuild) string { return b.Name + " " + b.Version }),
			ui.ByNumber("installs", "Installs", func(b AppBuild) int64 { return b.Installs }),
			ui.ByNumber("events", "Events", func(b AppBuild) int64 { return b.Events }),
			ui.ByNumber("seen", "Last seen", func(b AppBuild) storage.Time { return b.LastSeen })),
		Refused: sorted(v, "sort_rejected", "-count", mostRows, q.Rejections,
			ui.ByText("route", "Route and reason", func(r reports.Rejection) string { return r.Route }),
			ui.ByNumber("count", "Count", func(r reports.Rejection) int64 { return r.Count }),
			ui.ByNumber("seen", "Last seen", func(r reports.Rejection) storage.Time { return r.LastSeen }).Wide()),
	})
}

func confidenceTable(v *ui.Visit, platforms []Confidences) table[Confidences] {
	return sorted(v, "sort", "-installs", mostRows, platforms,
		ui.ByText("platform", "Platform", func(c Confidences) string { return c.Platform }),
		ui.ByNumber("installs", "Installs", func(c Confidences) int64 { return c.Installs }),
		ui.ByNumber("guaranteed", "Guaranteed", func(c Confidences) int64 { return c.Guaranteed }),
		ui.ByNumber("high", "High", func(c Confidences) int64 { return c.High }),
		ui.ByNumber("medium", "Medium", func(c Confidences) int64 { return c.Medium }),
		ui.ByNumber("low", "Low", func(c Confidences) int64 { return c.Low }),
		ui.ByNumber("none", "No candidate", func(c Confidences) int64 { return c.NoCandidate }))
}

// band is a line of the calibration table, in percent.
type band struct {
	From, To, Stated float64
	Right            Ratio
}

func bandTable(v *ui.Visit, calibration []Band) table[band] {
	var list []band
	for _, b := range calibration {
		list = append(list, band{100 * b.From, 100 * b.To, 100 * b.Stated, Ratio{b.Right, b.Installs}})
	}
	probability := ui.ByNumber("probability", "Probability", func(b band) float64 { return b.From })
	probability.Numeric = false
	return sorted(v, "sort_calibration", "-probability", mostRows, list, probability,
		ui.ByNumber("installs", "Installs", func(b band) int64 { return b.Right.Whole }),
		ui.ByNumber("stated", "Stated, on average", func(b band) float64 { return b.Stated }),
		ui.ByNumber("right", "Link was right", func(b band) float64 { return b.Right.Percent() }))
}

// signalTable starts in the order of an install's page.
func signalTable(v *ui.Visit, agreements []Agreement) table[Agreement] {
	list := slices.SortedFunc(slices.Values(agreements), func(a, b Agreement) int { return compareSignalOrder(a.Signal, b.Signal) })
	for i := range list {
		list[i].Signal = signalName(list[i].Signal)
	}
	return sorted(v, "sort_signals", "", len(list), list,
		ui.ByText("signal", "Signal", func(a Agreement) string { return a.Signal }),
		ui.ByNumber("agree", "Agrees", func(a Agreement) int64 { return a.Agree }),
		ui.ByNumber("mismatch", "Differs", func(a Agreement) int64 { return a.Mismatch }),
		ui.ByNumber("missing", "Unknown", func(a Agreement) int64 { return a.Missing }))
}

// Name is the model as people know it.
func (m Model) Name() string {
	if m.MarketingName != "" {
		return m.MarketingName
	} else if m.Model == reports.None {
		return reports.None
	}
	return ui.ModelName(m.Manufacturer, m.Model)
}

func (p *pages) showDevices(v *ui.Visit, s Scope) error {
	d, err := p.Devices(v.Context(), v.Account, s)
	if err != nil {
		return err
	}
	type namedModel struct {
		Model
		Name string
	}
	models := make([]namedModel, len(d.Models))
	for i, m := range d.Models {
		models[i] = namedModel{m, m.Name()}
	}
	return v.Render(devicesPage, "Devices", struct {
		Coverage
		Models    table[namedModel]
		Campaigns table[SearchAdsCampaign]
		Lists     []bars
	}{
		d.Coverage,
		sorted(v, "sort", "-installs", mostRows, models,
			ui.ByText("model", "Model", func(m namedModel) string { return m.Name }),
			ui.ByNumber("installs", "Installs", func(m namedModel) int64 { return m.Installs }),
			ui.ByNumber("reinstalls", "Reinstalls", func(m namedModel) int64 { return m.Reinstalls })),
		searchAdsTable(v, d.SearchAdsCampaigns),
		[]bars{
			shares("Connections", "installs and reinstalls", d.Connectivity, topNetworks, ui.Label),
			shares("Carriers", "installs and reinstalls, by MCC-MNC", d.Carriers, topLines, func(code string) string { return code }),
			shares("Apple Search Ads", "installs that sent a token", d.SearchAds, mostRows, ui.Label),
		},
	})
}

func searchAdsTable(v *ui.Visit, campaigns []SearchAdsCampaign) table[SearchAdsCampaign] {
	id := ui.ByNumber("id", "Campaign id", func(c SearchAdsCampaign) int64 { return c.CampaignID })
	id.Numeric = false
	return sorted(v, "sort_ads", "-installs", mostRows, campaigns, id,
		ui.ByText("claim", "Claim", func(c SearchAdsCampaign) string { return c.ClaimType }),
		ui.ByNumber("installs", "Installs", func(c SearchAdsCampaign) int64 { return c.Installs }))
}
