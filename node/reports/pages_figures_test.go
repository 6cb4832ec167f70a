package reports_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"tapline/node/demo"
	"tapline/node/frame/auth"
	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
	storedreports "tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

const (
	firstSQL = `is_reinstall = 0 AND coalesce(install_state, '') != 'update'`
	netSQL   = `coalesce(sum(iif(transaction_type = 'purchase', revenue_base, 0)) - sum(iif(transaction_type = 'refund', revenue_base, 0)), 0)`
)

// history is a node with only the demo account, so that a count needs no user_id.
type history struct {
	*nodetest.Node
	t       *testing.T
	account accounts.Account
}

func demoHistory(t *testing.T, taps, days int) history {
	n := nodetest.Start(t, "SIGN_IN_RATE_LIMIT=0")
	n.CreateDemo(taps, days)
	return history{n, t, testenv.Must(accounts.ByUsername(n.DB.Reader(t.Context()), demo.Username))}
}

// span is a scope with its account, and the times that a count of raw rows keeps.
type span struct {
	reports.Scope
	Account  accounts.Account
	Name     string
	From, To storage.Time
}

// spanOf reads a screen's query for a node's first account.
func spanOf(n *nodetest.Node, query string) span {
	account := nodetest.Rows[accounts.Account](n, `SELECT * FROM users ORDER BY id`)[0]
	usual := reports.Usual{Interval: "7d", Compares: true}
	scope := testenv.Must(reports.ParseScope(testenv.Must(url.ParseQuery(query)), account, n.Clock(), usual))
	from, to := scope.Window.Span()
	return span{scope, account, query, from, to}
}

// equal compares a figure with a count from raw rows, in which `in(column)` keeps the range.
func (h history) equal(within span, got int64, query string, args ...any) {
	h.t.Helper()
	for _, column := range []string{"clicked_at", "created_at", "i.created_at", "started_at"} {
		query = strings.ReplaceAll(query, " in("+column+")", fmt.Sprintf(" %s BETWEEN %d AND %d", column, within.From, within.To-1))
	}
	if want := h.Count(query, args...); got != want {
		h.t.Errorf("%s: the figure is %d, and the rows give %d: %s %v", within.Name, got, want, query, args)
	}
}

func (h history) totals(within span, totals reports.Totals) {
	h.t.Helper()
	got := totals.Figures()
	h.equal(within, got.Clicks, `SELECT count(*) FROM clicks WHERE in(clicked_at)`)
	h.equal(within, got.Installs, `SELECT count(*) FROM app_installs WHERE in(created_at) AND `+firstSQL)
	h.equal(within, got.MatchedInstalls, `SELECT count(*) FROM app_installs WHERE in(created_at) AND matched AND `+firstSQL)
	h.equal(within, got.Reinstalls, `SELECT count(*) FROM app_installs WHERE in(created_at) AND is_reinstall`)
	h.equal(within, got.Opens, `SELECT count(*) FROM app_opens WHERE in(created_at)`)
	h.equal(within, got.Leads, `SELECT count(*) FROM events WHERE in(created_at) AND type = 'lead'`)
	h.equal(within, int64(got.Revenue), `SELECT `+netSQL+` FROM events WHERE in(created_at)`)
}

