package clocks

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

// Further off than this, signed calls are refused.
const wrongBy = 20 * time.Minute

// useApp sends each kind of record that names a person, whose device has their id too.
func useApp(at *machine, k keys, person string) {
	for route, body := range map[string]string{
		"events":      `{"device_id":%[1]q,"events":[{"type":"identify","customer_id":%[1]q}]}`,
		"app-opens":   `{"device_id":%q,"slug":"pears"}`,
		"device-ping": `{"device_id":%q}`,
		"clicks":      `{"device_id":%q,"slug":"pears"}`,
	} {
		at.client(k.sdk).Post(route, fmt.Sprintf(body, person)).Want(http.StatusOK)
	}
}

func erase(at *machine, k keys, person string) {
	at.client(k.owner).Delete("customers/" + person).Want(http.StatusOK)
	at.client(k.owner).Delete("devices/" + person).Want(http.StatusOK)
}

const traces = `(SELECT customer_id AS id, created_at FROM customers UNION ALL SELECT device_id, created_at FROM events
	UNION ALL SELECT device_id, created_at FROM app_opens UNION ALL SELECT device_id, created_at FROM device_days
	UNION ALL SELECT device_id, clicked_at FROM clicks)`

func TestActivityFromAWrongClockWithNoPeerCountsAndBringsNobodyBack(t *testing.T) {
	t.Parallel()
	alone, other := whileAlone(t, wrongBy, func(alone *machine, k keys) {
		useApp(alone, k, "leaver")
		useApp(alone, k, "stayer")
	}, func(other *machine, k keys) {
		erase(other, k, "leaver")
	})

	if rows := alone.count(`SELECT count(*) FROM ` + traces + ` WHERE id = 'leaver'`); rows != 0 {
		t.Errorf("the erased person is back in %d rows", rows)
	}
	if rows := alone.count(`SELECT count(*) FROM `+traces+` WHERE created_at > ?`, other.Now()); rows != 0 {
		t.Errorf("%d rows are dated in the future", rows)
	}
	if rows := alone.count(`SELECT count(*) FROM ` + traces + ` WHERE id = 'stayer'`); rows != 4 {
		t.Errorf("the other person has %d rows, want a customer, an event, an open and a day", rows)
	}
	if clicks := alone.count(`SELECT count(*) FROM clicks`); clicks != 2 {
		t.Errorf("%d clicks of 2 are counted", clicks)
	}
}

func TestALoneNodeWhoseClockIsSetBackLosesNoPurchaseAndBringsNobodyBack(t *testing.T) {
	t.Parallel()
	for name, offsets := range map[string][2]time.Duration{"to the true time": {wrongBy, 0}, "from the true time": {0, -wrongBy}} {
		t.Run(name, func(t *testing.T) {
			all := start(t, offsets[:1])
			k, lone := all.seed(), all[0]
			useApp(lone, k, "before")
			useApp(lone, k, "after")
			all.settle()
			erase(lone, k, "before")
			lone.setClock(offsets[1])
			erase(lone, k, "after")

			useApp(lone, k, "before")
			lone.client(k.sdk).Post("events", fmt.Sprintf(`{"device_id":"before","events":[
				{"type":"conversion","revenue":5,"customer_id":"before","client_timestamp":%q}]}`, time.Now().UTC().
				Format(time.RFC3339))).Has("accepted", 1)
			const shop = "https://shop.example"
			siteKey := lone.client(k.owner).Post("site-keys", `{"name":"Shop","origins":["`+shop+`"]}`).Field("key")
			lone.client("").With("Origin", shop).Post("web-events",
				`{"k":"`+siteKey+`","consent":true,"events":[{"type":"conversion","revenue":5,"customer_id":"before"}]}`).Has("accepted", 1)
			all.settle()
			if rows := lone.count(`SELECT count(*) FROM ` + traces + ` WHERE id IN ('before', 'after')`); rows != 0 {
				t.Errorf("erased people are in %d rows", rows)
			}
			if purchases := lone.count(`SELECT count(*) FROM events WHERE type = 'conversion' AND customer_id IS NULL`); purchases != 2 {
				t.Errorf("%d purchases of 2 are stored, without a name", purchases)
			}
		})
	}
}

func TestATapFromAWrongClockWithNoPeerCountsAndBringsNobodyBack(t *testing.T) {
	t.Parallel()
	alone, other := whileAlone(t, ahead, func(alone *machine, _ keys) {
		for _, query := range []string{"", "?dec_referrer=alice"} {
			alone.client("").With("User-Agent", apitest.Android).Get(harness.LinkPath + query).Want(http.StatusFound)
		}
	}, func(other *machine, k keys) {
		other.client(k.owner).Delete("customers/alice").Want(http.StatusOK)
	})
	if taps := alone.count(`SELECT count(*) FROM clicks WHERE clicked_at <= ? AND coalesce(link_params, '') NOT LIKE '%alice%'`, other.Now()); taps != 2 {
		t.Errorf("%d taps of 2 are counted by now, without the erased referrer", taps)
	}
}
