package sweep_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"tapline/node"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/retention"
	"tapline/testenv"
	"tapline/testenv/nodetest"
)

// Written out here, so that a slip in a declaration cannot hide itself.
const (
	screenProfile = " screen_width screen_height pixel_ratio max_touch_points text_size dark_mode high_contrast reduce_motion utc_offset_min"
	clickColumns  = "device_id device_model ip_raw ip_hash ua_raw accept_language region city asn as_org launch_referrer forwarded_query ad_clicks" + screenProfile
	openColumns   = "device_id install_id click_id client_open_id ip_hash"
	eventColumns  = "device_id customer_id metadata ip_raw session_id"

	installColumns = `device_id device_model device_manufacturer device_kind cpu_type os_build screen_width screen_height screen_density
		text_size dark_mode high_contrast reduce_motion utc_offset_min connectivity_type carrier_mcc carrier_mnc ip_raw ip_hash
		web_user_agent meta_referrer asa_token ad_clicks`

	gone = "gone"
)

type rule struct {
	table, age      string
	window          time.Duration
	with            values
	inside, outside string // the columns that are NULL afterwards, or gone
}

func (w *world) checkRules(rules ...rule) {
	w.t.Helper()
	var checks []func()
	for _, r := range rules {
		for offset, want := range map[time.Duration]string{-margin: r.inside, margin: r.outside} {
			given := values{r.age: ago(r.window + offset)}
			for name, value := range r.with {
				given[name] = value
			}
			added := w.add(r.table, given)
			if want == gone {
				checks = append(checks, added.wantGone)
			} else {
				checks = append(checks, func() { added.wantNull(want) })
			}
		}
	}
	w.sweep()
	for _, check := range checks {
		check()
	}
}

func TestEachRuleAtItsCutoff(t *testing.T) {
	w := start(t)
	w.rollUpThrough(ago(day))
	const window = 400 * day
	w.checkRules(
		rule{"clicks", "clicked_at", window, nil, screenProfile, gone},
		rule{"clicks", "clicked_at", 30 * day, nil, "", screenProfile},
		rule{"app_installs", "created_at", window, nil, "", gone},
		rule{"app_opens", "created_at", window, nil, "", gone},
		rule{"events", "created_at", window, values{"transaction_id": nil}, "transaction_id", gone},
		rule{"events", "created_at", window, nil, "", eventColumns},
		rule{"customers", "updated_at", window, nil, "", "name email phone first_install_id"},
		rule{"ad_identifiers", "created_at", window, nil, "", gone},
		rule{"app_sessions", "started_at", window, nil, "", gone},
		rule{"referrals", "created_at", window, nil, "", ""},
		rule{"rejected_requests", "created_at", 30 * day, nil, "", gone},
		rule{"early_beacons", "received_at", 9 * day, nil, "", gone},
		rule{"dead_letters", "created_at", 7 * day, nil, "", gone},
		rule{"webhook_deliveries", "created_at", 30 * day, values{"next_attempt_at": nil}, "next_attempt_at", gone},
		rule{"login_sessions", "expires_at", 7 * day, nil, "", gone},
		rule{"login_codes", "expires_at", day, nil, "", gone},
		rule{"invites", "expires_at", day, nil, "", gone},
		rule{"job_runs", "finished_at", 30 * day, values{"status": "succeeded", "jobs": "[]"}, "", gone},
	)
	if got := nodetest.Rows[storage.Time](w.Node, `SELECT frozen_through FROM rollup_state`)[0]; got != retention.Midnight(ago(window)) {
		t.Errorf("frozen through %s, want the cutoff's day", got)
	}
	if counts := w.sweep().Counts; counts["deleted"]+counts["blanked"] != 0 {
		t.Errorf("a second sweep found work: %v", counts)
	}
}

func TestTheAuditLogIsNeverSwept(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t, "RETENTION_DAYS=1", "INACTIVITY_PURGE_DAYS=1", "MAX_ROWS_PER_ACCOUNT=1")
	w.Exec(`DELETE FROM audit_events`)
	w.Exec(`UPDATE users SET created_at = 1`)
	entry := w.add("audit_events", values{"created_at": 1})
	w.rollUpThrough(ago(day))
	w.sweep()
	entry.wantWhole()
}

