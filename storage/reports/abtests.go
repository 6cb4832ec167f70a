package reports

import (
	"tapline/storage"
	"tapline/storage/installs"
)

// TestTaps selects the taps of an A/B test.
type TestTaps struct {
	AccountID, LinkSeq int64
	From, To           storage.Time
	SettledBefore      storage.Time
	// An empty list keeps all.
	Devices, Countries, Languages []string
}

// Filters select the same rows for Read.
func (t TestTaps) Filters(slug string) []Filter {
	filters := []Filter{{Dimension: Link, Values: []string{slug}}}
	for _, f := range []Filter{{Device, false, t.Devices}, {"country", false, t.Countries}, {"lang", false, t.Languages}} {
		if len(f.Values) > 0 {
			filters = append(filters, f)
		}
	}
	return filters
}

// RuleInstallers is what totals cannot say of a rule's first installs, since they know
// neither the address of an install's tap nor its time.
type RuleInstallers struct {
	Rule string `db:"rule"` // "" for none
	// Shift turns the installs made during the test into those of its taps.
	Shift int64 `db:"shift"`
	// Repeats is by how much the squares of each address's installs exceed their sum.
	Repeats int64 `db:"repeats"`
	// Settled counts the addresses from which a tap before SettledBefore earned an install.
	Settled int64 `db:"settled"`
}

// Installers reads the link's installs since the test began, and no other rows.
func (t TestTaps) Installers(q storage.Querier) ([]RuleInstallers, error) {
	among := func(column, list string) string {
		return ` AND (json_array_length(` + list + `) = 0 OR ` + column + ` IN (SELECT value FROM json_each(` + list + `)))`
	}
	list := func(values []string) string { return storage.List(append([]string{}, values...)) }
	tested := `coalesce(c.clicked_at >= ?3 AND c.clicked_at < ?4` +
		among("c.device_type", "?6") + among("c.country", "?7") + among("c.lang", "?8") + `, false)`
	// Totals go by an install's own device and country, which need not be its tap's.
	totalled := `coalesce(r.created_at < ?4` +
		among(installs.PlatformSQL("r.os"), "?6") + among("coalesce(r.country, c.country)", "?7") + among("c.lang", "?8") + `, false)`
	return storage.All[RuleInstallers](q, `SELECT rule, sum(tested - during) AS shift, sum(tested * (tested - 1)) AS repeats,
			sum(settled) AS settled
		FROM (SELECT coalesce(c.routing_rule, '') AS rule, sum(`+tested+`) AS tested, sum(`+totalled+`) AS during,
				max(`+tested+` AND c.clicked_at < ?5) AS settled
			FROM app_installs r INDEXED BY app_installs_of_link LEFT JOIN clicks c ON c.id = r.matched_click_id AND c.user_id = ?1
			WHERE r.matched_link_seq = ?2 AND r.created_at >= ?3 AND r.matched AND `+installs.FirstSQL("r.")+`
			GROUP BY 1, coalesce(c.ip_hash, r.seq))
		GROUP BY rule`,
		t.AccountID, t.LinkSeq, int64(t.From), int64(t.To), int64(t.SettledBefore), list(t.Devices), list(t.Countries), list(t.Languages))
}
