package rollups

import (
	"maps"
	"slices"
)

// Source is a table that can be added up. In its SQL the row is r.
type Source struct {
	table, time string
	counted     string            // which rows count at all
	metrics     map[Metric]string // what one row adds to each
	dimensions  map[Dimension]string
}

// deploymentWindow stands for REENGAGEMENT_WINDOW_HOURS in a source's SQL.
const deploymentWindow = "{reengagement_hours}"

const (
	firstInstall = `NOT r.is_reinstall AND r.install_state IS NOT 'update'`
	netRevenue   = `r.revenue_base * CASE r.transaction_type WHEN 'purchase' THEN 1 WHEN 'refund' THEN -1 ELSE 0 END`

	// Whether an event is inside the window of the link that last opened the
	// app: that of the link's app, else of the oldest app.
	reopened = `(r.open_link_seq IS NOT NULL AND coalesce(r.open_age <= 3600000 * (
		SELECT coalesce((SELECT reengagement_window_hours FROM apps WHERE seq = coalesce(
			(SELECT seq FROM apps WHERE id = l.app_id), (SELECT min(seq) FROM apps WHERE user_id = l.user_id))), ` + deploymentWindow + `)
		FROM links l WHERE l.seq = r.open_link_seq), false))`
)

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
		dimensions: inherited(`iif(r.matched, r.matched_link_seq, NULL)`, `r.matched_click_id`, map[Dimension]string{
			Device:      family("r.os"),
			AppVersion:  orNone("r.app_version"),
			MatchSource: `iif(r.matched, ` + orNone("r.match_source") + `, '` + Organic + `')`,
		}),
	}

	Opens = &Source{
		table: "app_opens", time: "created_at",
		metrics: map[Metric]string{OpenCount: "1"},
		dimensions: inherited(`r.link_seq`, `r.click_id`, map[Dimension]string{
			Device: family("r.os"), AppVersion: orNone("r.app_version"),
		}),
	}

	Events = &Source{
		table: "events", time: "created_at",
		counted: `r.type IN ('lead', 'conversion') OR r.open_link_seq IS NOT NULL`,
		metrics: map[Metric]string{
			Leads: `r.type = 'lead'`, Revenue: netRevenue, ReopenEvents: reopened, ReopenRevenue: reopened + " * " + netRevenue,
		},
		dimensions: inherited(
			`iif(`+reopened+`, r.open_link_seq, r.matched_link_seq)`, `iif(`+reopened+`, r.open_click_id, r.matched_click_id)`,
			map[Dimension]string{
				Device:      `coalesce(r.platform, 'other')`,
				AppVersion:  orNone(`(SELECT app_version FROM app_installs WHERE id = r.install_id AND user_id = r.user_id)`),
				EventSource: `coalesce(r.source, 'app')`,
				MatchSource: `CASE WHEN ` + reopened + ` THEN '` + None + `' WHEN r.matched_link_seq IS NULL THEN '` + Organic + `'
					ELSE ` + orNone(`(SELECT match_source FROM app_installs WHERE id = r.install_id AND user_id = r.user_id)`) + ` END`,
			}),
	}

	rawSources = []*Source{Clicks, Installs, Opens, Events}
)

// These two share the installs' time and dimensions. A row of cohortEvents is a
// first install beside one of its conversions.
var (
	cohort = &Source{
		table: Installs.table, time: Installs.time, counted: firstInstall, dimensions: Installs.dimensions,
		metrics: map[Metric]string{Cohort: "1"},
	}
	cohortEvents = &Source{
		table: `(SELECT i.*, e.revenue_base, e.transaction_type FROM app_installs i
			CROSS JOIN events e INDEXED BY events_by_install ON e.user_id = i.user_id AND e.install_id = i.id
			WHERE e.type = 'conversion' AND e.source IS NOT 'web')`,
		time: Installs.time, counted: firstInstall, dimensions: Installs.dimensions,
		metrics: map[Metric]string{CohortRevenue: netRevenue},
	}
	cohortSources = []*Source{cohort, cohortEvents}
)

var linkDaily = &Source{
	table: "link_daily", time: "day", metrics: storedMetrics(),
	dimensions: map[Dimension]string{Link: "r.link_seq", Device: "r.platform"},
}

// breakdownBy is the stored totals by one dimension, or by time alone.
func breakdownBy(d Dimension) *Source {
	return &Source{
		table: "breakdowns", time: "starts_at", counted: "r.dimension = '" + string(d) + "'",
		metrics: storedMetrics(), dimensions: map[Dimension]string{d: "r.value"},
	}
}

func storedMetrics() map[Metric]string {
	columns := map[Metric]string{}
	for _, m := range RolledUp {
		columns[m] = "r." + string(m)
	}
	return columns
}

// Has reports whether a metric can be grouped or filtered by all the dimensions.
func (m Metric) Has(dimensions []Dimension) bool {
	return slices.ContainsFunc(slices.Concat(rawSources, cohortSources), func(s *Source) bool {
		return s.metrics[m] != "" && s.has(dimensions)
	})
}

func (s *Source) has(dimensions []Dimension) bool {
	return !slices.ContainsFunc(dimensions, func(d Dimension) bool { return s.dimensions[d] == "" })
}

func ownDimensions() map[Dimension]string {
	sql := map[Dimension]string{Link: "r.link_seq", Device: "coalesce(r.device_type, 'other')"}
	for d, column := range tapColumns {
		sql[d] = orNone(column)
	}
	return sql
}

// inherited gives a row the dimensions of its tap. With no tap stored, the link's
// own campaign and UTM values stand in.
func inherited(link, tap string, own map[Dimension]string) map[Dimension]string {
	sql := map[Dimension]string{Link: "coalesce(" + link + ", 0)"}
	for d, column := range tapColumns {
		value := `(SELECT ` + orNone(column) + ` FROM clicks WHERE id = ` + tap + ` AND user_id = r.user_id)`
		if slices.Contains(linkColumns, d) {
			value += `, (SELECT coalesce(l.` + string(d) + `, (SELECT ` + string(d) + ` FROM link_templates WHERE id = l.template_id))
				FROM links l WHERE l.seq = ` + link + `)`
		}
		sql[d] = `iif(` + link + ` IS NULL, '` + Organic + `', ` + orNone(value) + `)`
	}
	maps.Copy(sql, own)
	return sql
}

func orNone(value string) string { return "coalesce(" + value + ", '" + None + "')" }

func family(os string) string {
	return "CASE lower(" + os + ") WHEN 'ios' THEN 'ios' WHEN 'android' THEN 'android' ELSE 'other' END"
}