func TestRowsWaitBlankedForTheRollups(t *testing.T) {
	w := start(t)
	const window = 400 * day
	held := w.addClicks(w.orchard.ID, window+day)[0]
	w.rollUpThrough(ago(window + day))
	w.checkRules(
		rule{"clicks", "clicked_at", window, nil, screenProfile, clickColumns},
		rule{"app_installs", "created_at", window, nil, "", installColumns},
		rule{"app_opens", "created_at", window, nil, "", openColumns},
		rule{"events", "created_at", window, values{"transaction_id": nil}, "transaction_id", "transaction_id " + eventColumns},
		rule{"app_sessions", "started_at", window, nil, "", gone},
	)
	held.wantGone()
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Backlog: 1})
	w.rollUpThrough(ago(day))
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Deleted: 1})
}

func TestNothingIsDeletedBeforeTheFirstRollup(t *testing.T) {
	w := start(t, "MAX_ROWS_PER_ACCOUNT=1", "INACTIVITY_PURGE_DAYS=30")
	w.Exec(`UPDATE users SET created_at = 1`)
	w.addClicks(w.orchard.ID, 500*day, 50*day, 40*day)
	w.wantTally(w.sweep(), "clicks", jobruns.Tally{Blanked: 3, Backlog: 3})
}

func TestADeviceKeepsTheCutoffsOwnDay(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	cutoffDay := retention.Midnight(ago(400 * day))
	inside, outside := w.add("device_days", values{"day": cutoffDay}), w.add("device_days", values{"day": cutoffDay.Add(-day)})
	w.sweep()
	inside.wantWhole()
	outside.wantGone()
}

func TestAQuietClusterForgetsItsAnswers(t *testing.T) {
	w := start(t)
	w.Exec(`INSERT INTO command_results VALUES ('inside', x'', ?), ('outside', x'', ?)`, ago(4*time.Minute), ago(6*time.Minute))
	request := only("sweep")
	request.DryRun = true // a real request is itself a command, and would prune them
	w.wantTally(w.run(request, "sweep", jobruns.Succeeded), "command_results", jobruns.Tally{Deleted: 1})
}

func TestAShortWindowShortensOnlyWhatFollowsIt(t *testing.T) {
	w := start(t, "RETENTION_DAYS=10")
	w.checkRules(
		rule{"clicks", "clicked_at", 10 * day, nil, "", clickColumns},
		rule{"webhook_deliveries", "created_at", 10 * day, values{"next_attempt_at": nil}, "next_attempt_at", gone},
		rule{"rejected_requests", "created_at", 30 * day, nil, "", gone},
	)
}

func TestTablesCanHaveOtherWindows(t *testing.T) {
	w := start(t, "RETENTION_TABLE_DAYS=dead_letters=0,rejected_requests=90,app_opens=20,app_sessions=900")
	w.checkRules(
		rule{"dead_letters", "created_at", 0, nil, "", gone},
		rule{"rejected_requests", "created_at", 90 * day, nil, "", gone},
		rule{"app_opens", "created_at", 20 * day, nil, "", openColumns},
		rule{"app_sessions", "started_at", 400 * day, nil, "", gone},
	)
}

func TestATableWithNoWindowCannotBeGivenOne(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"links", "audit_events", "nothing"} {
		s, err := settings.Parse("HTTP_ADDR=127.0.0.1:0", "OFFLINE=true", "RETENTION_TABLE_DAYS=login_codes=0,"+table+"=0")
		if err != nil {
			t.Fatal(err)
		}
		s.DataDir = t.TempDir()
		n, err := node.Start(s, node.Options{Log: slog.New(slog.DiscardHandler)})
		if err == nil {
			t.Errorf("the node started with a window for %s (and closed with %v)", table, n.Close())
		} else if !strings.Contains(err.Error(), `RETENTION_TABLE_DAYS: "`+table) || strings.Contains(err.Error(), "login_codes") {
			t.Errorf("got %v", err)
		}
	}
}

func TestTurningRawAddressesOffClearsTheStoredOnes(t *testing.T) {
	w := start(t, "STORE_RAW_IP=0")
	w.checkRules(
		rule{"clicks", "clicked_at", time.Hour, nil, "ip_raw", "ip_raw"},
		rule{"app_installs", "created_at", time.Hour, nil, "ip_raw", "ip_raw"},
		rule{"events", "created_at", time.Hour, nil, "ip_raw", "ip_raw"},
	)
}
