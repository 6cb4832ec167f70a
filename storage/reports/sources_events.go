package reports

import (
	"slices"

	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/money"
)

// Most events are custom ones, which only Events counts. Leads and payments are read
// again as sources of their own, so that revenue never costs a pass over the others.

// eventTable is events or erased_events.
type eventTable struct {
	name, erased string
	times        string // how many events a row stands for; only a single one has an amount
	payer        string
	install      columns
	joins        []join
	ids          func(ids ...string) []string
	// tap gives the tap that one of two columns names, with the joins that find it.
	tap func(alias, id, kept string) (tap, []join)
}

var liveTable = eventTable{
	name: "events", erased: "0", times: "1", payer: payerOf("r."),
	install: func(name string) string {
		return `coalesce(install.` + name + `, ` + jsonText("swept_install.kept", Dimension(name)) + `)`
	},
	joins: []join{
		{"install", "app_installs", `install.id = r.install_id AND +install.user_id = r.user_id`}, joinSwept("install", "r.install_id"),
	},
	ids: func(ids ...string) []string { return append(ids, "r.install_id") },
	tap: func(alias, id, _ string) (tap, []join) { return joinedTap(alias), joinTap(alias, id) },
}

var erasedTable = eventTable{
	name: "erased_events", erased: "1", times: "r.times", payer: `coalesce('p' || r.payer, 'x' || r.seq)`,
	install: columnsOf("r.install_"),
	ids:     func(...string) []string { return nil },
	tap:     func(_, _, kept string) (tap, []join) { return keptTap(kept), nil },
}

// payerOf names who made a purchase, as well as its row can.
func payerOf(prefix string) string {
	return `coalesce('c' || ` + prefix + `customer_id, 'i' || ` + prefix + `install_id, 'd' || ` + prefix + `device_id,
		't' || ` + prefix + `original_transaction_id, 't' || ` + prefix + `transaction_id, 'e' || ` + prefix + `seq)`
}

// These are every row of their tables.
var (
	Events       = liveTable.all()
	ErasedEvents = erasedTable.all()
)

var outcomes, erasedOutcomes = liveTable.outcomes(), erasedTable.outcomes()

// cohortPayments have the dimensions of the install whose value they add to.
var cohortPayments = []*Source{liveTable.byCohort(), erasedTable.byCohort()}

// An event is inside the window of the link that last opened the app: that of the link's app, else of the oldest app.
const reopened = `reopener.seq IS NOT NULL`

var reopener = join{"reopener", "links", `reopener.seq = r.open_link_seq AND r.open_age <= 3600000 * coalesce((
	SELECT reengagement_window_hours FROM apps WHERE seq = coalesce(
		(SELECT seq FROM apps WHERE id = reopener.app_id), (SELECT min(seq) FROM apps WHERE user_id = r.user_id))), ` + deploymentWindow + `)`}

const windowSettings = `SELECT ` + deploymentWindow + ` || coalesce((
	SELECT group_concat(seq || ':' || reengagement_window_hours ORDER BY seq) || '/' || (SELECT min(seq) FROM apps WHERE user_id = ?1)
	FROM apps WHERE user_id = ?1), '')`

var (
	accountCurrency = money.AccountCurrencySQL("?1")
	netRevenue      = activity.NetRevenueSQL("r", "?1")
	sentRevenue     = `r.revenue * ` + activity.SignSQL("r")
	lacksRate       = `(` + sentRevenue + ` != 0 AND ` + activity.BaseAmountSQL("r", "?1") + ` IS NULL)`

	// A sandbox counts only in a test account.
	isReal     = `(r.store_environment IS NOT '` + string(activity.Sandbox) + `' OR (SELECT parent_id IS NOT NULL FROM users WHERE id = ?1))`
	isPurchase = `(r.transaction_type = '` + string(activity.Purchase) + `' AND r.revenue > 0 AND ` + isReal + `)`
	isTrial    = `(r.transaction_type = '` + string(activity.Purchase) + `' AND r.trial = '` + string(activity.TrialStarted) + `' AND ` + isReal + `)`
)

func (t eventTable) joinOrigin(alias string, role string) join {
	return join{alias, "event_origins", alias + `.event_seq = r.seq AND ` + alias + `.erased = ` + t.erased + ` AND ` + alias + `.role = '` + role + `'`}
}

// orLent takes from the customer's first touch what comes with its credit.
func (t eventTable) orLent(name string) string {
	own, lent := t.install(name), "origin."+name
	switch name {
	case "match_source":
		return `iif(r.by_customer, ` + lent + `, ` + own + `)`
	case "country", "app_id":
		return `coalesce(` + own + `, iif(r.by_customer, ` + lent + `, NULL))`
	}
	return own
}