// addRarities gives the history what the demo seldom or never has.
func (h history) addRarities() {
	h.Write(func(tx *storage.Tx) error {
		for _, statement := range []string{
			`UPDATE app_installs SET fraud_flags = '["emulator","click_storm_ip"]' WHERE seq % 7 = 0`,
			`UPDATE app_installs SET blocked_by = '["emulator"]' WHERE seq % 7 = 0 AND NOT matched`,
			`UPDATE app_installs SET carrier_mcc = '262', carrier_mnc = '0' || (seq % 3) WHERE seq % 2 = 0`,
			`UPDATE app_installs SET asa_status = json_array('resolved', 'pending', 'invalid', 'expired') ->> (seq % 4),
				asa_attribution = json_object('campaign_id', seq % 3, 'claim_type', 'Click') WHERE seq % 3 != 1`,
			`UPDATE app_installs SET referrer_status = 'timeout' WHERE seq % 5 = 0`,
			`UPDATE app_installs SET device_id = NULL WHERE seq % 31 = 0`,
			`UPDATE events SET source = 'web' WHERE seq % 9 = 0`,
			`INSERT INTO rejected_requests (user_id, method, route, status, code, message, created_at)
				SELECT user_id, 'POST', 'events', 400, 'invalid', 'reason ' || (seq % 2), created_at FROM app_installs`,
		} {
			if _, err := tx.Exec(statement); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestEveryFigureEqualsACountOfRawRows(t *testing.T) {
	t.Parallel()
	h := demoHistory(t, 3000, 70)
	h.addRarities()
	if h.Count(`SELECT count(*) FROM referrals JOIN customers ON customer_id = referrer_customer_id`) == 0 {
		t.Error("no customer has a referral to check")
	}
	for _, name := range []string{"range=7d", "range=30d&tz=Asia/Kathmandu", "range=90d"} {
		within := spanOf(h.Node, name)
		h.checkOverview(within)
		h.checkQuality(within)
		h.checkDevices(within)
	}
	h.checkLinks()
	h.checkCohorts()
	h.checkPages()
}

func (h history) checkOverview(within span) {
	o := testenv.Must(h.Reports.Overview(h.t.Context(), h.account, within.Scope))
	before := span{Name: "before " + within.Name, From: 2*within.From - within.To}
	before.To = within.Window.Comparison.Until
	if o.Total.Figures().Installs == 0 || o.Fraud.Flagged == 0 || len(o.Campaigns.Lines) < 3 || len(o.Countries.Lines) != 10 ||
		o.Visitors.Count == o.Total.Figures().Clicks {
		h.t.Fatalf("too little to check: %+v", o)
	}
	h.totals(within, o.Total)
	h.totals(before, *o.Previous)
	h.equal(within, o.Visitors.Count, `SELECT count(*) FROM (SELECT 1 FROM clicks WHERE in(clicked_at) AND ip_hash NOT NULL GROUP BY ip_hash)`)
	h.equal(before, *o.Visitors.Previous, `SELECT count(*) FROM (SELECT 1 FROM clicks WHERE in(clicked_at) AND ip_hash NOT NULL GROUP BY ip_hash)`)
	h.equal(within, *o.Referrals, `SELECT count(*) FROM referrals WHERE in(created_at) AND status = 'converted'`)
	for i, date := range o.Days {
		that := span{Name: date.Date, From: within.From.Add(time.Duration(i) * day), To: within.From.Add(time.Duration(i+1) * day)}
		for _, device := range []string{"ios", "android", "desktop", "other"} {
			var got int64
			if totals, found := date.Devices[device]; found {
				got = totals.Figures().Clicks
			}
			h.equal(that, got, `SELECT count(*) FROM clicks WHERE in(clicked_at) AND coalesce(device_type, 'other') = ?`, device)
		}
	}
	const campaign = `link_params ->> 'campaign', utm_campaign`
	ofAds := map[string]string{campaign: "campaign", "utm_source": "lower(utm_source)"}
	for column, list := range map[string]reports.List{
		campaign: o.Campaigns, "utm_source": o.Sources, "country": o.Countries, "referrer": o.Referrers, "link_slug": o.Links,
	} {
		value := `coalesce(` + column + `, '(none)')`
		installs := `SELECT count(*) FROM app_installs i LEFT JOIN clicks c ON c.id = i.matched_click_id WHERE in(i.created_at) AND `
		ofAd := `coalesce((SELECT coalesce(` + ofAds[column] + `, '(none)') FROM ad_campaigns a WHERE a.seq = i.ad_campaign_seq), '(organic)')`
		for _, line := range list.Lines {
			h.equal(within, line.Clicks, `SELECT count(*) FROM clicks WHERE in(clicked_at) AND `+value+` = ?`, line.Value)
			if ofAds[column] != "" {
				h.equal(within, line.Installs, installs+firstSQL+` AND iif(matched, `+value+`, `+ofAd+`) = ?`, line.Value)
				h.equal(within, line.Reinstalls, installs+`is_reinstall AND iif(matched, `+value+`, `+ofAd+`) = ?`, line.Value)
				h.equal(within, line.Flagged,
					installs+firstSQL+` AND fraud_flags NOT NULL AND iif(c.id NOT NULL, `+value+`, `+ofAd+`) = ?`, line.Value)
			}
		}
		if ofAds[column] == "" {
			h.equal(within, list.Lines[0].Clicks, `SELECT count(*) FROM clicks WHERE in(clicked_at) GROUP BY `+value+` ORDER BY 1 DESC`)
		}
	}
	const installs = `SELECT count(*) FROM app_installs WHERE in(created_at) AND ` + firstSQL + ` AND `
	for _, line := range o.MatchSources.Lines {
		h.equal(within, line.Installs, installs+`iif(matched, match_source, '(organic)') = ?`, line.Value)
	}
	for _, flags := range append(o.FraudRules, o.Fraud) {
		h.equal(within, flags.Flagged, installs+`instr(fraud_flags, '"' || ?)`, flags.Rule)
		h.equal(within, flags.Blocked, installs+`instr(blocked_by, '"' || ?)`, flags.Rule)
	}
}

func (h history) checkQuality(within span) {
	q := testenv.Must(h.Reports.Quality(h.t.Context(), h.account, within.Scope))
	if len(q.Signals) < 5 || len(q.Calibration) == 0 || len(q.Rejections) != 2 || len(q.Builds) == 0 || q.Delays == 0 {
		h.t.Fatalf("too little to check: %+v", q)
	}
	installs := func(got int64, condition string, args ...any) {
		h.t.Helper()
		h.equal(within, got, `SELECT count(*) FROM app_installs WHERE in(created_at) AND `+condition, args...)
	}
	installs(q.Credited.Whole, `true`)
	installs(q.Credited.Part, `matched`)
	installs(q.Updates, `install_state = 'update'`)
	installs(q.ReferrerCoverage.Whole, `os LIKE 'android'`)
	installs(q.ReferrerCoverage.Part, `os LIKE 'android' AND referrer_status = 'ok'`)
	installs(q.ReferrerMissing.Part, `os LIKE 'android' AND referrer_status IN ('service_unavailable', 'timeout', 'error', 'not_available')`)
	installs(q.FingerprintAccuracy.Whole, `match_details ->> 'shadow' NOT NULL`)
	installs(q.FingerprintAccuracy.Part, `match_details ->> '$.shadow.confidence' = 'high'
		AND matched_link_seq = (SELECT link_seq FROM clicks WHERE id = fp_shadow_click_id)`)
	for _, p := range q.Platforms {
		for confidence, got := range map[string]int64{"guaranteed": p.Guaranteed, "high": p.High, "medium": p.Medium, "low": p.Low, "": p.NoCandidate} {
			installs(got, `os LIKE ? AND coalesce(match_confidence, '') = ?`, p.Platform, confidence)
		}
	}
	for _, status := range q.ReferrerStatuses {
		installs(status.Count, `os LIKE 'android' AND coalesce(referrer_status, '(none)') = ?`, status.Name)
	}
	for _, s := range q.Signals {
		for result, got := range map[string]int64{"agree": s.Agree, "mismatch": s.Mismatch, "missing": s.Missing} {
			installs(got, `match_details ->> 'signal_check' NOT NULL AND coalesce(match_details ->> ?, 'missing') = ?`,
				"$.signal_check.signals."+s.Signal+".result", result)
		}
	}
	for _, band := range q.Calibration {
		const inBand = `min(match_details ->> '$.shadow.probability', 0.9999) BETWEEN ? AND ? - 0.00001`
		installs(band.Installs, inBand, band.From, band.To)
		installs(band.Right, inBand+` AND matched_link_seq = (SELECT link_seq FROM clicks WHERE id = fp_shadow_click_id)`, band.From, band.To)
	}
	for _, build := range q.Builds {
		installs(build.Installs, `sdk_name = ? AND sdk_version = ?`, build.Name, build.Version)
		h.equal(within, build.Events, `SELECT count(*) FROM events WHERE in(created_at) AND sdk_name = ? AND sdk_version = ?`, build.Name, build.Version)
	}
	for _, rejection := range q.Rejections {
		h.equal(within, rejection.Count, `SELECT count(*) FROM rejected_requests WHERE in(created_at) AND message = ?`, rejection.Message)
	}
	for share, got := range map[float64]int64{.5: q.MedianDelay, .9: q.P90Delay} {
		h.equal(within, got, `SELECT CAST(round(printf('%.2e', min(delay))) AS INTEGER) FROM (SELECT delay, cume_dist() OVER (ORDER BY delay) AS share FROM (
			SELECT i.created_at - clicked_at AS delay FROM app_installs i JOIN clicks c ON c.id = matched_click_id WHERE in(i.created_at) AND matched))
			WHERE share >= ?`, share)
	}
}

func (h history) checkDevices(within span) {
	d := testenv.Must(h.Reports.Devices(h.t.Context(), h.account, within.Scope))
	if len(d.Models)*len(d.Carriers)*len(d.Connectivity)*len(d.SearchAds)*len(d.SearchAdsCampaigns) == 0 {
		h.t.Fatalf("too little to check: %+v", d)
	}
	const installs = `SELECT count(*) FROM app_installs WHERE in(created_at) AND `
	for _, m := range d.Models {
		h.equal(within, m.Installs, installs+firstSQL+` AND coalesce(device_model, '(none)') = ?`, m.Model)
		h.equal(within, m.Reinstalls, installs+`is_reinstall AND coalesce(device_model, '(none)') = ?`, m.Model)
	}
	for condition, list := range map[string][]reports.Share{
		`install_state IS NOT 'update' AND coalesce(carrier_mcc || '-' || carrier_mnc, '(none)') = ?`: d.Carriers,
		`install_state IS NOT 'update' AND coalesce(connectivity_type, '(none)') = ?`:                 d.Connectivity,
		`replace(asa_status, 'invalid', 'expired') = ?`:                                               d.SearchAds,
	} {
		for _, share := range list {
			h.equal(within, share.Count, installs+condition, share.Name)
		}
	}
	for _, campaign := range d.SearchAdsCampaigns {
		h.equal(within, campaign.Installs, installs+`asa_status = 'resolved' AND asa_attribution ->> 'campaign_id' = ?`, campaign.CampaignID)
	}
}

func (h history) checkLinks() {
	month, screens := spanOf(h.Node, "range=30d"), 0
	const reopened = `coalesce(open_age <= 168 * 3600000, false)`
	listed := testenv.Must(h.Reports.Links(h.t.Context(), h.account, month.Scope, nil))
	for _, link := range nodetest.Rows[links.Link](h.Node, `SELECT * FROM links`) {
		report := testenv.Must(h.Reports.Link(h.t.Context(), h.account, link, month.Scope))
		f := report.Total.Figures()
		for _, name := range []string{"clicks", "installs", "conversion", "opens", "leads", "revenue"} {
			if row, own := listed.Row(link.Slug).Of(name), report.Total.Of(name); row.Cell() != own.Cell() {
				h.t.Errorf("%s has the %s %v in the list, and %v on its page", link.Slug, name, row.Cell(), own.Cell())
			}
		}
		h.equal(month, f.Clicks, `SELECT count(*) FROM clicks WHERE in(clicked_at) AND link_seq = ?`, link.Seq)
		for query, got := range map[string]int64{
			`count(*) FROM app_installs WHERE matched AND matched_link_seq = ? AND ` + firstSQL:                        f.Installs,
			`count(*) FROM app_installs WHERE matched AND matched_link_seq = ? AND is_reinstall`:                       f.Reinstalls,
			`count(*) FROM app_installs WHERE fraud_flags NOT NULL AND matched_link_seq = ? AND ` + firstSQL:           report.Flagged,
			`count(*) FROM app_opens WHERE link_seq = ?`:                                                               f.Opens,
			`count(*) FROM events WHERE type = 'lead' AND iif(` + reopened + `, open_link_seq, matched_link_seq) = ?`:  f.Leads,
			netSQL + ` FROM events WHERE iif(` + reopened + `, open_link_seq, matched_link_seq) = ?`:                   int64(f.Revenue),
			netSQL + ` FROM events WHERE ` + reopened + ` AND open_link_seq = ?`:                                       int64(f.ReopenRevenue),
			`count(*) FROM events WHERE source = 'web' AND iif(` + reopened + `, open_link_seq, matched_link_seq) = ?`: report.WebEvents,
			`count(*) FROM referrals WHERE status = 'converted' AND link_seq = ?`:                                      report.Referrals.Accepted,
			`count(*) FROM referrals WHERE status = 'rejected' AND link_seq = ?`:                                       report.Referrals.Rejected,
			`count(*) FROM referrals WHERE fraud_flags NOT NULL AND link_seq = ?`:                                      report.Referrals.Flagged,
		} {
			h.equal(month, got, `SELECT `+query+` AND in(created_at)`, link.Seq)
		}
		const views = `WITH opened AS (
				SELECT i.id AS who, i.created_at AS at, screens FROM app_installs i JOIN app_sessions s ON s.install_id = i.id 
				WHERE matched AND matched_link_seq = ?1 AND in(i.created_at)
				UNION ALL SELECT coalesce(install_id, device_id), open_at, screens FROM app_sessions WHERE open_link_seq = ?1 AND in(started_at)),
			views AS (SELECT who, at, value ->> 'name' AS name, round(1000 * unixepoch(value ->> 'at', 'subsec')) AS seen FROM opened, json_each(screens)
				WHERE seen - at BETWEEN -60000 AND 1800000) `
		for _, screen := range report.Screens {
			screens++
			h.equal(month, screen.Seen, views+`SELECT count(DISTINCT who || at) FROM views WHERE name = ?2`, link.Seq, screen.Name)
			h.equal(month, screen.First, views+`SELECT count(*) FROM (SELECT name, min(seen) FROM views GROUP BY who, at) WHERE name = ?2`, link.Seq, screen.Name)
		}
	}
	if screens == 0 {
		h.t.Error("no link has screens to check")
	}
}

func (h history) checkCohorts() {
	within, today := spanOf(h.Node, "range=90d"), h.Clock().UTC().Format(time.DateOnly)
	slug := nodetest.Rows[string](h.Node, `SELECT matched_slug FROM app_installs WHERE matched GROUP BY 1 ORDER BY count(*) DESC`)[0]
	campaign := nodetest.Rows[string](h.Node,
		`SELECT utm_campaign FROM clicks WHERE utm_campaign NOT NULL GROUP BY 1 ORDER BY count(*) DESC`)[0]
	for condition, filter := range map[string]url.Values{
		`true`: {}, `os LIKE 'ios'`: {"device": {"ios"}}, `matched AND matched_slug = '` + slug + `'`: {"link": {slug}},
		`matched AND matched_click_id IN (SELECT id FROM clicks WHERE utm_campaign = '` + campaign + `')
			OR ad_campaign_seq IN (SELECT seq FROM ad_campaigns WHERE utm_campaign = '` + campaign + `') AND NOT matched`: {"utm_campaign": {campaign}},
	} {
		scope := testenv.Must(reports.ParseScope(filter, h.account, h.Clock(), reports.Usual{Interval: "90d"}))
		c := testenv.Must(h.Reports.Cohorts(h.t.Context(), h.account, scope))
		if c.Day1.Whole == 0 {
			h.t.Errorf("%+v: too little to check", filter)
		}
		installs := ` FROM app_installs WHERE in(created_at) AND ` + firstSQL + ` AND (` + condition + `)`
		cohort := `WITH cohort AS (SELECT device_id, date(min(created_at) / 1000, 'unixepoch') AS day` + installs + ` AND device_id NOT NULL GROUP BY 1),
			active AS (SELECT device_id, date(created_at / 1000, 'unixepoch') AS seen FROM (SELECT device_id, created_at FROM device_days
				UNION ALL SELECT device_id, created_at FROM events UNION ALL SELECT device_id, created_at FROM app_opens))
			SELECT count(DISTINCT device_id) FROM cohort `
		h.equal(within, c.Untracked, `SELECT count(*)`+installs+` AND device_id IS NULL`)
		h.equal(within, c.Devices, cohort)
		for later, ratio := range map[string]reports.Ratio{"+1 days": c.Day1, "+7 days": c.Day7, "+30 days": c.Day30} {
			h.equal(within, ratio.Whole, cohort+`WHERE date(day, ?) < ?`, later, today)
			h.equal(within, ratio.Part, cohort+`JOIN active USING (device_id) WHERE seen = date(day, ?) AND seen < ?`, later, today)
		}
		for _, week := range c.Weeks {
			h.equal(within, week.Devices, cohort+`WHERE date(day, '-6 days', 'weekday 1') = ?`, week.Monday)
			for i, active := range week.Active {
				h.equal(within, active.Part, cohort+`JOIN active USING (device_id)
					WHERE date(day, '-6 days', 'weekday 1') = ?1 AND seen BETWEEN date(day, ?2) AND date(day, ?3) AND date(day, ?3) < ?4`,
					week.Monday, fmt.Sprintf("+%d days", 7*i+7), fmt.Sprintf("+%d days", 7*i+13), today)
			}
		}
	}
}

var listedInstall = regexp.MustCompile(`<a class="name clip" href="[^"]+/([^"]+)"`)

// checkPages follows the figures onto the screens, and opens every install and some customers.
func (h history) checkPages() {
	owner := pagetest.Enter(h.t, h.Node, auth.Recipient{Username: demo.Username})
	clicks := ui.Count(h.Count(`SELECT count(*) FROM clicks`))
	owner.Get("/dashboard/demo/overview?range=90d").
		Says(http.StatusOK, "<dt>Clicks<dd>"+clicks+"<", "Whole range<dd>"+clicks+"<", "days in UTC")
	owner.Get("/dashboard/demo/overview?range=90d&part=live").Says(http.StatusOK, clicks).Omits("<html", "part=")
	owner.Get("/dashboard/demo/overview?range=90d&part=visitors").
		Says(http.StatusOK, "<dd>"+ui.Count(h.Count(`SELECT count(DISTINCT ip_hash) FROM clicks`))+"<")

	for query, condition := range map[string]string{
		"": `true`, "platform=ios": `os LIKE 'ios'`, "verdict=blocked": `blocked_by NOT NULL`,
		"verdict=organic": `NOT matched AND ad_campaign_seq IS NULL`, "verdict=ad_campaign": `ad_campaign_seq NOT NULL`,
		"verdict=fingerprint": `matched AND match_source = 'fingerprint'`, "flag=any": `fraud_flags NOT NULL`,
		"flag=emulator": `instr(fraud_flags, 'emulator')`, "verdict=credited&sort=-device": `matched`,
		"device=-ios&sort=link": `os NOT LIKE 'ios'`, "sort=flags": `true`, "match_source=referrer&sort=time": `matched AND match_source = 'referrer'`,
	} {
		listed := map[string]bool{}
		for number, more := 1, true; more; number++ {
			body := owner.Get(fmt.Sprintf("/dashboard/demo/installs?range=90d&%s&page=%d", query, number)).Says(http.StatusOK).Body
			for _, row := range listedInstall.FindAllString(body, -1) {
				listed[row] = true
			}
			more = strings.Contains(body, `rel="next"`)
		}
		h.equal(span{Name: query}, int64(len(listed)), `SELECT count(*) FROM app_installs WHERE `+condition)
	}
	for _, id := range nodetest.Rows[string](h.Node, `SELECT id FROM app_installs`) {
		owner.Get("/dashboard/demo/installs/"+id).Says(http.StatusOK, " did this install ").Omits("%!", "<nil>")
	}
	customers := nodetest.Rows[string](h.Node, `SELECT customer_id FROM customers`)
	for _, id := range customers[:min(len(customers), 30)] {
		got := testenv.Must(storedreports.HistoryOf(h.DB.Reader(h.t.Context()), h.account.ID, id))
		for figure, got := range map[string]int64{
			`count(*)`: got.EventCount, `sum(type = 'lead')`: got.Leads, `sum(transaction_type IS 'purchase')`: got.Purchases,
			`sum(transaction_type IS 'refund')`: got.Refunds, netSQL: int64(got.Revenue),
		} {
			h.equal(span{}, got, `SELECT `+figure+` FROM events WHERE customer_id = ?`, id)
		}
		owner.Get(ui.AccountPath("demo", "customers", id)).Says(http.StatusOK, ui.Money(h.account.Currency, got.Revenue))
	}
}

func TestAChangeIsRelativeAndNoneFromZero(t *testing.T) {
	for _, c := range [][3]float64{{150, 100, 50}, {1, 3, -66.7}, {0, 0, 0}, {5, -10, 150}} {
		if got := reports.Change(c[0], c[1]); got == nil || *got != c[2] {
			t.Errorf("from %v to %v is not %v", c[1], c[0], c[2])
		}
	}
	if reports.Change(5, 0) != nil {
		t.Error("a rise from zero has a percentage")
	}
}
