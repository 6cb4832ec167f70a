package reports

import (
	"slices"

	"tapline/storage/installs"
)

var firstInstall = installs.FirstSQL("r.")

// The tables of raw rows, beside Events.
var (
	Clicks = define(Source{
		name: "clicks", table: "clicks", time: "clicked_at",
		metrics: map[Metric]string{ClickCount: "1"}, dimensions: clickDimensions(),
	})

	Installs = define(Source{
		name: "installs", table: "app_installs", time: "created_at",
		joins:   slices.Concat(joinTap("tap", "r.matched_click_id"), joinAd("ad", "r.ad_campaign_seq")),
		credits: []string{"r.matched_click_id"}, metrics: installMetrics(), personal: personalFacets(),
		dimensions: withFacets(installDimensions(columnsOf("r."), joinedTap("tap"), "ad"), liveInstall),
		details:    map[string]string{trackedColumn: "r.device_id IS NOT NULL", activeColumn: activeDays()},
	})

	Opens = define(Source{
		name: "opens", table: "app_opens", time: "created_at",
		joins: joinTap("tap", "r.click_id"), credits: []string{"r.click_id"},
		metrics: map[Metric]string{OpenCount: "1"}, dimensions: openDimensions(joinedTap("tap")),
	})
)

// What KeepTotals has left of erased rows. It is counted as they were.
var (
	erasedInstalls = define(Source{
		name: "erased installs", table: "erased_installs", time: "created_at",
		joins: joinAd("ad", "r.ad_campaign_seq"), metrics: installMetrics(),
		dimensions: withFacets(installDimensions(columnsOf("r."), keptTap("r.tap"), "ad"), erasedInstall),
		details:    map[string]string{trackedColumn: "r.tracked", activeColumn: "r.active_days"},
	})

	erasedOpens = define(Source{
		name: "erased opens", table: "erased_opens", time: "created_at",
		metrics: map[Metric]string{OpenCount: "r.times"}, dimensions: openDimensions(keptTap("r.tap")),
	})
)

// rawSources count each thing once, at the time when it happened.
var rawSources = []*Source{Clicks, Installs, Opens, Events, outcomes, erasedInstalls, erasedOpens, ErasedEvents, erasedOutcomes}

// blockSources are all that have blocks.
var blockSources = slices.Concat(rawSources, cohortPayments, []*Source{outcomes.firstTouch, erasedOutcomes.firstTouch, dayTotals})

func installMetrics() map[Metric]string {
	return map[Metric]string{
		InstallCount: firstInstall, MatchedInstalls: "r.matched AND " + firstInstall, Reinstalls: "r.is_reinstall",
		Launches: "1", Flagged: installs.FlaggedSQL("r."), Cohort: firstInstall, CohortActive: firstInstall,
	}
}

// sourceNamed is nil for a source of another release.
func sourceNamed(name string) *Source {
	if i := slices.IndexFunc(blockSources, func(s *Source) bool { return s.name == name }); i >= 0 {
		return blockSources[i]
	}
	return nil
}

// sourcesOf returns the raw sources that read a table.
func sourcesOf(table string) []*Source {
	return slices.DeleteFunc(slices.Clone(rawSources), func(s *Source) bool { return s.table != table })
}
