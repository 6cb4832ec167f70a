package reports

import (
	"slices"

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

	EventCount      Metric = "events"
	Purchases       Metric = "purchases" // that cost something, whether or not they were refunded
	Trials          Metric = "trials"    // that began
	ProceedsSum     Metric = "proceeds"
	WithoutProceeds Metric = "without_proceeds" // amounts that are in revenue, and whose proceeds are unknown
)

// These need raw rows.
const (
	Payers   Metric = "payers"   // distinct people with one of Purchases
	Launches Metric = "launches" // installs of every kind
	Flagged  Metric = "flagged"  // first installs with a fraud flag

	Cohort        Metric = "cohort"         // first installs whose days are whole
	CohortRevenue Metric = "cohort_revenue" // what they have paid so far
	CohortActive  Metric = "cohort_active"  // how many came back at each of Query.Ages

	waitingCount  Metric = "waiting_count"
	waitingAmount Metric = "waiting_amount"
)

// RolledUp is the metrics that link_daily holds.
var RolledUp = []Metric{ClickCount, InstallCount, MatchedInstalls, Reinstalls, OpenCount, Leads, Revenue, ReopenEvents, ReopenRevenue}

// lasting is the metrics that day_totals holds.
var lasting = slices.Concat(RolledUp, []Metric{EventCount, Purchases, Trials, ProceedsSum, WithoutProceeds})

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

// Lasting has a field for each metric that outlasts retention.
type Lasting struct {
	Totals
	Events          int64        `db:"events"`
	Purchases       int64        `db:"purchases"`
	Trials          int64        `db:"trials"`
	Proceeds        money.Amount `db:"proceeds"`
	WithoutProceeds int64        `db:"without_proceeds"`
}

// Figures are a group's metrics.
type Figures struct {
	Lasting
	Payers, Launches, Flagged int64
	Cohort                    int64
	CohortRevenue             money.Amount

	waitingCount  int64
	waitingAmount money.Amount
}

var countFields = map[Metric]func(*Figures) *int64{
	ClickCount:      func(f *Figures) *int64 { return &f.Clicks },
	InstallCount:    func(f *Figures) *int64 { return &f.Installs },
	MatchedInstalls: func(f *Figures) *int64 { return &f.MatchedInstalls },
	Reinstalls:      func(f *Figures) *int64 { return &f.Reinstalls },
	OpenCount:       func(f *Figures) *int64 { return &f.Opens },
	Leads:           func(f *Figures) *int64 { return &f.Leads },
	ReopenEvents:    func(f *Figures) *int64 { return &f.ReopenEvents },
	EventCount:      func(f *Figures) *int64 { return &f.Events },
	Purchases:       func(f *Figures) *int64 { return &f.Purchases },
	Trials:          func(f *Figures) *int64 { return &f.Trials },
	WithoutProceeds: func(f *Figures) *int64 { return &f.WithoutProceeds },
	Launches:        func(f *Figures) *int64 { return &f.Launches },
	Flagged:         func(f *Figures) *int64 { return &f.Flagged },
	Cohort:          func(f *Figures) *int64 { return &f.Cohort },
	waitingCount:    func(f *Figures) *int64 { return &f.waitingCount },
}

var moneyFields = map[Metric]func(*Figures) *money.Amount{
	Revenue:       func(f *Figures) *money.Amount { return &f.Revenue },
	ReopenRevenue: func(f *Figures) *money.Amount { return &f.ReopenRevenue },
	ProceedsSum:   func(f *Figures) *money.Amount { return &f.Proceeds },
	CohortRevenue: func(f *Figures) *money.Amount { return &f.CohortRevenue },
	waitingAmount: func(f *Figures) *money.Amount { return &f.waitingAmount },
}

func (m Metric) isMoney() bool { return moneyFields[m] != nil }

// Add adds other to f. Someone who paid in both counts as two payers.
func (f *Figures) Add(other Figures) {
	f.add(other.Lasting, 1)
	f.Payers, f.Launches, f.Flagged = f.Payers+other.Payers, f.Launches+other.Launches, f.Flagged+other.Flagged
	f.Cohort, f.CohortRevenue = f.Cohort+other.Cohort, f.CohortRevenue.Plus(other.CohortRevenue)
	f.waitingCount, f.waitingAmount = f.waitingCount+other.waitingCount, f.waitingAmount.Plus(other.waitingAmount)
}

// add adds other, or with a sign of -1 takes it away.
func (l *Lasting) add(other Lasting, sign int64) {
	l.Totals.add(other.Totals, sign)
	l.Events += sign * other.Events
	l.Purchases += sign * other.Purchases
	l.Trials += sign * other.Trials
	l.Proceeds = l.Proceeds.Plus(money.Amount(sign) * other.Proceeds)
	l.WithoutProceeds += sign * other.WithoutProceeds
}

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

// exact is a sum of amounts in two parts, which no number of them overflows:
// anyone with an app's public key can send amounts.
type exact struct{ units, millionths int64 }

func exactly(amount int64) exact {
	return exact{amount / int64(money.Unit), amount % int64(money.Unit)}
}

func (e *exact) add(other exact) {
	e.units, e.millionths = e.units+other.units, e.millionths+other.millionths
}

func (e exact) amount() money.Amount { return money.FromParts(e.units, e.millionths) }
