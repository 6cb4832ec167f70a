package reports

import (
	"fmt"

	"tapline/storage/money"
)

// Metric is something that is counted, under its column's name.
type Metric string

// Installs are first installs: neither reinstalls nor updates. Revenue is net.
const (
	ClickCount      Metric = "clicks"
	InstallCount    Metric = "installs"
	MatchedInstalls Metric = "matched_installs"
	Reinstalls      Metric = "reinstalls"
	OpenCount       Metric = "opens"
	Leads           Metric = "leads"
	Revenue         Metric = "revenue"
	ReopenEvents    Metric = "reopen_events" // credited to a link because it opened the app
	ReopenRevenue   Metric = "reopen_revenue"

	// These two are never rolled up: the first installs that still have their
	// row, and the revenue that they have brought so far.
	Cohort        Metric = "cohort"
	CohortRevenue Metric = "cohort_revenue"
)

// RolledUp is the metrics that the rollups hold.
var RolledUp = []Metric{ClickCount, InstallCount, MatchedInstalls, Reinstalls, OpenCount, Leads, Revenue, ReopenEvents, ReopenRevenue}

// Totals has a field for each of RolledUp.
type Totals struct {
	Clicks          int64        `db:"clicks"`
	Installs        int64        `db:"installs"`
	MatchedInstalls int64        `db:"matched_installs"`
	Reinstalls      int64        `db:"reinstalls"`
	Opens           int64        `db:"opens"`
	Leads           int64        `db:"leads"`
	Revenue         money.Amount `db:"revenue"`
	ReopenEvents    int64        `db:"reopen_events"`
	ReopenRevenue   money.Amount `db:"reopen_revenue"`
}

// add adds other, or with a sign of -1 takes it away.
func (t *Totals) add(other Totals, sign int64) {
	t.Clicks += sign * other.Clicks
	t.Installs += sign * other.Installs
	t.MatchedInstalls += sign * other.MatchedInstalls
	t.Reinstalls += sign * other.Reinstalls
	t.Opens += sign * other.Opens
	t.Leads += sign * other.Leads
	t.Revenue = t.Revenue.Plus(money.Amount(sign) * other.Revenue)
	t.ReopenEvents += sign * other.ReopenEvents
	t.ReopenRevenue = t.ReopenRevenue.Plus(money.Amount(sign) * other.ReopenRevenue)
}

func (m Metric) isMoney() bool { return m == Revenue || m == ReopenRevenue || m == CohortRevenue }

// sumSQL adds up a metric. SQLite fails a sum that overflows, and anyone with
// an app's public key can send amounts, so money is added in two parts.
func (m Metric) sumSQL(each string) string {
	if m.isMoney() {
		return fmt.Sprintf("sum((%[1]s) %% %[3]d) AS %[2]s, sum((%[1]s) / %[3]d) AS %[2]s_units", each, m, int64(money.Unit))
	}
	return fmt.Sprintf("sum(%s) AS %s", each, m)
}

// group is one row of a query that adds up metrics.
type group struct {
	Period int64  `db:"period"` // its start
	First  string `db:"first"`
	Second string `db:"second"`
	Totals
	Cohort        int64        `db:"cohort"`
	CohortRevenue money.Amount `db:"cohort_revenue"`

	RevenueUnits       int64 `db:"revenue_units"`
	ReopenRevenueUnits int64 `db:"reopen_revenue_units"`
	CohortRevenueUnits int64 `db:"cohort_revenue_units"`
}

func (g group) joinMoney() group {
	g.Revenue = money.FromParts(g.RevenueUnits, int64(g.Revenue))
	g.ReopenRevenue = money.FromParts(g.ReopenRevenueUnits, int64(g.ReopenRevenue))
	g.CohortRevenue = money.FromParts(g.CohortRevenueUnits, int64(g.CohortRevenue))
	return g
}
