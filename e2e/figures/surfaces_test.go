package figures_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/ui"
	screens "tapline/node/reports"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv"
)

// counted gives each metric that users can ask for the naive metric that says whether it is whole.
var counted = map[string]string{
	"clicks": "clicks", "installs": "installs", "reinstalls": "reinstalls", "opens": "opens", "leads": "leads", "revenue": "revenue",
	"events": "events", "purchases": "purchases", "payers": "payers", "trials": "trials", "proceeds": "proceeds",
	"conversion": "clicks", "ltv": "cohort",
	"retention_d1": "cohort", "retention_d7": "cohort", "retention_d30": "cohort", "revenue_d7": "cohort", "revenue_d30": "cohort",
}

// expect works out, from the naive count, what users should be told.
func (w *world) expect(q question, metrics ...string) cells {
	tallies, when := w.tallies[q.firstTouch], w.when(q)
	sums, want := q.count(tallies, when), cells{}
	share := func(part, whole money.Amount) money.Amount {
		return money.Amount(math.Round(1000*float64(part)/float64(whole))) * money.Unit / 10
	}
	for c, sum := range sums {
		want.add(c.Key, c.metric, sum)
		switch c.metric {
		case "clicks":
			want.add(c.Key, "conversion", share(sums[cell{c.Key, "matched_installs"}], sum))
		case "cohort":
			want.add(c.Key, "ltv", sums[cell{c.Key, "cohort_revenue"}].Per(int64(sum/money.Unit)))
		}
	}
	for _, age := range []int{1, 7, 30} {
		mature := q.count(slices.DeleteFunc(slices.Clone(tallies), func(row tally) bool { return !w.isMature(q, row, age) }), when)
		for c, sum := range mature {
			if c.metric == fmt.Sprint("active", age) {
				want.add(c.Key, fmt.Sprint("retention_d", age), share(sum, mature[cell{c.Key, "cohort"}]))
			} else if c.metric == fmt.Sprint("cohort_revenue", age) {
				want.add(c.Key, fmt.Sprint("revenue_d", age), sum)
			}
		}
	}
	return w.only(q, want, metrics)
}

// isMature reports whether the last install of the row's local day has seen a day of its life end.
func (w *world) isMature(q question, row tally, age int) bool {
	last := testenv.Must(time.ParseInLocation(time.DateOnly, q.date(row.at), q.zone)).AddDate(0, 0, 1).Add(-time.Millisecond)
	return !last.Truncate(day).Add(time.Duration(age+1) * day).After(w.Clock())
}

// only keeps some metrics, where the rows that they need are all there.
func (w *world) only(q question, c cells, metrics []string) cells {
	whole := slices.DeleteFunc(slices.Clone(metrics), func(m string) bool { return w.isPartial(q, counted[m]) })
	maps.DeleteFunc(c, func(c cell, _ money.Amount) bool { return !slices.Contains(whole, c.metric) })
	return c
}

func (q question) scope() url.Values {
	params := url.Values{"start": {q.dates[0]}, "end": {q.dates[len(q.dates)-1]}, "tz": {q.zone.String()}}
	for _, f := range q.filters {
		params.Set(string(f.Dimension), screens.FilterParameter(f))
	}
	return params
}

// with adds the attribution, and pairs of a name and a value.
func (q question) with(pairs ...string) string {
	params := q.scope()
	if q.firstTouch {
		params.Set("attribution", "first_touch")
	}
	for pair := range slices.Chunk(pairs, 2) {
		params.Set(pair[0], pair[1])
	}
	return params.Encode()
}

// row is a line of JSON or CSV, as text.
type row map[string]string

func (r *row) UnmarshalJSON(text []byte) error {
	var raw map[string]json.RawMessage
	err := json.Unmarshal(text, &raw)
	*r = row{}
	for column, value := range raw {
		(*r)[column] = strings.Trim(string(value), `"`)
	}
	return err
}

