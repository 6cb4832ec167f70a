package reports

import (
	"context"
	"slices"

	"tapline/storage/reports"
)

const (
	delaySample   = 5000
	topRejections = 10
	topBuilds     = 20
	topNetworks   = 6
)

// The referrer statuses in which the store may have had a referrer that was not read.
var missedReferrer = []string{"service_unavailable", "timeout", "error", "not_available"}

// Ratio is a part of a whole.
type Ratio struct {
	Part  int64 `json:"part"`
	Whole int64 `json:"whole"`
}

// Percent is 0 for an empty whole.
func (r Ratio) Percent() float64 { return perHundred(r.Part, r.Whole) }

func (r *Ratio) add(part, whole int64) { r.Part, r.Whole = r.Part+part, r.Whole+whole }

// Quality is how well installs are matched. It counts reinstalls and updates too.
type Quality struct {
	Range            Range `json:"range"`
	Credited         Ratio `json:"credited"`
	ReferrerCoverage Ratio `json:"referrer_coverage"` // of Android installs
	ReferrerMissing  Ratio `json:"referrer_missing"`
	// FingerprintAccuracy is how often the fingerprint would have credited the link that a signal proved.
	FingerprintAccuracy Ratio `json:"fingerprint_accuracy"`
	Updates             int64 `json:"updates"`
	// The times from tap to first launch, in milliseconds, over Delays installs.
	MedianDelay int64 `json:"median_delay_ms"`
	P90Delay    int64 `json:"p90_delay_ms"`
	Delays      int   `json:"delays"`

	Platforms        []reports.Confidences `json:"platforms"`
	ReferrerStatuses []reports.Share       `json:"referrer_statuses"`
	Signals          []reports.Agreement   `json:"signals"`
	Calibration      []reports.Band        `json:"calibration"`
	Rejections       []reports.Rejection   `json:"rejections"`
	Builds           []reports.AppBuild    `json:"sdk_builds"`
}

// Quality reads raw rows.
func (r *Reporter) Quality(ctx context.Context, accountID int64, within Range) (Quality, error) {
	report, period := Quality{Range: within}, within.of(accountID)
	var delays []int64
	err := r.together(ctx,
		into(&report.Signals, period.Agreements),
		into(&report.Calibration, period.Calibration),
		top(&report.Builds, period.Builds, topBuilds),
		into(&report.Platforms, period.Confidences),
		into(&report.ReferrerStatuses, period.ReferrerStatuses),
		top(&delays, period.Delays, delaySample),
		top(&report.Rejections, period.Rejections, topRejections),
	)
	for _, p := range report.Platforms {
		report.Credited.add(p.Credited, p.Installs)
		report.FingerprintAccuracy.add(p.ShadowAgreed, p.Shadowed)
		report.Updates += p.Updates
	}
	for _, status := range report.ReferrerStatuses {
		report.ReferrerCoverage.Whole += status.Count
		if status.Name == "ok" {
			report.ReferrerCoverage.Part = status.Count
		} else if slices.Contains(missedReferrer, status.Name) {
			report.ReferrerMissing.Part += status.Count
		}
	}
	report.ReferrerMissing.Whole = report.ReferrerCoverage.Whole
	if report.Delays = len(delays); report.Delays > 0 {
		nearestRank := func(percent int) int64 { return delays[(len(delays)*percent-1)/100] }
		report.MedianDelay, report.P90Delay = nearestRank(50), nearestRank(90)
	}
	return report, err
}

// Devices is what a range's installs were on, and what Apple said of them.
type Devices struct {
	Range              Range                       `json:"range"`
	Models             []reports.Model             `json:"models"`
	Carriers           []reports.Share             `json:"carriers"`
	Connectivity       []reports.Share             `json:"connectivity"`
	SearchAds          []reports.Share             `json:"search_ads"`
	SearchAdsCampaigns []reports.SearchAdsCampaign `json:"search_ads_campaigns"`
}

// Devices reads raw rows.
func (r *Reporter) Devices(ctx context.Context, accountID int64, within Range) (Devices, error) {
	d, period := Devices{Range: within}, within.of(accountID)
	err := r.together(ctx,
		top(&d.Models, period.Models, topLines),
		top(&d.Carriers, period.Carriers, topLines),
		top(&d.Connectivity, period.Connectivity, topNetworks),
		into(&d.SearchAds, period.SearchAdsStatuses),
		top(&d.SearchAdsCampaigns, period.SearchAdsCampaigns, topLines),
	)
	return d, err
}
