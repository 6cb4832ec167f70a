package figures_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

type object = map[string]any

// In the history of seed 4, an open comes long after its tap.
const firstSeed = 1

var seeds = flag.Int("seeds", 4, "how many histories to try")

// world is a node with a random history, and the last naive count of it.
type world struct {
	*reporttest.History
	random     *rand.Rand
	currency   string
	tallies    map[bool][]tally // by whether first touch earns
	dimensions []string         // that the count still holds for
	stage      string

	browser     *pagetest.Client
	hasLostRows bool
}

func (w *world) recount() {
	w.tallies = map[bool][]tally{}
	for _, firstTouch := range []bool{false, true} {
		tallies := recountRows(w.Orchard, w.currency, firstTouch)
		// Maps gave them an order that the seed does not decide.
		slices.SortFunc(tallies, func(a, b tally) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.metric, b.metric)) })
		w.tallies[firstTouch] = tallies
	}
}

var engineMetrics = map[reports.Metric]func(reports.Figures) money.Amount{
	reports.ClickCount:      func(f reports.Figures) money.Amount { return units(f.Clicks) },
	reports.InstallCount:    func(f reports.Figures) money.Amount { return units(f.Installs) },
	reports.MatchedInstalls: func(f reports.Figures) money.Amount { return units(f.MatchedInstalls) },
	reports.Reinstalls:      func(f reports.Figures) money.Amount { return units(f.Reinstalls) },
	reports.OpenCount:       func(f reports.Figures) money.Amount { return units(f.Opens) },
	reports.Leads:           func(f reports.Figures) money.Amount { return units(f.Leads) },
	reports.EventCount:      func(f reports.Figures) money.Amount { return units(f.Events) },
	reports.Purchases:       func(f reports.Figures) money.Amount { return units(f.Purchases) },
	reports.Trials:          func(f reports.Figures) money.Amount { return units(f.Trials) },
	reports.Payers:          func(f reports.Figures) money.Amount { return units(f.Payers) },
	reports.Cohort:          func(f reports.Figures) money.Amount { return units(f.Cohort) },
	reports.Revenue:         func(f reports.Figures) money.Amount { return f.Revenue },
	reports.ProceedsSum:     func(f reports.Figures) money.Amount { return f.Proceeds },
	reports.CohortRevenue:   func(f reports.Figures) money.Amount { return f.CohortRevenue },
}

func units(count int64) money.Amount { return money.Amount(count) * money.Unit }

func (w *world) ask(q question, metrics ...reports.Metric) reports.Query {
	query := reports.Query{
		AccountID: w.ID, ReengagementHours: 12, Edges: q.edges(), Filters: q.filters, FirstTouch: q.firstTouch, Metrics: metrics,
	}
	for _, d := range q.groupBy {
		query.GroupBy = append(query.GroupBy, reports.Dimension(d))
	}
	for _, age := range naiveAges {
		query.Ages = append(query.Ages, reports.Age{First: age, Last: age}, reports.Age{Last: age})
	}
	return query
}

// checkEngine asks for each metric in a query of its own, since each says from when it is whole.
func (w *world) checkEngine(q question) {
	w.T.Helper()
	metrics := append(slices.Sorted(maps.Keys(engineMetrics)), reports.CohortActive)
	var queries []reports.Query
	for _, m := range metrics {
		queries = append(queries, w.ask(q, m))
	}
	var results []reports.Result
	w.Check(w.DB.View(w.T.Context(), func(view storage.Querier) (err error) {
		results, err = reports.ReadAll(view, queries...)
		return err
	}))
	got, partial := cells{}, map[string]bool{}
	for i, m := range metrics {
		partial[strings.Replace(string(m), "cohort_active", "active", 1)] = results[i].Partial
		if m.Has(queries[i].Dimensions()) && results[i].Partial != w.isPartial(q, string(m)) {
			w.T.Fatalf("%s, %s: partial is %t for %s", w.stage, q, results[i].Partial, m)
		}
		if !results[i].Partial {
			addResult(got, m, results[i])
		}
	}
	want := q.count(w.tallies[q.firstTouch], w.when(q))
	maps.DeleteFunc(want, func(c cell, _ money.Amount) bool { return partial[strings.TrimRight(c.metric, "0123456789")] })
	w.wantEqual("the engine", q, got, want)
}

func addResult(got cells, m reports.Metric, result reports.Result) {
	for key, figures := range result.Groups {
		if read := engineMetrics[m]; read != nil {
			got.add(key, string(m), read(figures))
		}
	}
	for key, ages := range result.Ages {
		for i, age := range naiveAges {
			got.add(key, fmt.Sprint("active", age), units(ages[2*i].Active))
			got.add(key, fmt.Sprint("cohort_revenue", age), ages[2*i+1].Revenue)
		}
	}
}

func (w *world) wantEqual(where string, q question, got, want cells) {
	w.T.Helper()
	for _, c := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		if got[c] != want[c] {
			w.T.Fatalf("%s, %s: %s gives %s for %+v, and the rows give %s", w.stage, q, where, got[c], c, want[c])
		}
	}
}

func (w *world) frozenEnd() int64 { return int64(w.State().Frozen) + day.Milliseconds() }