func (w *world) sheet(text string) (rows []row) {
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	w.Check(err)
	for _, line := range lines[1:] {
		r := row{}
		for i, column := range lines[0] {
			r[column] = line[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func (w *world) wantRows(where string, q question, rows []row, metrics ...string) {
	w.T.Helper()
	got := cells{}
	for _, r := range rows {
		key := reports.Key{Bucket: max(0, slices.Index(q.dates, r["time"]))}
		for i, d := range q.groupBy {
			key.Values[i] = r[d]
		}
		for _, m := range metrics {
			if r[m] != "" && r[m] != "null" {
				var amount money.Amount
				w.Check(json.Unmarshal([]byte(r[m]), &amount))
				got.add(key, m, amount)
			}
		}
	}
	w.wantEqual(where, q, w.only(q, got, metrics), w.expect(q, metrics...))
}

// checkSurfaces asks each route, file and screen as much of a question as it takes.
func (w *world) checkSurfaces(q question) {
	w.T.Helper()
	w.checkAnalytics(q)
	q.byDay = false
	if len(q.groupBy) > 0 {
		q.groupBy = q.groupBy[:1]
		w.checkBreakdown(q)
	}
	q.groupBy = nil
	w.checkRawRows(q)
	q.firstTouch = false
	w.checkOverview(q)
	w.checkCampaigns(q)
}

var allMetrics = slices.Sorted(maps.Keys(counted))

func (w *world) checkAnalytics(q question) {
	w.T.Helper()
	q.byDay = q.byDay && len(q.groupBy) < 2
	groupBy := slices.Clone(q.groupBy)
	if q.byDay {
		groupBy = append(groupBy, "timeseries")
	} else if len(groupBy) == 0 {
		groupBy = []string{"none"}
	}
	query := q.with("event", strings.Join(allMetrics, ","), "group_by", strings.Join(groupBy, ","), "limit", "1000")
	var answer struct{ Data []row }
	w.Get(query).Decode(&answer)
	w.wantRows("analytics", q, answer.Data, allMetrics...)
	w.wantRows("export.csv", q, w.sheet(w.Owner.Get("export.csv?"+query).Want(http.StatusOK).Body), allMetrics...)
}

func (w *world) page(path string) string {
	return w.browser.Get("/dashboard/orchard/" + path).Says(http.StatusOK).Body
}

// wantShown looks for a total's text, after some markup.
func (w *world) wantShown(screen, html string, q question, before, metric string) {
	w.T.Helper()
	total := w.expect(q, metric)[cell{metric: metric}]
	text := ui.Count(int64(total / money.Unit))
	if metric == "revenue" {
		text = ui.Money(w.currency, total)
	}
	if total != 0 && !strings.Contains(html, before+text+"<") && !strings.Contains(html, before+text+"\n") {
		w.T.Fatalf("%s, %s: %s lacks %s%s for %s", w.stage, q, screen, before, text, metric)
	}
}

func (w *world) checkBreakdown(q question) {
	w.T.Helper()
	query := q.with("by", q.groupBy[0], "event", strings.Join(allMetrics, ","))
	w.wantRows("the Breakdown's file", q, w.sheet(w.page("overview/breakdown.csv?"+query)), allMetrics...)
	total := q
	total.groupBy = nil
	for _, m := range []string{"clicks", "revenue"} {
		if len(w.expect(q, m)) > 0 {
			html := w.page("overview/breakdown?" + q.with("by", q.groupBy[0], "event", m))
			w.wantShown("the Breakdown", html, total, `<td>Total<td class="num">`, m)
		}
	}
}

func (w *world) checkOverview(q question) {
	w.T.Helper()
	var answer struct {
		Total     row
		Campaigns struct{ Lines []row }
	}
	w.Owner.Get("reports/overview?" + q.with()).Want(http.StatusOK).Decode(&answer)
	w.wantRows("reports/overview", q, []row{answer.Total}, "clicks", "installs", "reinstalls", "opens", "leads", "revenue")
	html := w.page("overview?" + q.with())
	for _, m := range []string{"clicks", "installs", "revenue"} {
		w.wantShown("the Overview", html, q, "<dd>", m)
	}
	const listed = 8
	if q.groupBy = []string{"campaign"}; len(answer.Campaigns.Lines) < listed {
		for _, line := range answer.Campaigns.Lines {
			line["campaign"] = line["value"]
		}
		w.wantRows("the Overview's campaigns", q, answer.Campaigns.Lines, "clicks", "installs", "conversion")
	}
}

func (w *world) checkCampaigns(q question) {
	w.T.Helper()
	metrics := []string{"clicks", "installs", "trials", "payers", "retention_d1", "retention_d7", "retention_d30"}
	var answer struct {
		By   string
		Data []struct {
			Name    string
			Figures row
		}
		Totals struct{ Figures row }
	}
	w.Owner.Get("reports/campaigns?" + q.with()).Want(http.StatusOK).Decode(&answer)
	w.wantShown("Campaigns", w.page("campaigns?"+q.with()), q, `<td class="num">`, "clicks")
	file := w.sheet(w.page("campaigns/table.csv?" + q.with()))
	var rows []row
	for _, campaign := range answer.Data {
		campaign.Figures[answer.By] = campaign.Name
		rows = append(rows, campaign.Figures)
	}
	w.wantRows("the total of reports/campaigns", q, []row{answer.Totals.Figures}, metrics...)
	q.groupBy = []string{answer.By}
	w.wantRows("reports/campaigns", q, rows, metrics...)
	w.wantRows("the file of Campaigns", q, file, metrics...)
}

// checkRawRows needs every row to be there still.
func (w *world) checkRawRows(q question) {
	w.T.Helper()
	for _, data := range []string{"clicks", "opens", "events"} {
		has := reports.Metric(data).Has(reports.Query{Filters: q.filters}.Dimensions())
		if w.hasLostRows || !has || data == "events" && q.firstTouch {
			continue
		}
		lines := w.sheet(w.Owner.Get("export.csv?" + q.with("data", data)).Want(http.StatusOK).Body)
		w.wantRows("the export of "+data, q, []row{{data: fmt.Sprint(len(lines))}}, data)
	}
}
