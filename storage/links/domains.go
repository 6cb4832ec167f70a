package links

import (
	"time"

	"tapline/storage"
)

// An account's first domain in this order is its canonical one, if it Prints.
const canonicalFirst = `d.status = 'active' AND d.removed_at IS NULL DESC, d.chosen_at DESC, d.activated_at NULLS LAST, d.seq`

// OwnedDomain is a domain with the name of its account.
type OwnedDomain struct {
	Domain
	Username string `db:"username"`
}

// AllDomains returns every account's domains, each account's canonical one before its others.
func AllDomains(q storage.Querier) ([]OwnedDomain, error) {
	return storage.All[OwnedDomain](q, `SELECT d.id, d.user_id, d.hostname, d.status, d.removed_at, u.username
		FROM custom_domains d JOIN users u ON u.id = d.user_id ORDER BY `+canonicalFirst)
}

// Domains returns an account's domains, the canonical one first.
func Domains(q storage.Querier, accountID int64) ([]Domain, error) {
	return storage.All[Domain](q, `SELECT * FROM custom_domains d WHERE user_id = ? ORDER BY `+canonicalFirst, accountID)
}

// DomainByID returns one of an account's domains, or storage.ErrNotFound.
func DomainByID(q storage.Querier, accountID int64, id string) (Domain, error) {
	return storage.One[Domain](q, `SELECT * FROM custom_domains WHERE user_id = ? AND id = ?`, accountID, id)
}

// DomainHolder returns the domain that Holds a name, or storage.ErrNotFound.
func DomainHolder(q storage.Querier, hostname string) (Domain, error) {
	return storage.One[Domain](q, `SELECT * FROM custom_domains
		WHERE hostname = ? AND status NOT IN ('pending_validation', 'failed')`, hostname)
}

// DomainIsClaimed reports whether any account has a domain of this name.
func DomainIsClaimed(q storage.Querier, hostname string) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM custom_domains WHERE hostname = ?)`, hostname)
}

// DomainIsContested reports whether another account waits for a domain's name too.
func DomainIsContested(q storage.Querier, d Domain) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM custom_domains
		WHERE hostname = ? AND seq != ? AND status != 'failed')`, d.Hostname, d.Seq)
}

// DomainsWaitingFor returns the domains of a name that wait, the longest unchecked first.
func DomainsWaitingFor(q storage.Querier, hostname string, limit int) ([]Domain, error) {
	return storage.All[Domain](q, `SELECT * FROM custom_domains
		WHERE hostname = ? AND status NOT IN ('active', 'failed') AND removed_at IS NULL ORDER BY checked_at, seq LIMIT ?`,
		hostname, limit)
}

// FailRivalDomains ends the other accounts' claims to a domain's name.
func FailRivalDomains(tx *storage.Tx, d Domain, problem string) error {
	_, err := tx.Exec(`UPDATE custom_domains SET status = 'failed', status_at = ?, problem = ?
		WHERE hostname = ? AND seq != ? AND status = 'pending_validation'`, tx.Now(), problem, d.Hostname, d.Seq)
	return err
}

// DueDomains returns the domains to check, the longest unchecked first: those that wait
// after ten minutes, and active ones after a day.
func DueDomains(q storage.Querier, now storage.Time, limit int) ([]Domain, error) {
	return storage.All[Domain](q, `SELECT * FROM custom_domains WHERE removed_at IS NULL AND status != 'failed'
		AND coalesce(checked_at, 0) <= iif(status = 'active', ?, ?) ORDER BY checked_at, seq LIMIT ?`,
		now.Add(-24*time.Hour), now.Add(-10*time.Minute), limit)
}

// LapsedDomains returns the domains that have been removed, moved or failed for the whole DomainGrace.
func LapsedDomains(q storage.Querier, now storage.Time, limit int) ([]Domain, error) {
	return storage.All[Domain](q, `SELECT * FROM custom_domains
		WHERE coalesce(removed_at, iif(status IN ('moved', 'failed'), status_at, NULL)) <= ? ORDER BY checked_at, seq LIMIT ?`,
		now.Add(-DomainGrace), limit)
}

// AddDomain stores a new domain. It takes over a certificate that was about to be deleted.
func AddDomain(tx *storage.Tx, accountID int64, hostname string, records []DNSRecord) (d Domain, err error) {
	d = Domain{
		ID: storage.NewID(), AccountID: accountID, Hostname: hostname, Records: records,
		Status: DomainPending, StatusAt: tx.Now(), CreatedAt: tx.Now(),
	}
	if d.Requested, err = ForgetReleasedDomain(tx, hostname); err == nil {
		d.Seq, err = storage.Insert(tx, "custom_domains", d)
	}
	return d, err
}

// SaveDomain writes what differs between a domain as it was read and as it should be.
func SaveDomain(tx *storage.Tx, stored, changed Domain) error {
	return storage.Save(tx, "custom_domains", stored, changed)
}

// DeleteDomain removes a domain, and releases its certificate.
func DeleteDomain(tx *storage.Tx, d Domain) error {
	_, err := tx.Exec(`DELETE FROM custom_domains WHERE seq = ?`, d.Seq)
	return err
}

// ReleasedDomains returns host names whose certificates have yet to be deleted.
func ReleasedDomains(q storage.Querier, limit int) ([]string, error) {
	return storage.All[string](q, `SELECT hostname FROM released_hostnames ORDER BY hostname LIMIT ?`, limit)
}

// ForgetReleasedDomain takes a host name off the released ones, and reports whether it was there.
func ForgetReleasedDomain(tx *storage.Tx, hostname string) (bool, error) {
	result, err := tx.Exec(`DELETE FROM released_hostnames WHERE hostname = ?`, hostname)
	return result.Changed > 0, err
}
