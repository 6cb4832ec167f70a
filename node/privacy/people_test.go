package privacy_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/jobs/closure"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/codec"
	"tapline/storage/privacy"
	"tapline/storage/retention"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestADeviceIsExportedAndErased(t *testing.T) {
	w := start(t)
	installID := w.install("phone-one")
	w.install("phone-two")
	w.identify("phone-one", "c1")
	w.send("phone-one", map[string]any{"type": "conversion", "revenue": 4.99, "metadata": map[string]any{"size": "L"}})
	w.SDK.Get("devices/phone-one/export").WantError(http.StatusForbidden, "account_key_required")
	w.SDK.Delete("devices/phone-one").WantError(http.StatusForbidden, "account_key_required")

	export := w.Owner.Get("devices/phone-one/export").Want(ok).Has("account", "acme").Has("retention_days", 400).
		Has("installs.0.id", installID).Has("clicks.0.ua_raw", apitest.Android).Has("clicks.0.ip_raw", "203.0.113.7").
		Has("advertising_ids.0.ad_id", "ad-phone-one").Has("app_opens.0.slug", "pears").Has("device_pings.0.device_id", "phone-one").
		Has("app_sessions.0.screens.0.name", "Home").Has("events.2.revenue", 4.99).Has("events.2.metadata.size", "L")
	for _, hidden := range []string{"ip_hash", "match_details", "phone-two"} {
		if strings.Contains(export.Body, hidden) {
			t.Errorf("the export holds %s", hidden)
		}
	}

	erased := w.Owner.Delete("devices/phone-one").Want(ok).Has("erased", true).Has("deleted.events", 3)
	for _, name := range strings.Fields("installs app_opens device_pings ad_identifiers customers_unlinked clicks_blanked app_sessions") {
		erased.Has("deleted."+name, 1)
	}
	w.wantGone("phone-one", installID)
	w.want(1, `clicks WHERE ip_hash IS NULL AND ua_raw IS NULL AND link_slug = 'pears'`)
	w.want(1, `app_installs WHERE device_id = 'phone-two'`)
	w.want(1, `customers`)
	w.Owner.Get("audit-log").Has("data.0.action", "device.erased").Has("data.0.changes.installs", "[null,1]").
		Has("data.0.target", privacy.Reference(w.ID, retention.Device, "phone-one")).Has("data.1.action", "device.exported")
}

func TestACustomerGoesWithTheDevicesThatNobodyElseUsed(t *testing.T) {
	w := start(t)
	const leaver = "team/leaver 1"
	path := "customers/" + url.PathEscape(leaver)
	for _, device := range []string{"own-phone", "shared-tablet"} {
		w.install(device)
		w.identify(device, leaver)
	}
	w.identify("shared-tablet", "stayer")
	slug := w.Owner.Post("referral-links", map[string]any{"customer_id": leaver}).Field("slug")
	w.Visitor().With("User-Agent", apitest.Android).Get("/r/acme/" + slug)

	w.Owner.Get(path+"/export").Want(ok).Has("customer.email", "someone@example.com").Has("referral_link.slug", slug).
		Has("devices.0.installs.0.device_id", "own-phone").Has("devices.1", `{"device_id":"shared-tablet","shared":true}`)
	w.Owner.Delete(path).Want(ok).Has("customer_id", leaver).Has("deleted.customer", 1).Has("deleted.devices", 1).
		Has("deleted.shared_devices_kept", 1).Has("deleted.installs", 1).Has("deleted.referral_links_unlinked", 1)
	w.wantGone(leaver, "own-phone")
	w.want(1, `events WHERE customer_id = 'stayer' AND type = 'identify'`)
	w.want(1, `app_installs`)
	w.want(2, `links`)
	w.Owner.Get(path+"/export").Want(ok).Has("customer", "null").Has("devices", "[]")
}

func TestAnErasureStaysInItsAccountAndReachesDeadLetters(t *testing.T) {
	w := start(t)
	other := w.withAccount("other")
	other.install("42")
	w.Write(func(tx *storage.Tx) error {
		for _, batch := range []ingest.Batch{{AccountID: w.ID, DeviceID: "42"}, {AccountID: w.ID, DeviceID: "1423"}} {
			payload, _ := codec.Marshal(batch)
			if _, err := tx.Exec(`INSERT INTO dead_letters VALUES (NULL, 's', 1, 6, ?, 'failed', ?)`, payload, tx.Now()); err != nil {
				return err
			}
		}
		return nil
	})
	w.Owner.Delete("devices/42").Want(ok).Has("deleted.installs", 0).Has("deleted.dead_letters", 1)
	other.Owner.Get("devices/42/export").Has("installs.0.device_id", "42")
}

func TestAnErasureTakesOnlyItsOwnTapsFromTheDeadLetters(t *testing.T) {
	w := start(t)
	other := w.withAccount("other")
	w.Write(func(tx *storage.Tx) error {
		for _, tap := range []clicks.Tap{
			{AccountID: w.ID, LinkParams: clicks.LinkParams{Referrer: "42"}},
			{AccountID: other.ID, LinkParams: clicks.LinkParams{Referrer: "42"}},
			{AccountID: w.ID, Network: clicks.Network{IPRaw: "192.0.2.42"}},
		} {
			if _, err := tx.Exec(`INSERT INTO dead_letters VALUES (NULL, 's', 1, 1, ?, 'failed', ?)`, tap.AppendRecord(nil), tx.Now()); err != nil {
				return err
			}
		}
		return nil
	})
	w.Owner.Delete("customers/42").Want(ok).Has("deleted.dead_letters", 1)
	if kept := nodetest.Rows[int64](w.Node, `SELECT seq FROM dead_letters ORDER BY seq`); !slices.Equal(kept, []int64{2, 3}) {
		t.Errorf("the letters that are left are %v", kept)
	}
}

