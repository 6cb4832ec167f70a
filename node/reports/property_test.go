package reports_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/reporttest"
)

// fact is something that was sent. Those of one install share its origin, which a claim changes.
type fact struct {
	metric string
	amount money.Amount
	at     time.Time
	origin *origin
}

type origin struct{ link, country string }

// world sends things to a node, and remembers them.
type world struct {
	reporttest.Orchard
	*rand.Rand
	now       time.Time
	facts     []fact
	installs  []string
	origins   map[string]*origin // by install
	purchases []fact
}

func (w *world) note(metric string, amount money.Amount, at time.Time, from *origin) {
	w.facts = append(w.facts, fact{metric, amount, at, from})
}

func organic() *origin { return &origin{reports.Organic, reports.None} }

func (w *world) slug() string { return []string{"pears", "plums"}[w.IntN(2)] }

func (w *world) lateTime() time.Time {
	return w.now.Add(-time.Duration(w.IntN(10*96)) * 15 * time.Minute)
}

func (w *world) tapAt(at time.Time) (clickID string, from origin) {
	from = origin{w.slug(), []string{"DE", "FR", "US"}[w.IntN(3)]}
	w.note("clicks", money.Unit, at, &from)
	return w.Tap(from.link, at, storage.Text(from.country)), from
}

func (w *world) anInstall() string {
	return w.installs[max(0, len(w.installs)-1-w.IntN(4))]
}

func (w *world) addInstall() {
	clickID, from := "", *organic()
	if w.IntN(3) == 0 {
		clickID, from = w.tapAt(w.now)
	}
	id := w.Install(fmt.Sprint("device", len(w.installs)), clickID)
	w.installs, w.origins[id] = append(w.installs, id), &from
	w.note("installs", money.Unit, w.now, &from)
}

func (w *world) claim() {
	id := w.anInstall()
	clickID, from := w.tapAt(w.now)
	answer := w.SDK.Post("app-installs/"+id+"/claim", object{"install_referrer": "dtg_click=" + clickID})
	if answer.Status != http.StatusNotFound && answer.Field("claim") == "upgraded" {
		*w.origins[id] = from
	}
}

func (w *world) buy() {
	id, amount := w.anInstall(), money.Amount(1+w.IntN(9999))*money.Unit/100
	from := w.origins[id]
	if answer := w.Send(id, reporttest.Purchase(len(w.purchases), amount)); strings.Contains(answer.Body, "reregister") {
		from = organic() // retention has taken the install
	}
	w.note("revenue", amount, w.now, from)
	w.purchases = append(w.purchases, w.facts[len(w.facts)-1])
}

// refundOrRestore is a duplicate but for the first refund.
func (w *world) refundOrRestore() {
	id := w.IntN(len(w.purchases))
	bought := w.purchases[id]
	if w.Send("", reporttest.Purchase(id, bought.amount), reporttest.Refund(id, bought.amount)).Field("accepted") == "1" {
		w.note("revenue", -bought.amount, w.now, bought.origin)
	}
}

func (w *world) deliverLateActivity() {
	at, link, amount := w.lateTime(), w.Link(w.slug()), money.Amount(1+w.IntN(999))
	w.Check(ingest.Opens.Append(w.Outbox, &activity.Open{ID: storage.NewID(), AccountID: w.ID, CreatedAt: storage.At(at), LinkSeq: link.Seq, Slug: link.Slug}))
	w.note("opens", money.Unit, at, &origin{link.Slug, reports.None})
	w.Check(ingest.Batches.Append(w.Outbox, &ingest.Batch{AccountID: w.ID, Received: storage.At(at), Items: []ingest.Item{
		{Report: activity.EventReport{ID: storage.NewID(), Type: activity.Lead}},
		{Report: activity.EventReport{
			ID: storage.NewID(), Type: activity.Conversion, Revenue: &amount, Currency: "EUR",
			TransactionType: activity.Purchase, TransactionID: storage.Text(storage.NewID()),
		}},
	}}))
	w.note("leads", money.Unit, at, organic())
	w.note("revenue", amount, at, organic())
}

// compare checks a report against the facts, each under the key that group gives it, or "" for none.
func (w *world) compare(column, query string, group func(fact) string) {
	want, got := map[string]money.Amount{}, map[string]money.Amount{}
	for _, f := range w.facts {
		if key := group(f); key != "" {
			want[key+" "+f.metric] += f.amount
		}
	}
	var report struct{ Data []map[string]json.RawMessage }
	w.Get(query).Decode(&report)
	for _, row := range report.Data {
		for metric, number := range row {
			var amount money.Amount
			if metric != column && metric != "conversion" {
				w.Check(json.Unmarshal(number, &amount))
				got[strings.Trim(string(row[column]), `"`)+" "+metric] = amount
			}
		}
	}
	isZero := func(_ string, amount money.Amount) bool { return amount == 0 }
	maps.DeleteFunc(want, isZero)
	if maps.DeleteFunc(got, isZero); !maps.Equal(got, want) {
		w.T.Fatalf("%s at %s:\n got %v\nwant %v", query, w.now, got, want)
	}
}

func (w *world) compareAll() {
	frozenEnd := storage.Time(w.State().Frozen).UTC().Add(day)
	kolkata, _ := time.LoadLocation("Asia/Kolkata")
	w.compare("time", "interval=90d", func(f fact) string { return f.at.Format(time.DateOnly) })
	w.compare("link", "interval=90d&group_by=link", func(f fact) string { return f.origin.link })
	w.compare("time", "interval=90d&tz=Asia/Kolkata", func(f fact) string {
		if f.at.Before(frozenEnd) {
			return f.at.Format(time.DateOnly)
		}
		return f.at.In(kolkata).Format(time.DateOnly)
	})
	first := w.now.Add(-2 * day).Format(time.DateOnly)
	w.compare("country", "group_by=country&event=clicks,installs,opens&tz=Asia/Kolkata&start="+first, func(f fact) string {
		if f.at.In(kolkata).Format(time.DateOnly) < first || f.metric == "revenue" || f.metric == "leads" {
			return ""
		}
		return f.origin.country
	})
}

func TestTotalsAlwaysEqualWhatWasSent(t *testing.T) {
	testenv.Slow(t, "replays long random histories")
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{Orchard: reporttest.Start(t, "RETENTION_DAYS=4"), Rand: rand.New(rand.NewPCG(seed, 0)),
				now: reporttest.Began, origins: map[string]*origin{}}
			w.addInstall()
			w.buy()
			actions := []func(){
				func() { w.tapAt(w.now) }, func() { w.tapAt(w.lateTime()) }, w.addInstall, w.claim, w.buy, w.refundOrRestore, w.deliverLateActivity,
				func() { w.Run("rollups") }, func() { w.Run("sweep") }, func() { w.Run("rollups"); w.Run("sweep") },
			}
			for range 90 {
				// A minute past a quarter, so that the running clock stays in the bucket.
				w.now = w.now.Add(time.Duration(1+w.IntN(48)) * 15 * time.Minute)
				w.SetClock(w.now)
				actions[w.IntN(len(actions))]()
				w.compareAll()
			}
			if w.State().Frozen < reports.DayOf(storage.At(reporttest.Began)) {
				t.Error("no day was frozen")
			}
		})
	}
}
