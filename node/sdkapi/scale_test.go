package sdkapi_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/migrations"
	"tapline/storage"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const many = 1500

// repeat stores copies of the account's newest event, each with its own ids.
func (o orchard) repeat(times int) {
	o.t.Helper()
	o.Settle()
	o.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
			INSERT INTO events (id, user_id, created_at, type, device_id, credit_basis, install_id, platform, transaction_type, transaction_id, original_transaction_id)
			SELECT id || i, user_id, created_at, type, device_id, credit_basis, install_id, platform, transaction_type, transaction_id || i, original_transaction_id
			FROM n, events WHERE seq = (SELECT max(seq) FROM events WHERE user_id = ?1)`, o.ID, times)
		return err
	})
}

// queued is how much work has ever been left for later.
func (o orchard) queued() int64 {
	return o.Count(`SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'backlog'`)
}

func (o orchard) wantCreditedInSlices(slug string, events int64) {
	o.t.Helper()
	if credited := o.Count(`SELECT count(*) FROM events WHERE matched_slug = ?`, slug); credited != events || o.queued() == 0 {
		o.t.Errorf("%d of %d events are credited, with %d tasks queued", credited, events, o.queued())
	}
}

func TestAClaimCreditsAnInstallsManyEventsInSlices(t *testing.T) {
	o := start(t)
	install := o.install("phone", "")
	o.send("phone", install, `{"type":"custom"}`)
	o.repeat(many)
	o.send("phone", "", `{"type":"custom"}`)
	o.repeat(many)
	o.SDK.Post("app-installs/"+install+"/claim", object{"install_referrer": o.tap("pears")}).Want(http.StatusOK)
	o.wantCreditedInSlices("pears", 2*many+2)
}

func TestAnInstallTakesItsDevicesManyEarlyEventsInSlices(t *testing.T) {
	o := start(t)
	o.send("phone", "", `{"type":"custom"}`)
	o.repeat(many)
	o.install("phone", "pears")
	o.wantCreditedInSlices("pears", many+1)
}

func TestAPurchasePassesItsCreditToManyRenewalsInSlices(t *testing.T) {
	o := start(t)
	install := o.install("phone", "pears")
	o.send("", "", `{"type":"conversion","revenue":1,"transaction_id":"renewal","original_transaction_id":"first"}`)
	o.repeat(many)
	o.send("phone", install, `{"type":"conversion","revenue":1,"transaction_id":"first","original_transaction_id":"first"}`)
	o.wantCreditedInSlices("pears", many+2)
}

func TestAnInstallLeavesTheEarlierEventsOfASharedDeviceIDAlone(t *testing.T) {
	o := start(t)
	first := o.install("shared", "")
	o.send("shared", "", `{"type":"custom"}`)
	o.repeat(10 * many)
	for range 5 {
		o.install("shared", "plums")
	}
	if kept := o.Count(`SELECT count(*) FROM events WHERE install_id = ?`, first); kept != 10*many+1 || o.queued() != 0 {
		t.Errorf("%d events kept their install, and %d tasks were queued", kept, o.queued())
	}
}

func TestAPurchaseThatCannotBeAppliedIsNotAccepted(t *testing.T) {
	o := start(t)
	o.Write(func(tx *storage.Tx) error {
		return storage.Migrate(tx, []migrations.Migration{{
			Version: 9001, Name: "bug", SQL: `CREATE TRIGGER bug BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'a bug'); END`,
		}})
	})
	for i, sender := range []apitest.Client{o.SDK, o.Owner} {
		sender.Post("events", batch("phone", "", fmt.Sprintf(`{"type":"conversion","revenue":1,"transaction_id":"order%d"}`, i))).Want(http.StatusServiceUnavailable)
	}
	if letters := nodetest.Rows[string](o.Node, `SELECT error FROM dead_letters`); len(letters) != 2 {
		t.Errorf("dead letters: %q", letters)
	}
}
