package alerts

import (
	"cmp"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/accounts"
)

// Settings are an account's choices. They name the kinds that are off, so that a new kind starts on.
type Settings struct {
	KindsOff  []Kind   `db:"kinds_off,json"`
	PersonIDs *[]int64 `db:"person_ids,json"` // who gets mail; nil for whoever is an owner
}

// Watches reports whether a kind is on.
func (s Settings) Watches(kind Kind) bool { return !slices.Contains(s.KindsOff, kind) }

// Mails reports whether someone on the team gets mail.
func (s Settings) Mails(m accounts.Membership) bool {
	if s.PersonIDs == nil {
		return m.Role == accounts.Owner
	}
	return slices.Contains(*s.PersonIDs, m.PersonID)
}

// DefaultSettings have every kind on, except in a test environment, whose traffic comes in bursts.
func DefaultSettings(account accounts.Account) Settings {
	if account.IsTest() {
		return Settings{KindsOff: Kinds}
	}
	return Settings{}
}

// SettingsOf returns an account's.
func SettingsOf(q storage.Querier, account accounts.Account) (Settings, error) {
	stored, err := storage.Optional(storage.One[Settings](q, `SELECT kinds_off, person_ids FROM alert_settings WHERE user_id = ?`, account.ID))
	if stored == nil {
		return DefaultSettings(account), err
	}
	return *stored, nil
}

// SaveSettings replaces an account's.
func SaveSettings(tx *storage.Tx, accountID int64, s Settings) error {
	var people storage.Text
	if s.PersonIDs != nil {
		people = storage.Text(storage.List(*s.PersonIDs))
	}
	_, err := tx.Exec(`INSERT OR REPLACE INTO alert_settings (user_id, kinds_off, person_ids) VALUES (?, ?, ?)`,
		accountID, storage.List(s.KindsOff), people)
	return err
}

// Team returns all who could get an account's mail. A test environment has its live account's team.
// The first is the account's own address, under the person id 0, since it has no login until it first signs in.
func Team(q storage.Querier, account accounts.Account) ([]accounts.Membership, error) {
	team, err := accounts.Team(q, *cmp.Or(account.ParentID, &account.ID), -1, 0)
	own := accounts.Membership{Email: account.Email, Role: accounts.Owner}
	if len(team) > 0 && team[0].Holder {
		own.Email = team[0].Email
	}
	team = slices.DeleteFunc(team, func(m accounts.Membership) bool { return strings.EqualFold(m.Email, own.Email) })
	return slices.Insert(team, 0, own), err
}
