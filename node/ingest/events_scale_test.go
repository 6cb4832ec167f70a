package ingest_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/migrations"
	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

const many = 1500

// repeatEvent stores copies of the account's newest event, each with its own ids.
func repeatEvent(o sdktest.Orchard, times int) {
	testenv.Slow(o.T, "stores thousands of events")
	o.T.Helper()
	o.Settle()
	o.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
			INSERT INTO events (id, user_id, created_at, type, device_id, credit_basis, install_id, platform, transaction_type, transaction_id, original_transaction_id)
			SELECT id || i, user_id, created_at, type, device_id, credit_basis, install_id, platform, transaction_type, transaction_id || i, original_transaction_id
			FROM n, events WHERE seq = (SELECT max(seq) FROM events WHERE user_id = ?1)`, o.ID, times)
}

// queued is how much work has ever been left for later.
func queued(o sdktest.Orchard) int64 {
	return o.Count(`SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'backlog'`)
}

func wantCreditedInSlices(o sdktest.Orchard, slug string, events int64) {
	o.T.Helper()
	if credited := o.Count(`SELECT count(*) FROM events WHERE matched_slug = ?`, slug); credited != events || queued(o) == 0 {
		o.T.Errorf("%d of %d events are credited, with %d tasks queued", credited, events, queued(o))
	}
}

func TestAClaimCreditsAnInstallsManyEventsInSlices(t *testing.T) {
	o := sdktest.Start(t)
	install := o.Install("phone", "")
	o.Send("phone", install, `{"type":"custom"}`)
	repeatEvent(o, many)
	o.Send("phone", "", `{"type":"custom"}`)
	repeatEvent(o, many)
	o.SDK.Post("app-installs/"+install+"/claim", object{"install_referrer": o.Tap("pears")}).Want(http.StatusOK)
	wantCreditedInSlices(o, "pears", 2*many+2)
}

func TestAnInstallTakesItsDevicesManyEarlyEventsInSlices(t *testing.T) {
	o := sdktest.Start(t)
	o.Send("phone", "", `{"type":"custom"}`)
	repeatEvent(o, many)
	o.Install("phone", "pears")
	wantCreditedInSlices(o, "pears", many+1)
}

func TestAPurchasePassesItsCreditToManyRenewalsInSlices(t *testing.T) {
	o := sdktest.Start(t)
	install := o.Install("phone", "pears")
	o.Send("", "", `{"type":"conversion","revenue":1,"transaction_id":"renewal","original_transaction_id":"first"}`)
	repeatEvent(o, many)
	o.Send("phone", install, `{"type":"conversion","revenue":1,"transaction_id":"first","original_transaction_id":"first"}`)
	wantCreditedInSlices(o, "pears", many+2)
}

func TestAnInstallLeavesTheEarlierEventsOfASharedDeviceIDAlone(t *testing.T) {
	o := sdktest.Start(t)
	first := o.Install("shared", "")
	o.Send("shared", "", `{"type":"custom"}`)
	repeatEvent(o, 10*many)
	for range 5 {
		o.Install("shared", "plums")
	}
	if kept := o.Count(`SELECT count(*) FROM events WHERE install_id = ?`, first); kept != 10*many+1 || queued(o) != 0 {
		t.Errorf("%d events kept their install, and %d tasks were queued", kept, queued(o))
	}
}

func TestAPurchaseThatCannotBeAppliedIsNotAccepted(t *testing.T) {
	o := sdktest.Start(t)
	o.Write(func(tx *storage.Tx) error {
		return storage.Migrate(tx, []migrations.Migration{{
			Version: 9001, Name: "bug", SQL: `CREATE TRIGGER bug BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'a bug'); END`,
		}})
	})
	for i, sender := range []apitest.Client{o.SDK, o.Owner} {
		sender.Post("events", sdktest.Batch("phone", "", fmt.Sprintf(`{"type":"conversion","revenue":1,"transaction_id":"order%d"}`, i))).Want(http.StatusServiceUnavailable)
	}
	if letters := nodetest.Rows[string](o.Node, `SELECT error FROM dead_letters`); len(letters) != 2 {
		t.Errorf("dead letters: %q", letters)
	}
}
