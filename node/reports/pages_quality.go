package reports

import (
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

var qualityPage, devicesPage = newPage("quality"), newPage("devices")

func shares(list []reports.Share, name func(string) string) []ui.Bar {
	return ui.Bars(list, func(s reports.Share) ui.Bar { return ui.Bar{Name: name(s.Name), Count: s.Count} })
}

func (p *pages) showQuality(v *ui.Visit, scope Scope) error {
	within := scope.Range()
	quality, err := p.Quality(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(qualityPage, "Match quality", struct {
		Quality
		Statuses []ui.Bar
		Bands    []band
		Compared []reports.Agreement
	}{quality, shares(quality.ReferrerStatuses, ui.Label), bands(quality.Calibration), named(quality.Signals)})
}

// band is a line of the calibration table, in percent.
type band struct {
	From, To, Stated float64
	Right            Ratio
}

func bands(calibration []reports.Band) (list []band) {
	for _, b := range calibration {
		list = append(list, band{100 * b.From, 100 * b.To, 100 * b.Stated, Ratio{b.Right, b.Installs}})
	}
	return list
}

// named returns the agreements in the order of the pages, with the signals' names.
func named(agreements []reports.Agreement) []reports.Agreement {
	list := slices.SortedFunc(slices.Values(agreements), func(a, b reports.Agreement) int {
		return compareSignalOrder(a.Signal, b.Signal)
	})
	for i := range list {
		list[i].Signal = signalName(list[i].Signal)
	}
	return list
}

func (p *pages) showDevices(v *ui.Visit, scope Scope) error {
	within := scope.Range()
	d, err := p.Devices(v.Context(), v.Account.ID, within)
	if err != nil {
		return err
	}
	return v.Render(devicesPage, "Devices", struct {
		Devices
		Lists []bars
	}{d, []bars{
		{Title: "Connections", Unit: "installs and reinstalls", Bars: shares(d.Connectivity, ui.Label)},
		{Title: "Carriers", Unit: "installs and reinstalls, by MCC-MNC", Bars: shares(d.Carriers, func(code string) string {
			return code
		})},
		{Title: "Apple Search Ads", Unit: "installs that sent a token", Bars: shares(d.SearchAds, ui.Label)},
	}})
}
