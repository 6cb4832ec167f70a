// Package accounts holds accounts and their keys, and the people who sign in
// to them, with their teams and sessions.
package accounts

import (
	"slices"
	"strings"

	"tapline/storage"
)

// Account owns apps, links and their history. Other tables name it as user_id.
type Account struct {
	ID            int64  `db:"id"`
	Username      string `db:"username"`
	Email         string `db:"email"`
	Tenant        bool   `db:"tenant"`         // came through signup
	ParentID      *int64 `db:"parent_id"`      // of a test account: the live one
	RetentionDays *int   `db:"retention_days"` // nil follows the deployment
	Currency      string `db:"currency"`
	TimeZone      string `db:"time_zone"` // the IANA name of the zone that its reports' days are in
	// RedirectHosts are where a tap's own parameters may send it, in lower
	// case. One that starts with "*." stands for every subdomain.
	RedirectHosts []string     `db:"redirect_hosts,json"`
	CreatedAt     storage.Time `db:"created_at"`
	LastActiveAt  storage.Time `db:"last_active_at"` // to within an hour; zero if never
}

// IsTest reports whether the account is another's test environment.
func (a Account) IsTest() bool { return a.ParentID != nil }

// AllowsRedirectTo reports whether the account lists a lower-case host.
func (a Account) AllowsRedirectTo(host string) bool {
	return slices.ContainsFunc(a.RedirectHosts, func(listed string) bool {
		suffix, wildcard := strings.CutPrefix(listed, "*")
		return host == listed || wildcard && strings.HasSuffix(host, suffix)
	})
}

// NoteActivity moves an account's last activity forward.
func NoteActivity(tx *storage.Tx, id int64, at storage.Time) error {
	_, err := tx.Exec(`UPDATE users SET last_active_at = ?2 WHERE id = ?1 AND coalesce(last_active_at, 0) < ?2`, id, at)
	return err
}

// Create adds an account.
func Create(tx *storage.Tx, username, email string) (Account, error) {
	added, err := tx.Exec(`INSERT INTO users (username, email, created_at) VALUES (?, ?, ?)`, username, email, tx.Now())
	if err != nil {
		return Account{}, err
	}
	return ByID(tx, added.LastRowID)
}

// MarkTenant notes that an account came through signup.
func MarkTenant(tx *storage.Tx, id int64) error {
	_, err := tx.Exec(`UPDATE users SET tenant = 1 WHERE id = ?`, id)
	return err
}

// ByID returns an account, or storage.ErrNotFound.
func ByID(q storage.Querier, id int64) (Account, error) {
	return storage.One[Account](q, `SELECT * FROM users WHERE id = ?`, id)
}

// ByUsername returns an account, or storage.ErrNotFound.
func ByUsername(q storage.Querier, username string) (Account, error) {
	return storage.One[Account](q, `SELECT * FROM users WHERE username = ?`, username)
}

// All returns every account, oldest first.
func All(q storage.Querier) ([]Account, error) {
	return storage.All[Account](q, `SELECT * FROM users ORDER BY id`)
}

// TestPrefix starts the username of a test account, and of no other.
const TestPrefix = "t-"

// CreateTest adds an account's test environment, which starts with its settings.
func CreateTest(tx *storage.Tx, liveID int64) (Account, error) {
	_, err := tx.Exec(`INSERT INTO users (username, email, tenant, parent_id, retention_days, currency, time_zone, redirect_hosts, created_at)
		SELECT ? || username, email, tenant, id, retention_days, currency, time_zone, redirect_hosts, ? FROM users
		WHERE id = ?`, TestPrefix, tx.Now(), liveID)
	if err != nil {
		return Account{}, err
	}
	return TestOf(tx, liveID)
}

// TestOf returns an account's test environment, or storage.ErrNotFound.
func TestOf(q storage.Querier, liveID int64) (Account, error) {
	return storage.One[Account](q, `SELECT * FROM users WHERE parent_id = ?`, liveID)
}

// SetRedirectHosts replaces an account's list.
func SetRedirectHosts(tx *storage.Tx, id int64, hosts []string) error {
	_, err := tx.Exec(`UPDATE users SET redirect_hosts = ? WHERE id = ?`, storage.List(hosts), id)
	return err
}

// SetCurrency changes the currency of an account's totals. It converts nothing.
func SetCurrency(tx *storage.Tx, id int64, currency string) error {
	_, err := tx.Exec(`UPDATE users SET currency = ? WHERE id = ?`, currency, id)
	return err
}

// SetTimeZone changes the zone of an account's reports. Nothing that is stored depends on it.
func SetTimeZone(tx *storage.Tx, id int64, zone string) error {
	_, err := tx.Exec(`UPDATE users SET time_zone = ? WHERE id = ?`, zone, id)
	return err
}

// EverExisted reports whether there has been any account, even one that was deleted.
func EverExisted(q storage.Querier) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'users')`)
}

// Backdate makes an account, its apps and its links as old as a made-up history.
func Backdate(tx *storage.Tx, id int64, to storage.Time) error {
	for _, rows := range []string{
		`users SET created_at = ? WHERE id`,
		`apps SET created_at = ? WHERE user_id`,
		`links SET created_at = ? WHERE user_id`,
	} {
		if _, err := tx.Exec(`UPDATE `+rows+` = ?`, to, id); err != nil {
			return err
		}
	}
	return nil
}

// Environment is live or test.
func (a Account) Environment() string {
	if a.IsTest() {
		return "test"
	}
	return "live"
}
