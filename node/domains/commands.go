package domains

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/domains"
)

const maxPerAccount = 20

type newDomain struct {
	Actor    manage.Actor
	Hostname string
	Records  []domains.DNSRecord
}

func add(tx *storage.Tx, request newDomain) (none domains.Domain, err error) {
	account, err := accounts.ByID(tx, request.Actor.AccountID)
	if err != nil {
		return none, err
	}
	own, err := domains.OfAccount(tx, account.ID)
	if err != nil {
		return none, err
	}
	holder, err := storage.Optional(domains.Holder(tx, request.Hostname))
	switch again := slices.IndexFunc(own, func(d domains.Domain) bool { return d.Hostname == request.Hostname }); {
	case err != nil:
		return none, err
	case account.IsTest():
		return none, refusal.Conflict("A test environment has no custom domains")
	case again >= 0 && own[again].RemovedAt != 0:
		return none, refusal.OfField(http.StatusConflict, "hostname_taken", "hostname", "was removed from this account, and can be restored")
	case again >= 0 || holder != nil:
		return none, refusal.OfField(http.StatusConflict, "hostname_taken", "hostname", "is already in use")
	case len(own) >= maxPerAccount:
		return none, refusal.Conflict(fmt.Sprintf("An account can have at most %d custom domains", maxPerAccount))
	}
	d, err := domains.Add(tx, account.ID, request.Hostname, request.Records)
	if err != nil {
		return none, err
	}
	return d, manage.Audit(tx, request.Actor, "domain.added", d.Hostname, nil, nil)
}

type edit func(*storage.Tx, manage.Actor, domains.Domain) (domains.Domain, error)

func onDomain(run edit) func(*storage.Tx, manage.Change) (domains.Domain, error) {
	return func(tx *storage.Tx, change manage.Change) (domains.Domain, error) {
		d, err := domains.ByID(tx, change.Actor.AccountID, change.Key)
		if err != nil {
			return d, missing(err)
		}
		return run(tx, change.Actor, d)
	}
}

// remove gives no grace to a domain that never served: nothing was printed on it.
func remove(tx *storage.Tx, actor manage.Actor, d domains.Domain) (domains.Domain, error) {
	if !d.Serves() {
		return d, erase(tx, actor, d)
	}
	return beginGrace(tx, actor, d)
}

func beginGrace(tx *storage.Tx, actor manage.Actor, d domains.Domain) (domains.Domain, error) {
	removed := d
	removed.RemovedAt = cmp.Or(d.RemovedAt, tx.Now())
	return save(tx, actor, "domain.removed", d, removed)
}

func erase(tx *storage.Tx, actor manage.Actor, d domains.Domain) error {
	if err := domains.Delete(tx, d); err != nil {
		return err
	}
	return manage.Audit(tx, actor, "domain.deleted", d.Hostname, nil, nil)
}

func restore(tx *storage.Tx, actor manage.Actor, d domains.Domain) (domains.Domain, error) {
	if d.RemovedAt == 0 {
		return d, nil
	}
	restored := d
	restored.RemovedAt, restored.StatusAt = 0, tx.Now() // a moved domain gets its whole grace again
	return save(tx, actor, "domain.restored", d, restored)
}

func makeCanonical(tx *storage.Tx, actor manage.Actor, d domains.Domain) (domains.Domain, error) {
	if !d.Prints() {
		return d, refusal.Conflict("Only an active domain can be the canonical one")
	}
	own, err := domains.OfAccount(tx, d.AccountID)
	if err != nil {
		return d, err
	}
	chosen := d
	chosen.ChosenAt = max(tx.Now(), own[0].ChosenAt+1)
	return save(tx, actor, "domain.made_canonical", d, chosen)
}

func note(tx *storage.Tx, seen observation) (domains.Domain, error) {
	d, err := domains.ByID(tx, seen.AccountID, seen.ID)
	if err != nil {
		return d, missing(err)
	}
	if seen.Proven, err = isProven(tx, d, seen); err != nil {
		return d, err
	}
	changed := advance(d, seen, tx.Now())
	if changed.Holds() && !d.Holds() {
		if err := domains.FailRivals(tx, d, lostProblem); err != nil {
			return d, err
		}
	}
	return save(tx, system(d), "domain.status_changed", d, changed)
}

func system(d domains.Domain) manage.Actor { return manage.Operator.In(d.AccountID) }

func save(tx *storage.Tx, actor manage.Actor, action string, stored, changed domains.Domain) (domains.Domain, error) {
	type state struct {
		Status    domains.Status `json:"status"`
		ChosenAt  storage.Time   `json:"chosen_at"`
		RemovedAt storage.Time   `json:"removed_at"`
	}
	if err := domains.Save(tx, stored, changed); err != nil {
		return stored, err
	}
	return changed, manage.Audit(tx, actor, action, stored.Hostname,
		state{stored.Status, stored.ChosenAt, stored.RemovedAt}, state{changed.Status, changed.ChosenAt, changed.RemovedAt})
}
