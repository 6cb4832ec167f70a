package sweep_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// The jobs that deal with links are tested here too, on the same fixture.

func (w *world) addLink(slug string) int64 {
	w.orchard.Owner.Post("links", `{"slug":"`+slug+`","redirect_url":"https://example.com"}`).Want(http.StatusCreated)
	return nodetest.Rows[int64](w.Node, `SELECT seq FROM links WHERE slug = ?`, slug)[0]
}

func TestADeletedLinksTapsAreBlankedAfterThirtyDays(t *testing.T) {
	w := start(t)
	history := func(slug string, deletedFor time.Duration) (click, open, install row) {
		seq := w.addLink(slug)
		w.Exec(`UPDATE links SET deleted_at = ? WHERE seq = ?`, ago(deletedFor), seq)
		return w.add("clicks", values{"link_seq": seq, "clicked_at": ago(day)}),
			w.add("app_opens", values{"link_seq": seq, "created_at": ago(day)}),
			w.add("app_installs", values{"matched_link_seq": seq, "created_at": ago(day)})
	}
	insideClick, insideOpen, _ := history("inside", 30*day-margin)
	click, open, install := history("outside", 30*day+margin)
	w.sweep()
	click.wantNull(clickColumns)
	open.wantNull(openColumns)
	for _, r := range []row{insideClick, insideOpen, install} {
		r.wantWhole()
	}
}

func TestTemporaryLinksAreDeletedADayAfterTheyExpire(t *testing.T) {
	w := start(t)
	temporary := func(expiredFor time.Duration, expiredURL any) row {
		return w.add("links", values{"kind": "temporary", "expires_at": ago(expiredFor), "expired_url": expiredURL, "deleted_at": nil})
	}
	inside, outside, redirecting := temporary(day-margin, nil), temporary(day+margin, nil), temporary(9*day, "https://example.com")
	click := w.add("clicks", values{"link_seq": outside.id, "clicked_at": ago(2 * day)})
	request := only("expired-links")
	for _, request.DryRun = range []bool{true, false} {
		w.wantTally(w.run(request, "expired-links", jobruns.Succeeded), "links", jobruns.Tally{Deleted: 1})
	}
	inside.wantNull("deleted_at expired_url")
	outside.wantNull("expired_url")
	redirecting.wantNull("deleted_at")
	click.wantWhole()
}

func TestAPermanentDeleteTakesTheLinksHistory(t *testing.T) {
	w := start(t, "RETENTION_BATCH_ROWS=2")
	history := func(seq int64, install string) (rows []row, customer row) {
		for range 5 {
			rows = append(rows, w.add("clicks", values{"link_seq": seq}))
		}
		return append(rows,
			w.add("app_installs", values{"id": install, "matched_link_seq": seq}),
			w.add("ad_identifiers", values{"install_id": install}),
			w.add("events", values{"matched_link_seq": seq}),
			w.add("events", values{"install_id": install}),
			w.add("app_opens", values{"link_seq": seq}),
			w.add("referrals", values{"link_seq": seq}),
		), w.add("customers", values{"first_install_id": install})
	}
	pears, plums := w.addLink("pears"), w.addLink("plums")
	doomed, unlinked := history(pears, "from pears")
	kept, linked := history(plums, "from plums")
	reopened := w.add("events", values{"matched_link_seq": plums, "open_link_seq": pears})
	openOfAnother := w.add("app_opens", values{"link_seq": plums, "install_id": "from pears"})
	w.add("link_daily", values{"link_seq": pears})
	w.rollUpThrough(ago(day))

	w.orchard.Owner.Delete("links/pears?permanent=true").Want(http.StatusOK)
	w.orchard.Owner.Get("links/pears").Want(http.StatusNotFound)
	successor := w.add("clicks", values{"link_seq": w.addLink("pears"), "link_slug": "pears"})
	apitest.Eventually(t, "the purge", func() bool { return w.Count(`SELECT count(*) FROM link_purges`) == 0 })

	for _, r := range doomed {
		r.wantGone()
	}
	for _, r := range append(kept, linked, openOfAnother, successor) {
		r.wantWhole()
	}
	unlinked.wantNull("first_install_id")
	reopened.wantNull("open_link_seq open_slug open_click_id open_at open_age")
	if w.Count(`SELECT count(*) FROM link_daily`) != 0 || w.Count(`SELECT through_day FROM rollup_state`) >= 0 {
		t.Error("the link's totals stayed, or the days of its rows are not to be rebuilt")
	}
}
