package reports

import (
	"math"

	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

var qualityPage, devicesPage, cohortsPage = newPage("quality"), newPage("devices"), newPage("cohorts")

func shares(list []reports.Share, name func(string) string) []ui.Bar {
	return ui.Bars(list, func(s reports.Share) ui.Bar { return ui.Bar{Name: name(s.Name), Count: s.Count} })
}

func (p *pages) showQuality(v *ui.Visit, within Range) error {
	quality, err := p.Quality(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(qualityPage, "Match quality", struct {
		Quality
		Statuses []ui.Bar
	}{quality, shares(quality.ReferrerStatuses, ui.Label)})
}

func (p *pages) showDevices(v *ui.Visit, within Range) error {
	d, err := p.Devices(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(devicesPage, "Devices", struct {
		Devices
		Lists []bars
	}{d, []bars{
		{Title: "Connections", Unit: "installs and reinstalls", Bars: shares(d.Connectivity, ui.Label)},
		{Title: "Carriers", Unit: "installs and reinstalls, by MCC-MNC", Bars: shares(d.Carriers, func(code string) string { return code })},
		{Title: "Apple Search Ads", Unit: "installs that sent a token", Bars: shares(d.SearchAds, ui.Label)},
	}})
}

type cohorts struct {
	Cohorts
	Platforms []string
}

// Heat is from 0 to 5, against the best week.
func (c cohorts) Heat(r Ratio) int {
	best := 1.0
	for _, week := range c.Weeks {
		for _, active := range week.Active {
			best = max(best, active.Percent())
		}
	}
	return int(math.Ceil(5 * r.Percent() / best))
}

func (p *pages) showCohorts(v *ui.Visit) error {
	filter := reports.CohortFilter{Link: v.Query("link"), Campaign: v.Query("campaign"), Platform: v.Query("platform")}
	report, err := p.Cohorts(v.Context(), v.Account.ID, CohortDays, filter)
	if err != nil {
		return err
	}
	return v.Render(cohortsPage, "Cohorts", cohorts{report, platforms})
}
