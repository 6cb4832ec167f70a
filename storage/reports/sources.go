package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// Source is a table that can be added up. In its SQL the row is r, and in its
// metrics and its table ?1 is the account.
type Source struct {
	table, time string
	counted     string            // which rows count at all
	metrics     map[Metric]string // what one row adds to each
	dimensions  map[Dimension]string
	tapID       string               // names the tap that a row is credited to, where Value needs it
	firstTouch  map[Dimension]string // the dimensions by first touch, if those differ
	waiting     string               // a joined table, cut down to the amounts that have no rate
	// Most accounts have no rows in a sparse table, and a look costs less than preparing a sum.
	sparse bool
}

// deploymentWindow stands for REENGAGEMENT_WINDOW_HOURS in a source's SQL.
const deploymentWindow = "{reengagement_hours}"

const (
	countedEvent = `r.type IN ('lead', 'conversion') OR r.open_link_seq IS NOT NULL`

	// Whether an event is inside the window of the link that last opened the
	// app: that of the link's app, else of the oldest app.
	reopened = `(r.open_link_seq IS NOT NULL AND coalesce(r.open_age <= 3600000 * (
		SELECT coalesce((SELECT reengagement_window_hours FROM apps WHERE seq = coalesce(
			(SELECT seq FROM apps WHERE id = l.app_id), (SELECT min(seq) FROM apps WHERE user_id = l.user_id))), ` + deploymentWindow + `)
		FROM links l WHERE l.seq = r.open_link_seq), false))`

	eventsTap = `iif(` + reopened + `, r.open_click_id, r.matched_click_id)`
)

var firstInstall, netRevenue = installs.FirstSQL("r."), activity.NetRevenueSQL("r", "?1")

// The tables of raw rows.
var (
	Clicks = &Source{
		table: "clicks", time: "clicked_at",
		metrics:    map[Metric]string{ClickCount: "1"},
		dimensions: ownDimensions(),
	}

	Installs = &Source{
		table: "app_installs", time: "created_at",
		metrics: map[Metric]string{
			InstallCount: firstInstall, MatchedInstalls: "r.matched AND " + firstInstall, Reinstalls: "r.is_reinstall",
		},
		dimensions: installDimensions("r.", storedTap("r.matched_click_id")), tapID: "r.matched_click_id",
	}

	Opens = &Source{
		table: "app_opens", time: "created_at",
		metrics:    map[Metric]string{OpenCount: "1"},
		dimensions: openDimensions(storedTap("r.click_id")),
	}

	Events = &Source{
		table: "events", time: "created_at", counted: countedEvent, metrics: eventMetrics("1"), tapID: eventsTap,
		dimensions: eventDimensions(reopened, storedTap(eventsTap), liveTable.orLent(ofStoredInstall)),
		firstTouch: liveTable.firstTouchDimensions(storedTap("r.matched_click_id"), ofStoredInstall),
	}
)

func ofStoredInstall(column string) string {
	return `(SELECT ` + column + ` FROM app_installs WHERE id = r.install_id AND user_id = r.user_id)`
}

func ofKeptInstall(column string) string { return "r.install_" + column }

// What KeepTotals has left of erased rows. It is counted as they were.
var (
	erasedInstalls = &Source{
		table: "erased_installs", time: "created_at", sparse: true, metrics: Installs.metrics,
		dimensions: installDimensions("r.", keptTap("r.tap")),
	}

	erasedOpens = &Source{
		table: "erased_opens", time: "created_at", sparse: true,
		metrics:    map[Metric]string{OpenCount: "r.times"},
		dimensions: openDimensions(keptTap("r.tap")),
	}

	ErasedEvents = &Source{
		table: "erased_events", time: "created_at", sparse: true, counted: countedEvent, metrics: eventMetrics("r.times"),
		dimensions: eventDimensions(reopened, keptTap(`iif(`+reopened+`, r.open_tap, r.tap)`), erasedTable.orLent(ofKeptInstall)),
		firstTouch: erasedTable.firstTouchDimensions(keptTap("r.tap"), ofKeptInstall),
	}
)

var rawSources = []*Source{Clicks, Installs, Opens, Events, erasedInstalls, erasedOpens, ErasedEvents}

// An erased event has no amount unless it stands for one event.
func eventMetrics(times string) map[Metric]string {
	return map[Metric]string{
		Leads: `(r.type = 'lead') * ` + times, Revenue: netRevenue,
		ReopenEvents: reopened + " * " + times, ReopenRevenue: reopened + " * " + netRevenue,
	}
}