// outlasts reports whether frozen days keep a metric as a question wants it.
func outlasts(q question, metric string) bool {
	used := q.dimensions()
	movesWithCredit := func(d string) bool { return !slices.Contains(strings.Fields("device app"), d) }
	isOutcome := slices.Contains(strings.Fields("leads revenue purchases trials proceeds"), metric)
	return metric != "payers" && metric != "active" && !strings.HasPrefix(metric, "cohort") &&
		!slices.ContainsFunc(used, func(d string) bool { return !slices.Contains(lasting, d) }) &&
		(!q.firstTouch || !isOutcome || !slices.ContainsFunc(used, movesWithCredit))
}

func (w *world) isPartial(q question, metric string) bool {
	return int64(q.edges()[0]) < w.frozenEnd() && !outlasts(q, metric)
}

// when puts the rows of a frozen day at its noon, if its totals are what counts.
func (w *world) when(q question) func(tally) int64 {
	frozenEnd := w.frozenEnd()
	return func(row tally) int64 {
		if row.at < frozenEnd && outlasts(q, row.metric) {
			return time.UnixMilli(row.at).Truncate(day).Add(day / 2).UnixMilli()
		}
		return row.at
	}
}

func (w *world) check(stage string, questions int) {
	w.T.Helper()
	w.stage, w.browser = stage, pagetest.Enter(w.T, w.Node, auth.Recipient{Username: "orchard"})
	for i := range questions {
		dimensions := w.dimensions
		if i%2 == 0 {
			dimensions = lasting
		}
		q := newQuestion(w.random, w.tallies[false], dimensions)
		if w.checkEngine(q); i < 2 {
			w.checkSurfaces(q)
		}
	}
}

// live has things happen, arrive late and out of order, and be copied into blocks.
func (w *world) live(steps int) {
	for range steps {
		w.Step()
		w.DeliverAtRandom(w.random, w.random.IntN(20))
		switch w.random.IntN(30) {
		case 0, 1, 2, 3:
			w.Run("rollups")
		case 4:
			w.currency = pick(w.random, []string{"EUR", "USD", "JPY"})
			w.Owner.Put("settings/currency", object{"currency": w.currency}).Want(http.StatusOK)
		case 5:
			w.Owner.Put("links/pears", object{"campaign": fmt.Sprint("pears ", w.random.IntN(9)), "tags": []string{"Fruit", "green"}}).Want(http.StatusOK)
		}
	}
}

func TestEveryFigureEqualsANaiveCount(t *testing.T) {
	for seed := range uint64(*seeds) {
		seed += firstSeed
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{History: reporttest.BeginHistory(t, seed), random: rand.New(rand.NewPCG(seed, 1)), currency: "EUR"}
			for _, d := range reports.Dimensions() {
				w.dimensions = append(w.dimensions, string(d))
			}
			w.Pause = time.Duration(seed%2) * 8 * time.Hour
			w.Owner.Put("links/plums", object{"tags": []string{"fruit"}}).Want(http.StatusOK)
			for range 3 {
				w.live(40)
				w.recount()
				w.check("as rows arrive", 8)
			}
			w.Advance(time.Hour)
			w.Run("rollups")
			w.DeliverAtRandom(w.random, 0)
			w.recount()
			w.check("after late rows", 12)
			w.Run("rollups")
			w.check("after the rollups", 12)
			if stored := w.Count(`SELECT count(*) FROM clicks`); stored != int64(w.Clicks) {
				t.Errorf("%d clicks are stored, and people made %d", stored, w.Clicks)
			}
			w.WantCount(int64(w.Clicks), `SELECT sum(row_count) FROM report_blocks WHERE source = 'clicks'`)
			w.WantCount(0, `SELECT (SELECT count(*) FROM changed_rows) + (SELECT count(*) FROM changed_credits)`)

			// From here on the count is not made again, so no figure may move.
			w.dimensions = slices.DeleteFunc(w.dimensions, func(d string) bool { return d == "region" || d == "city" })
			w.hasLostRows = true
			steps := []func(){w.erase, w.sweep}
			if seed%4 >= 2 {
				slices.Reverse(steps)
			}
			for _, step := range steps {
				step()
			}
		})
	}
}

func (w *world) erase() {
	w.Owner.Delete("customers/ada").Want(http.StatusOK)
	w.Settle()
	w.check("after an erasure", 12)
	w.Run("rollups")
	w.check("after an erasure and the rollups", 12)
}

// sweep deletes about the older half of the history.
func (w *world) sweep() {
	days := max(1, int(w.Clock().Sub(reporttest.Began)/day/2))
	w.Owner.Put("settings/retention", object{"retention_days": days}).Want(http.StatusOK)
	w.Run("daily")
	if w.frozenEnd() <= reporttest.Began.UnixMilli() || w.Count(`SELECT count(*) FROM clicks`) == int64(w.Clicks) {
		w.T.Fatal("nothing was swept")
	}
	w.check("after a sweep", 16)
	w.Exec(`DELETE FROM report_blocks`)
	w.check("after a sweep, from rows alone", 8)
	w.Run("rollups")
	w.check("after a sweep and the rollups", 8)
}