// latest is the table's rows, as the link that last opened the app has earned them.
func (t eventTable) latest(name string) Source {
	id := `iif(` + reopened + `, r.open_click_id, r.matched_click_id)`
	behind, tapJoins := t.tap("tap", id, `iif(`+reopened+`, r.open_tap, r.tap)`)
	return Source{
		name: name, table: t.name, time: "created_at", credits: t.ids(id), settings: windowSettings,
		joins: slices.Concat([]join{reopener, t.joinOrigin("origin", string(activity.FirstTouch))},
			t.joins, tapJoins, joinAd("ad", "r.ad_campaign_seq")),
		dimensions: eventDimensions(reopened, behind, t.orLent),
	}
}

func (t eventTable) all() *Source {
	s := t.latest(t.name)
	s.dimensions = withFacets(s.dimensions, anEvent)
	s.metrics = map[Metric]string{EventCount: t.times, ReopenEvents: `(` + reopened + `) * ` + t.times}
	return define(s)
}

func (t eventTable) outcomes() *Source {
	s := t.latest(t.name + " outcomes")
	s.counted, s.settings = `r.type IN ('lead', 'conversion')`, windowSettings+` || `+accountCurrency
	s.details, s.personal = map[string]string{payerColumn: `iif(` + isPurchase + `, ` + t.payer + `, NULL)`}, []string{payerColumn}
	proceeds := activity.NetProceedsSQL("r", "?1")
	s.metrics = map[Metric]string{
		Leads: `(r.type = 'lead') * ` + t.times, Revenue: netRevenue, ReopenRevenue: `(` + reopened + `) * ` + netRevenue,
		Purchases: isPurchase, Payers: isPurchase, Trials: isTrial + ` * ` + t.times,
		ProceedsSum: proceeds, WithoutProceeds: netRevenue + ` != 0 AND ` + proceeds + ` IS NULL`,
	}
	s = withWaiting(s)
	s.firstTouch = t.byFirstTouch(s)
	return define(s)
}

// byFirstTouch ignores the link that last opened the app. An install keeps its own country.
func (t eventTable) byFirstTouch(s Source) *Source {
	own, ownJoins := t.tap("own_tap", "r.matched_click_id", "r.tap")
	first, firstJoins := t.tap("first_tap", "origin.matched_click_id", "origin.tap")
	s.name, s.credits = t.name+" by first touch", t.ids("r.matched_click_id", "origin.matched_click_id")
	s.joins = slices.Concat([]join{reopener, t.joinOrigin("origin", string(activity.FirstTouch))}, t.joins,
		ownJoins, firstJoins, joinAd("ad", "r.ad_campaign_seq"), joinAd("first_ad", "origin.ad_campaign_seq"))
	latest, ofFirst := s.dimensions, installDimensions(columnsOf("origin."), first, "first_ad")
	s.dimensions = eventDimensions("false", own, t.install)
	for d, sql := range s.dimensions {
		if d.comesWithCredit() {
			s.dimensions[d] = `iif(origin.seq IS NULL, ` + sql + `, ` + ofFirst[d] + `)`
		}
	}
	s.dimensions[Country] = `coalesce(` + t.install("country") + `, ` + s.dimensions[Country] + `)`
	s.dimensions[App] = `coalesce(` + t.orLent("app_id") + `, ` + s.dimensions[Link] + `)`
	s.dimensions[waitingCode] = latest[waitingCode]
	return define(s)
}

// comesWithCredit reports whether a dimension's value depends on what earned the row.
func (d Dimension) comesWithCredit() bool {
	return d == Link || d == Tag || d == MatchSource || slices.Contains(tapDimensions, d)
}

// byCohort gives a payment to the install that its customer's value goes to, or else to its own first install.
func (t eventTable) byCohort() *Source {
	own, installed := columnsOf("r.install_"), "r.installed_at"
	if t.name == liveTable.name {
		own = columnsOf("install.")
		installed = `iif(` + activity.AppRevenueSQL("r") + ` AND ` + installs.FirstSQL("install.") + `, install.created_at, NULL)`
	}
	of := func(name string) string { return `iif(cohort.seq IS NULL, ` + own(name) + `, cohort.` + name + `)` }
	behind, tapJoins := t.tap("tap", of("matched_click_id"), of("tap"))
	return define(withWaiting(Source{
		name: t.name + " by cohort", table: t.name, time: "created_at", counted: sentRevenue + ` != 0`,
		joins:   slices.Concat([]join{t.joinOrigin("cohort", string(activity.Cohort))}, t.joins, tapJoins, joinAd("ad", of("ad_campaign_seq"))),
		credits: t.ids(of("matched_click_id")), settings: `SELECT ` + accountCurrency,
		dimensions: installDimensions(of, behind, "ad"),
		metrics:    map[Metric]string{CohortRevenue: netRevenue},
		details:    map[string]string{installedColumn: `coalesce(coalesce(cohort.began_at, ` + installed + `) / 900000, -1)`},
	}))
}

// withWaiting adds what ReadUnconverted asks for.
func withWaiting(s Source) Source {
	s.dimensions[waitingCode] = `iif(` + lacksRate + `, coalesce(r.currency, ''), '` + None + `')`
	s.metrics[waitingCount], s.metrics[waitingAmount] = lacksRate, `iif(`+lacksRate+`, `+sentRevenue+`, 0)`
	return s
}