// These share the installs' time and dimensions: first installs, and each
// beside one of its conversions.
var cohortSources = []*Source{
	cohortOf(Installs),
	cohortOf(erasedInstalls),
	{
		table: `(SELECT i.*, ` + activity.NetRevenueSQL("e", "?1") + ` AS net FROM app_installs i
			CROSS JOIN events e INDEXED BY events_by_install ON e.user_id = i.user_id AND e.install_id = i.id
			WHERE ` + ownInstallRevenue + `)`,
		waiting: `(SELECT i.*, e.code, e.net FROM ` + waitingIn(Events.table) + ` e
			CROSS JOIN app_installs i ON i.id = e.install_id AND +i.user_id = e.user_id WHERE ` + ownInstallRevenue + `)`,
		time: Installs.time, counted: firstInstall, dimensions: Installs.dimensions,
		metrics: map[Metric]string{CohortRevenue: "r.net"},
	},
	{
		table: ErasedEvents.table, time: "installed_at", sparse: true,
		dimensions: installDimensions("r.install_", keptTap("r.install_tap")),
		counted:    stillInCohort("r.installed_at") + ` AND ` + erasedTable.addsToOwnInstall("r"),
		metrics:    map[Metric]string{CohortRevenue: netRevenue},
	},
	liveTable.paidElsewhere(),
	erasedTable.paidElsewhere(),
}

var ownInstallRevenue = activity.AppRevenueSQL("e") + ` AND ` + liveTable.addsToOwnInstall("e")

// Retention takes installs oldest first, and their revenue leaves the cohort with them.
func stillInCohort(installedAt string) string {
	return installedAt + ` >= (SELECT min(at) FROM (SELECT min(created_at) AS at FROM erased_installs WHERE user_id = ?1
		UNION ALL SELECT ` + quarterOf("min(created_at)") + ` FROM app_installs WHERE user_id = ?1))`
}

func cohortOf(s *Source) *Source {
	return &Source{
		table: s.table, time: s.time, sparse: s.sparse, counted: firstInstall, dimensions: s.dimensions,
		metrics: map[Metric]string{Cohort: "1"},
	}
}

var linkDaily = &Source{
	table: "link_daily", time: "day", metrics: storedMetrics(inAccountCurrency),
	dimensions: map[Dimension]string{Link: "r.link_seq", Device: "r.platform"},
}

// breakdownBy is the stored totals by one dimension, or by time alone.
// Days that an earlier release built are read as this one would have built them.
func breakdownBy(d Dimension) *Source {
	counted, value := "r.dimension = '"+string(d)+"'", "r.value"
	switch {
	case d == Network: // such a day has no ad campaign, so its sources tell its networks
		counted = `r.dimension IN ('network', 'utm_source') AND (r.dimension = 'network' OR NOT EXISTS (
			SELECT 1 FROM breakdowns WHERE user_id = r.user_id AND dimension = 'network' AND starts_at = r.starts_at))`
		value = `iif(r.dimension = 'network', r.value, ` + clicks.NetworkOfSourceSQL(storage.LowerSQL(value)) + `)`
	case d == country:
		value = `iif(r.value = '` + Organic + `', '` + None + `', r.value)`
	case slices.Contains(caseless, d):
		value = storage.LowerSQL(value)
	}
	return &Source{
		table: "breakdowns", time: "starts_at", counted: counted,
		metrics: storedMetrics(func(amount string) string { return amount }), dimensions: map[Dimension]string{d: value},
	}
}

func storedMetrics(readMoney func(column string) string) map[Metric]string {
	columns := map[Metric]string{}
	for _, m := range RolledUp {
		if columns[m] = "r." + string(m); m.isMoney() {
			columns[m] = readMoney(columns[m])
		}
	}
	return columns
}

// Table is the name of a table of raw rows.
func (s *Source) Table() string { return s.table }

// Has reports whether a metric can be grouped or filtered by all the dimensions.
func (m Metric) Has(dimensions []Dimension) bool {
	return slices.ContainsFunc(slices.Concat(rawSources, cohortSources), func(s *Source) bool {
		return s.metrics[m] != "" && s.has(dimensions)
	})
}

func (s *Source) has(dimensions []Dimension) bool {
	return !slices.ContainsFunc(dimensions, func(d Dimension) bool { return s.dimensions[d] == "" })
}
