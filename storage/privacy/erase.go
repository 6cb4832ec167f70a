package privacy

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/retention"
	"tapline/storage/sends"
)

// BacklogKind is the name under which an unfinished erasure is queued.
const BacklogKind = "privacy.erasure"

// A customer with more devices than this allows for is no person.
const mostNames = 200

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

// Erasure is the position of one erasure, which goes in slices: first the rows
// that are tied to the person, then a search for what else mentions them.
//
// A row hands over the ids that only it knew as it goes, and those are dealt with
// before any more rows, so the position stays small however much there is. It
// is stored, so keep its fields.
type Erasure struct {
	AccountID int64
	Began     storage.Time
	Counts    Counts
	Salt      string `json:",omitempty"` // for reports.KeepTotals, and forgotten at the end
	Repeated  bool   `json:",omitempty"` // after a restore, which brings the tombstones and records

	Pending map[retention.Subject][]string `json:",omitempty"` // ids that may still have tied rows
	Used    []use                          `json:",omitempty"` // by the customer, and perhaps by another
	Sharing sharing                        `json:",omitzero"`  // of the first of those
	Shared  []string                       `json:",omitempty"` // references of the devices that were kept

	Customer string                  `json:",omitempty"`
	Names    []name                  `json:",omitempty"` // what the search looks for
	Claims   map[string]storage.Time `json:",omitempty"` // since when the person has had each name that may be unique
	Slugs    []string                `json:",omitempty"` // of referral links
	Search   *cursor                 `json:",omitempty"` // nil until it begins
}

// Slice is one transaction's part of an erasure.
type Slice func(*storage.Tx, *Erasure) (done bool, err error)

// Begin does the first slice, and leaves tombstones even if it finds nothing.
// Called on an unfinished erasure of the same person, it loses nothing of that.
func (e *Erasure) Begin(tx *storage.Tx, tables retention.Catalog, subject retention.Subject, id string) error {
	if e.Counts == nil {
		e.Began, e.Counts, e.Salt = tx.Now(), zeroCounts(tables, subject), storage.NewID()
	}
	if subject == retention.Customer {
		if err := e.learnCustomer(tx, id); err != nil {
			return err
		}
	}
	if err := e.add(tx, subject, id); err != nil {
		return err
	}
	if err := e.screenLateRecords(tx); err != nil {
		return err
	}
	if err := sends.ForgetPages(tx, e.AccountID); err != nil {
		return err
	}
	return e.removeTied(tx, tables)
}

func zeroCounts(tables retention.Catalog, subject retention.Subject) Counts {
	counts := Counts{"dead_letters": 0, "mentions": 0}
	if subject == retention.Customer {
		counts["devices"], counts["shared_devices_kept"] = 0, 0
	}
	for _, table := range tables {
		for _, tie := range table.Ties {
			if tie.To == subject || slices.Contains(subjects[1:], tie.To) {
				counts[countName(table, tie)] = 0
			}
		}
	}
	return counts
}

func (e *Erasure) learnCustomer(q storage.Querier, id string) error {
	e.Customer = id
	e.learn(asCustomer, id)
	customer, err := storage.Optional(activity.CustomerByID(q, e.AccountID, storage.Text(id)))
	if err != nil {
		return err
	} else if customer != nil {
		if err := e.learnContacts(q, *customer); err != nil {
			return err
		}
	}
	slugs, err := storage.All[string](q, `SELECT slug FROM links WHERE user_id = ? AND referrer_customer_id = ?`, e.AccountID, id)
	e.Slugs = append(e.Slugs, slugs...)
	return err
}

// learnContacts goes by shape, since an app can send anything for either.
func (e *Erasure) learnContacts(q storage.Querier, customer activity.Customer) error {
	since, err := activity.ContactsSince(q, customer)
	if email := normalize(string(customer.Email)); emailShape.MatchString(email) {
		e.learn(asEmail, email)
		e.claim(email, since.Email)
	}
	if phone := normalize(string(customer.Phone)); isNumber(phone) && len(phone) >= phoneDigits {
		e.learn(asPhone, phone)
		e.claim(phone, since.Phone)
	}
	return err
}

func (e *Erasure) learn(as kind, text string) {
	if n := (name{as, normalize(text)}); n.Text != "" && len(e.Names) < mostNames && !slices.Contains(e.Names, n) {
		e.Names = append(e.Names, n)
	}
}

func (e *Erasure) learnDevices(ids []string) {
	for _, id := range ids {
		e.learn(asDevice, id)
	}
}

// add has the ids' rows removed, and keeps new ones from taking their place.
func (e *Erasure) add(tx *storage.Tx, subject retention.Subject, ids ...string) error {
	if e.Pending == nil {
		e.Pending = map[retention.Subject][]string{}
	}
	for _, id := range ids {
		if !slices.Contains(e.Pending[subject], id) {
			e.Pending[subject] = append(e.Pending[subject], id)
		}
	}
	if subject == retention.Device || subject == retention.Install {
		e.learnDevices(ids)
	}
	if e.Repeated {
		return nil
	}
	return bury(tx, e.AccountID, subject, ids)
}

func (e *Erasure) screenLateRecords(tx *storage.Tx) error {
	if e.Repeated {
		return nil
	}
	return saveNames(tx, e.AccountID, e.Names)
}

// Next returns the next slice. It makes the reads that no index keeps short, so
// pass a reader.
func (e Erasure) Next(q storage.Querier, tables retention.Catalog) (Slice, error) {
	switch {
	case e.nextSubject() != "":
		return func(tx *storage.Tx, e *Erasure) (bool, error) { return false, e.removeTied(tx, tables) }, nil
	case len(e.Used) > 0:
		return e.judgeUses(q, tables)
	case e.Search == nil:
		return func(tx *storage.Tx, e *Erasure) (bool, error) { return false, e.beginSearch(tx) }, nil
	}
	return e.search(q, tables)
}
