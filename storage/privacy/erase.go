package privacy

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/retention"
)

// Counts are rows, under the API's names.
type Counts map[string]int64

// The API's names, where they are not the table's and the effect's.
var countNames = map[string]string{
	"app_installs": "installs", "device_days": "device_pings", "customers": "customer", "links_unlinked": "referral_links_unlinked",
}

func countName(table retention.Table, tie retention.Tie) string {
	name := table.Name + map[retention.Effect]string{retention.Anonymize: "_blanked", retention.Unlink: "_unlinked"}[tie.Effect]
	return cmp.Or(countNames[name], name)
}

// Erasure asks for one device or customer to go.
type Erasure struct {
	AccountID int64
	Subject   retention.Subject
	ID        string
	// Referred are other people's taps that name the customer as their referrer.
	Referred []int64
}

// Prepare does the search that has no index, so that the writer need not.
func Prepare(q storage.Querier, accountID int64, subject retention.Subject, id string) (e Erasure, err error) {
	if e = (Erasure{AccountID: accountID, Subject: subject, ID: id}); subject == retention.Customer {
		e.Referred, err = storage.All[int64](q, `SELECT c.seq FROM links l CROSS JOIN clicks c
			WHERE l.user_id = ?1 AND l.referrer_customer_id = ?2 AND l.click_count > 0
			AND c.user_id = ?1 AND c.clicked_at >= l.created_at AND c.link_seq = l.seq`, accountID, id)
	}
	return e, err
}

// Apply erases, and leaves tombstones even if it finds nothing.
func (e Erasure) Apply(tx *storage.Tx, tables retention.Catalog) (Counts, error) {
	person, counts, err := e.remove(tx, tables)
	if err != nil {
		return nil, err
	}
	for _, subject := range subjects {
		for _, id := range person.IDs[subject] {
			err := tombstone{e.AccountID, hash(e.AccountID, subject, id), tx.Now()}.save(tx)
			if err == nil && subject != retention.Click {
				err = record{e.AccountID, subject, Reference(e.AccountID, subject, id), tx.Now()}.save(tx)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return counts, nil
}

func (e Erasure) remove(tx *storage.Tx, tables retention.Catalog) (Person, Counts, error) {
	person, err := Find(tx, e.AccountID, e.Subject, e.ID)
	if err != nil {
		return person, nil, err
	}
	counts := Counts{"webhook_deliveries": 0}
	if e.Subject == retention.Customer {
		counts["devices"], counts["shared_devices_kept"] = int64(len(person.IDs[retention.Device])), int64(len(person.SharedDevices))
	}
	if err := person.eachTie(tables, func(table retention.Table, tie retention.Tie, rows retention.Rows) error {
		changed, err := tie.Change(rows).Apply(tx)
		counts[countName(table, tie)] += changed
		return err
	}); err != nil {
		return person, nil, err
	}
	if _, err := tx.Exec(`UPDATE clicks SET link_params = json_remove(link_params, '$.referrer')
		WHERE seq IN (SELECT value FROM json_each(?)) AND link_params ->> 'referrer' = ?`, storage.List(e.Referred), e.ID); err != nil {
		return person, nil, err
	}
	if err := exports.ExpireForErasure(tx, e.AccountID); err != nil {
		return person, nil, err
	}
	counts["dead_letters"], err = person.removeCopies(tx)
	return person, counts, err
}

// record is what stays of an erasure for good.
type record struct {
	AccountID int64             `db:"user_id"`
	Subject   retention.Subject `db:"subject"`
	Reference string            `db:"reference"`
	ErasedAt  storage.Time      `db:"erased_at"`
}

func (r record) save(tx *storage.Tx) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO erasures (user_id, subject, reference, erased_at) VALUES (?, ?, ?, ?)`,
		r.AccountID, string(r.Subject), r.Reference, r.ErasedAt)
	return err
}

// RequestVacuum has a deleted account vacuumed like an erased person. The record
// belongs to no account, and stands in for the account's own, which go with it.
func RequestVacuum(tx *storage.Tx, accountID int64) error {
	const account retention.Subject = "account"
	since, err := storage.One[storage.Time](tx, `SELECT coalesce(min(erased_at), ?) FROM erasures WHERE user_id = ? AND NOT vacuumed`, tx.Now(), accountID)
	if err != nil {
		return err
	}
	return record{Subject: account, Reference: Reference(accountID, account, ""), ErasedAt: since}.save(tx)
}

// OldestUnvacuumed returns the time of the first erasure whose bytes may still be in a file, or zero.
func OldestUnvacuumed(q storage.Querier) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT min(erased_at) FROM erasures WHERE NOT vacuumed`)
}

// NoteVacuum records that every node was vacuumed, starting at a time.
func NoteVacuum(tx *storage.Tx, started storage.Time) error {
	_, err := tx.Exec(`UPDATE erasures SET vacuumed = 1 WHERE NOT vacuumed AND erased_at < ?`, started)
	return err
}
