package sweep_test

import (
	"slices"
	"testing"
	"time"

	"tapline/storage/jobruns"
	"tapline/storage/retention"
	"tapline/testenv/nodetest"
)

func TestRawAddressesAreFoundAfterTheFirstSweepToo(t *testing.T) {
	w := start(t, "STORE_RAW_IP=0")
	event := w.add("events", values{"created_at": ago(3 * day)})
	freed := w.addClicks(w.orchard.ID, 5*day, 4*day)[1]
	w.sweep()

	w.Exec(`DELETE FROM clicks WHERE seq = ?`, freed.id)
	reused, late := w.add("clicks", values{"seq": freed.id, "clicked_at": ago(time.Hour)}), w.addClicks(w.orchard.ID, 20*day)[0]
	w.Exec(`UPDATE events SET ip_raw = '192.0.2.1'`)
	request := only("sweep")
	for _, request.DryRun = range []bool{true, false} {
		job := w.run(request, "sweep", jobruns.Succeeded)
		w.wantTally(job, "clicks", jobruns.Tally{Blanked: 2})
		w.wantTally(job, "events", jobruns.Tally{Blanked: 1})
	}
	for _, r := range []row{reused, late, event} {
		r.wantNull("ip_raw")
	}
}

func TestALinksRowsAreRememberedUntilItHasBeenDeletedForLong(t *testing.T) {
	w := start(t)
	link := w.addLink("pears")
	click := func(age time.Duration) row { return w.add("clicks", values{"link_seq": link, "clicked_at": ago(age)}) }
	first := click(20 * day)
	w.sweep()
	second := click(2 * day)
	w.Exec(`UPDATE links SET deleted_at = ?`, ago(29*day))
	w.sweep()
	first.wantWhole()

	w.Exec(`UPDATE links SET deleted_at = ?`, ago(31*day))
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Blanked: 2})
	imported := click(25 * day)
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Blanked: 1})
	for _, r := range []row{first, second, imported} {
		r.wantNull(clickColumns)
	}
	if w.sweep(); w.Count(`SELECT count(*) FROM sweep_spans`) != 0 {
		t.Error("the link's history would be read again")
	}
}

func TestAWatchReadsEachRowOnceAndTheSweepOnlyItsSpans(t *testing.T) {
	w := start(t)
	clicks, _ := w.Tables.Find("clicks")
	watch := retention.Watch{Rule: "all", Rows: clicks.Rows()}
	w.Exec(each+`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source) SELECT printf('%05d', i), ?, i, 1, '', 'web' FROM each`, 10_050, w.orchard.ID)
	if err := watch.CatchUp(t.Context(), w.DB); err != nil {
		t.Fatal(err)
	}
	q := w.DB.Reader(t.Context())
	if spans, err := retention.Stored(q, watch.Spans(w.orchard.ID)); len(spans) != 1 || spans[0].Oldest != 1 || spans[0].Newest != 10_050 {
		t.Errorf("stored %v: %v", spans, err)
	}
	w.add("clicks", values{"seq": 20_000, "clicked_at": 500})
	fresh, err := watch.Unstored(q)
	if span := fresh[w.orchard.ID]; span.Oldest != 500 || span.Newest != 500 {
		t.Fatalf("read %v again: %v", span, err)
	}
	parts := clicks.Rows().OfAccount(w.orchard.ID).Delete().Within([]retention.Span{fresh[w.orchard.ID]})
	if n, err := parts[0].Count(q); n != 2 {
		t.Errorf("the span has %d rows: %v", n, err)
	}
	w.wantPlan(clicks, parts[0].Rows, "clicks_by_time (user_id=? AND clicked_at>? AND clicked_at<?)")
}

// Without these triggers a watch would miss rows.
func TestEveryWatchedTableReportsItsChanges(t *testing.T) {
	w := start(t)
	for _, table := range w.Tables {
		if len(table.TiesTo(retention.DeletedLink)) > 0 || slices.Contains(table.BlankColumns(), "ip_raw") {
			if len(nodetest.Rows[string](w.Node, `SELECT name FROM sqlite_schema WHERE name IN (?1 || '_changed', ?1 || '_rewound')`, table.Name)) != 2 {
				t.Errorf("%s lacks the triggers", table.Name)
			}
		}
	}
}