func TestTombstonesDropWhatHappenedBeforeTheErasure(t *testing.T) {
	w := start(t)
	before := w.Now().Add(-time.Minute)
	w.Owner.Delete("devices/gone-phone").Want(ok)
	w.Owner.Delete("customers/gone-customer").Want(ok)
	w.Advance(time.Minute)
	w.send("gone-phone", map[string]any{"type": "custom", "event_name": "old", "client_timestamp": before})
	w.send("another", map[string]any{"type": "identify", "customer_id": "gone-customer", "client_timestamp": before})
	ping := activity.Ping{AccountID: w.ID, Received: before, DeviceID: "gone-phone"}
	if err := ingest.Pings.Append(w.Outbox, &ping); err != nil {
		t.Fatal(err)
	}
	w.wantGone("gone-phone", "gone-customer")

	w.send("gone-phone", map[string]any{"type": "custom", "event_name": "new", "client_timestamp": w.Now()})
	w.send("gone-phone", map[string]any{"type": "custom", "event_name": "slipped"})
	w.want(2, `events`)
	w.Exec(`UPDATE events SET client_timestamp = ? WHERE event_name = 'slipped'`, before.String())
	w.RunJob("tombstones")
	w.want(1, `events`)
	w.want(1, `events WHERE event_name = 'new'`)

	w.Advance(8*retention.Day - time.Hour)
	w.RunJob("sweep")
	w.want(2, `tombstones`)
	w.Advance(2 * time.Hour)
	w.RunJob("sweep")
	w.want(0, `tombstones`)

	w.send("gone-phone", map[string]any{"type": "custom", "event_name": "queued", "client_timestamp": before})
	w.send("another", map[string]any{"type": "identify", "customer_id": "gone-customer", "client_timestamp": before})
	w.send("another", map[string]any{"type": "custom", "event_name": "kept", "client_timestamp": before})
	w.want(2, `events`)
	w.want(2, `events WHERE event_name IN ('new', 'kept')`)
}

func TestATapOverEightDaysLateNamesNobody(t *testing.T) {
	w := start(t)
	for _, offset := range []time.Duration{time.Minute, -time.Minute} {
		at := w.Now().Add(-8*retention.Day + offset)
		if err := ingest.Taps.Append(w.Outbox, &clicks.Tap{
			ID: w.ClickIDs.New(w.ID, at), AccountID: w.ID, ClickedAt: at, LinkSeq: 1, LinkSlug: "pears", LinkKind: "permanent",
			Source: clicks.Web, Network: clicks.Network{IPRaw: "203.0.113.7", Country: "DE"},
		}); err != nil {
			t.Fatal(err)
		}
	}
	w.want(2, `clicks WHERE country = 'DE'`)
	w.want(1, `clicks WHERE ip_raw IS NULL AND clicked_at = (SELECT min(clicked_at) FROM clicks)`)
	w.want(1, `clicks WHERE ip_raw IS NOT NULL`)
}

func TestAnErasureIsVacuumedOnceWithin30Days(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	w.Owner.Delete("devices/phone").Want(ok)
	w.Exec(upTo+`INSERT INTO erasures (user_id, subject, reference, erased_at) SELECT ?2, 'device', i, ?3 FROM each`, 1500, w.ID, w.Now())
	for _, step := range []struct{ days, vacuumed int64 }{{22, 0}, {2, 1}, {1, 0}} {
		w.Settle()
		w.Advance(time.Duration(step.days) * retention.Day)
		if job := w.RunJob("vacuum"); job.Counts["vacuumed"] != step.vacuumed {
			t.Errorf("after %d more days: %+v", step.days, job)
		}
	}
}

func TestADeletedAccountIsVacuumedAndPutsOffNoErasure(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	other := w.NewAccount("other")
	vacuumedAfter := func(days time.Duration, want int64) {
		t.Helper()
		w.Advance(days * retention.Day)
		if job := w.RunJob("vacuum"); job.Counts["vacuumed"] != want {
			t.Errorf("after %d more days: %+v", int64(days), job)
		}
	}
	remove := func(id int64) {
		w.Write(func(tx *storage.Tx) error { return closure.Begin(tx, w.Tables, id) })
		w.RunJob("closed-accounts")
	}
	w.Owner.Delete("devices/phone").Want(ok)
	vacuumedAfter(20, 0)
	remove(w.ID)
	vacuumedAfter(4, 1)
	remove(other.ID)
	vacuumedAfter(22, 0)
	vacuumedAfter(2, 1)
}

func TestARestoredDatabaseIsErasedAgain(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	earlier, newest := start(t), newWorld(t)
	for _, w := range []world{earlier, newest} {
		w.install("own-phone")
		w.install("kept-phone")
	}
	newest.identify("own-phone", "leaver") // after the earlier backup
	newest.Owner.Delete("customers/leaver").Has("deleted.devices", 1)
	newest.Advance(9 * retention.Day)
	newest.RunJob("sweep")
	earlier.Settle()
	for _, want := range []int{1, 0} {
		if got, err := privacy.Repeat(t.Context(), earlier.Tables, earlier.DB, newest.DB.Reader(t.Context())); got != want || err != nil {
			t.Fatalf("repeated %d, want %d: %v", got, want, err)
		}
	}
	earlier.wantGone("own-phone")
	earlier.want(1, `app_installs`)
}
