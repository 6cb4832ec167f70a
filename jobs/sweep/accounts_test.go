package sweep_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/settings"
	"tapline/storage/jobruns"
	"tapline/testenv"
)

func TestAnAccountChoosesItsWindow(t *testing.T) {
	w := start(t, "RETENTION_DAYS=90")
	const path = "settings/retention"
	owner := w.orchard.Owner
	owner.Get(path).Want(http.StatusOK).Has("retention_days", "null").Has("effective_retention_days", 90).
		Has("deployment_retention_days", 90)
	for _, body := range []string{`{}`, `{"retention_days":0}`, `{"retention_days":-1}`, `{"retention_days":401}`, `{"retention_days":1.5}`, `{"retention_days":"7"}`} {
		owner.Put(path, body).WantError(http.StatusBadRequest, "invalid_request")
	}
	w.orchard.SDK.Put(path, `{"retention_days":7}`).WantError(http.StatusForbidden, "account_key_required")
	owner.Put(path, `{"retention_days":400}`).Want(http.StatusOK).Has("retention_days", 400).Has("effective_retention_days", 90)
	owner.Put(path, `{"retention_days":null}`).Want(http.StatusOK).Has("retention_days", "null")
	owner.Put(path, `{"retention_days":7}`).Want(http.StatusOK).Has("effective_retention_days", 7)
	owner.Get(path).Has("retention_days", 7)

	others := w.addClicks(w.NewAccount("vineyard").ID, 8*day)[0]
	w.rollUpThrough(ago(day))
	w.checkRules(rule{"clicks", "clicked_at", 7 * day, nil, "", gone})
	others.wantWhole()
}

func TestDefaultAndMaximumWindowsByRole(t *testing.T) {
	w := start(t, "RETENTION_DAYS=360", "DEFAULT_RETENTION_DAYS=180", "TENANT_MAX_RETENTION_DAYS=30", "TENANT_DEFAULT_RETENTION_DAYS=7")
	var rules []rule
	for name, c := range map[string]struct {
		tenant bool
		chosen any
		days   time.Duration
	}{
		"own": {false, nil, 180}, "own-longer": {false, 300, 300}, "own-too-long": {false, 400, 360},
		"tenant": {true, nil, 7}, "tenant-longer": {true, 20, 20}, "tenant-too-long": {true, 90, 30},
	} {
		id := w.NewAccount(name).ID
		w.Exec(`UPDATE users SET tenant = ?, retention_days = ? WHERE id = ?`, c.tenant, c.chosen, id)
		rules = append(rules, rule{"app_sessions", "started_at", c.days * day, values{"user_id": id}, "", gone})
	}
	w.checkRules(rules...)
}

func TestSettingsAreChecked(t *testing.T) {
	complete := func(assignment string) (settings.Settings, error) {
		s, err := settings.Parse(assignment)
		if err != nil {
			return s, err
		}
		s.DataDir = t.TempDir()
		err = s.Complete()
		return s, err
	}
	for _, bad := range []string{
		"RETENTION_DAYS=-1", "RETENTION_DAYS=-0.5", "RETENTION_DAYS=1e30", "DEFAULT_RETENTION_DAYS=-1", "TENANT_MAX_RETENTION_DAYS=-1",
		"TENANT_DEFAULT_RETENTION_DAYS=-1", "RETENTION_TABLE_DAYS=dead_letters=-1", "RETENTION_BATCH_ROWS=0", "RETENTION_DAILY_BUDGET=-1",
		"MAX_ROWS_PER_ACCOUNT=-1", "INACTIVITY_PURGE_DAYS=-1", "HOURLY_CRON=hourly", "DAILY_CRON=0 0 30 2 *",
	} {
		name, _, _ := strings.Cut(bad, "=")
		if _, err := complete(bad); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
	for _, text := range []string{"0", "", "soon"} {
		if s, err := complete("RETENTION_DAYS=" + text); err != nil || s.Retention.Policy.Days != 400 {
			t.Errorf("RETENTION_DAYS=%s gives %d days (%v)", text, s.Retention.Policy.Days, err)
		}
	}
}

func TestTheRowCapDeletesTheOldestAndNeverToday(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t, "MAX_ROWS_PER_ACCOUNT=2")
	capped := w.addClicks(w.orchard.ID, 5*day, 4*day, 3*day, 2*day)
	surge := w.addClicks(w.NewAccount("vineyard").ID, 2*day, 3*time.Hour, 2*time.Hour, time.Hour)
	install := w.add("app_installs", values{"created_at": ago(6 * day)})
	w.rollUpThrough(ago(day))
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Deleted: 3, Backlog: 1})
	for _, r := range []row{capped[0], capped[1], surge[0]} {
		r.wantGone()
	}
	for _, r := range slices.Concat(capped[2:], surge[1:], []row{install}) {
		r.wantWhole()
	}
}

func TestAnInactiveAccountLosesItsHistoryAndKeepsItsLinks(t *testing.T) {
	w := start(t, "INACTIVITY_PURGE_DAYS=20")
	w.orchard.Owner.Post("links", `{"slug":"pears","redirect_url":"https://example.com"}`).Want(http.StatusCreated)
	idle := w.addClicks(w.orchard.ID, 25*day, 20*day+margin)
	session := w.add("app_sessions", values{"started_at": ago(21 * day)})
	active := w.addClicks(w.NewAccount("vineyard").ID, 25*day, 20*day-margin)
	w.Settle()
	w.Exec(`UPDATE users SET created_at = 1, last_active_at = NULL`)
	w.rollUpThrough(ago(day))
	w.sweep()
	for _, r := range append(idle, session) {
		r.wantGone()
	}
	for _, r := range active {
		r.wantWhole()
	}
	w.orchard.Owner.Get("links/pears").Want(http.StatusOK)
}

func TestDormantAccountsAreReportedAfterTheirRowsHaveGone(t *testing.T) {
	w := start(t, "RETENTION_DAYS=30")
	w.addClicks(w.orchard.ID, 180*day+margin)
	w.addClicks(w.NewAccount("vineyard").ID, 180*day-margin)
	w.Exec(`UPDATE users SET created_at = 1`)
	w.NewAccount("newcomer")
	w.rollUpThrough(ago(day))
	for range 2 {
		if job := w.sweep(); job.Counts["dormant_accounts"] != 1 || !slices.Equal(job.Notes, []string{"dormant for over 180 days: orchard"}) {
			t.Errorf("got %v and %q", job.Counts, job.Notes)
		}
	}
}

func TestTheBudgetLastsADayAndTheBacklogIsBlanked(t *testing.T) {
	w := start(t, "RETENTION_DAILY_BUDGET=3", "RETENTION_BATCH_ROWS=2")
	clicks := w.addClicks(w.orchard.ID, 505*day, 504*day, 503*day, 502*day, 501*day)
	letter := w.add("dead_letters", values{"created_at": ago(8 * day)})
	adID := w.add("ad_identifiers", values{"created_at": ago(401 * day)})
	w.rollUpThrough(ago(day))
	dry := only("sweep")
	dry.DryRun = true
	want := jobruns.Tally{Deleted: 3, Blanked: 2, Backlog: 2}
	w.wantTally(w.run(dry, "sweep", jobruns.Succeeded), "clicks", want)
	w.wantTally(w.sweep(), "clicks", want)
	clicks[2].wantGone()
	clicks[3].wantNull(clickColumns)
	letter.wantGone()
	adID.wantGone()
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Backlog: 2})
	w.Advance(day)
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Deleted: 2})
}
