package reportpages

import (
	"math"

	"tapline/node/dashboard/ui"
	"tapline/node/reports"
	"tapline/storage/reporting"
)

var qualityPage, devicesPage, cohortsPage = newPage("quality"), newPage("devices"), newPage("cohorts")

func shares(list []reporting.Share, name func(string) string) []ui.Bar {
	return ui.Bars(list, func(s reporting.Share) ui.Bar { return ui.Bar{Name: name(s.Name), Count: s.Count} })
}

func showQuality(v *ui.Visit, within reports.Range) error {
	quality, err := v.Frame.Reports.Quality(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(qualityPage, "Match quality", struct {
		reports.Quality
		Statuses []ui.Bar
	}{quality, shares(quality.ReferrerStatuses, reports.Label)})
}

func showDevices(v *ui.Visit, within reports.Range) error {
	d, err := v.Frame.Reports.Devices(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(devicesPage, "Devices", struct {
		reports.Devices
		Lists []bars
	}{d, []bars{
		{Title: "Connections", Unit: "installs and reinstalls", Bars: shares(d.Connectivity, reports.Label)},
		{Title: "Carriers", Unit: "installs and reinstalls, by MCC-MNC", Bars: shares(d.Carriers, func(code string) string { return code })},
		{Title: "Apple Search Ads", Unit: "installs that sent a token", Bars: shares(d.SearchAds, reports.Label)},
	}})
}

type cohorts struct {
	reports.Cohorts
	Platforms []string
}

// Heat is from 0 to 5, against the best week.
func (c cohorts) Heat(r reports.Ratio) int {
	best := 1.0
	for _, week := range c.Weeks {
		for _, active := range week.Active {
			best = max(best, active.Percent())
		}
	}
	return int(math.Ceil(5 * r.Percent() / best))
}

func showCohorts(v *ui.Visit) error {
	filter := reporting.CohortFilter{Link: v.Query("link"), Campaign: v.Query("campaign"), Platform: v.Query("platform")}
	report, err := v.Frame.Reports.Cohorts(v.Context(), v.Account.ID, reports.CohortDays, filter)
	if err != nil {
		return err
	}
	return v.Render(cohortsPage, "Cohorts", cohorts{report, platforms})
}
