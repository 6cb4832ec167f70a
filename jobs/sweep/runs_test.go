package sweep_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
)

func TestADryRunSaysWhatTheRunDoesAndChangesNothing(t *testing.T) {
	w := start(t)
	w.addClicks(w.orchard.ID, 402*day, 401*day, 31*day, day)
	w.addClicks(w.NewAccount("vineyard").ID, 401*day)
	w.add("events", values{"created_at": ago(401 * day)})
	w.rollUpThrough(ago(day))
	before := w.DB.Applied()
	dry := only("daily")
	dry.DryRun = true
	previewed := w.run(dry, "sweep", jobruns.Succeeded)
	if w.DB.Applied() != before {
		t.Error("the dry run wrote")
	}
	want := []jobruns.Account{
		{Username: "orchard", Tally: jobruns.Tally{Deleted: 2, Blanked: 1}}, {Username: "vineyard", Tally: jobruns.Tally{Deleted: 1}},
	}
	if got := tableOf(previewed, "clicks").Accounts; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if done := w.sweep(); !reflect.DeepEqual(done.Tables, previewed.Tables) {
		t.Errorf("the run did\n%+v, and the dry run said\n%+v", done.Tables, previewed.Tables)
	}
}

func TestOneTableOrOneAccountAlone(t *testing.T) {
	w := start(t)
	orchards, vineyards := w.addClicks(w.orchard.ID, 401*day)[0], w.addClicks(w.NewAccount("vineyard").ID, 401*day)[0]
	letter, rejected := w.add("dead_letters", values{"created_at": 1}), w.add("rejected_requests", values{"created_at": 1})
	w.rollUpThrough(ago(day))
	scoped := func(table, account storage.Text) operator.JobRequest {
		return operator.JobRequest{Request: jobruns.Request{Trigger: "sweep", Table: table, Account: account}}
	}

	job := w.run(scoped("", "vineyard"), "sweep", jobruns.Succeeded)
	vineyards.wantGone()
	for _, r := range []row{orchards, letter, rejected} {
		r.wantWhole()
	}
	if tableOf(job, "dead_letters").Status != jobruns.Skipped || tableOf(job, "links").Status != jobruns.Skipped {
		t.Errorf("got %+v", job.Tables)
	}
	w.run(scoped("dead_letters", ""), "sweep", jobruns.Succeeded)
	letter.wantGone()
	orchards.wantWhole()

	for _, bad := range []operator.JobRequest{scoped("nothing", ""), scoped("", "nobody"), only("weekly")} {
		if _, err := w.Jobs.Run(t.Context(), bad); err == nil || !strings.Contains(err.Error(), "there is no") {
			t.Errorf("%+v: got %v", bad, err)
		}
	}
}

func TestAFailureStopsNoOtherAccountOrTable(t *testing.T) {
	w := start(t)
	waiting, next := w.addClicks(w.orchard.ID, 401*day)[0], w.addClicks(w.NewAccount("vineyard").ID, 401*day)[0]
	letter := w.add("dead_letters", values{"created_at": 1})
	w.rollUpThrough(ago(day))
	w.Exec(fmt.Sprintf(`CREATE UNIQUE INDEX jam ON app_opens (coalesce(device_id, '')) WHERE user_id = %d`, w.orchard.ID))
	w.Exec(`UPDATE rollup_state SET through_day = 0 WHERE user_id = ?`, w.orchard.ID)
	for range 2 {
		w.add("app_opens", values{"created_at": ago(401 * day)})
	}
	others := w.add("app_opens", values{"created_at": ago(401 * day), "user_id": w.orchard.ID + 1})

	job := w.run(only("sweep"), "sweep", jobruns.Failed)
	if opens := tableOf(job, "app_opens"); opens.Status != jobruns.Failed || opens.Deleted != 1 || !strings.Contains(job.Error, "app_opens of orchard") {
		t.Errorf("got %+v and %q", opens, job.Error)
	}
	if got := tableOf(job, "clicks").Status; got != jobruns.Swept {
		t.Errorf("clicks: %s", got)
	}
	waiting.wantNull(clickColumns)
	for _, r := range []row{next, others, letter} {
		r.wantGone()
	}
}
