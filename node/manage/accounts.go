package manage

import (
	"context"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

var (
	usernameShape     = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{1,30}[a-z0-9]$`)
	reservedUsernames = strings.Fields("app www api links dashboard admin mail static cdn docs status help support pay domains")
)

// Keys are a new account's, in the clear.
type Keys struct{ Account, SDK string }

// NewAccount is an account that has been checked and given its keys.
type NewAccount struct {
	Actor           Actor
	Username, Email string
	Tenant          bool // it comes through signup
	Keys            []accounts.Key
}

// CreateAccount adds an account with its account key and one SDK key.
func (m *Manager) CreateAccount(ctx context.Context, actor Actor, username, email string) (accounts.Account, Keys, error) {
	request, keys, err := m.PrepareAccount(actor, username, email)
	if err != nil {
		return accounts.Account{}, Keys{}, err
	}
	account, err := m.createAccount(ctx, request)
	return account, keys, err
}

// PrepareAccount is the first half of CreateAccount, for a command that adds
// more in the same transaction.
func (m *Manager) PrepareAccount(actor Actor, username, email string) (NewAccount, Keys, error) {
	username, email = strings.ToLower(strings.TrimSpace(username)), strings.ToLower(strings.TrimSpace(email))
	stored, keys := m.mintFirstKeys()
	return NewAccount{Actor: actor, Username: username, Email: email, Keys: stored}, keys, checkAccount(username, email)
}

func (m *Manager) mintFirstKeys() ([]accounts.Key, Keys) {
	accountKey, accountText := mintAccountKey()
	sdkKey, sdkText := m.mintSDKKey("App key")
	return []accounts.Key{accountKey, sdkKey}, Keys{accountText, sdkText}
}

func checkAccount(username, email string) error {
	address, err := mail.ParseAddress(email)
	switch {
	case !usernameShape.MatchString(username):
		return refusal.InvalidField("username", "must be 3 to 32 letters, digits and hyphens, with no hyphen at either end")
	case slices.Contains(reservedUsernames, username) || strings.HasPrefix(username, accounts.TestPrefix):
		return refusal.InvalidField("username", "%s is reserved", username)
	case err != nil || address.Address != email || len(email) > 254:
		return refusal.InvalidField("email", "must be an email address")
	}
	return nil
}

// AddAccount is the second half of CreateAccount, on the primary.
func AddAccount(tx *storage.Tx, request NewAccount) (account accounts.Account, err error) {
	if taken, err := storage.Optional(accounts.ByUsername(tx, request.Username)); err != nil {
		return account, err
	} else if taken != nil {
		return account, refusal.ConflictField("username", request.Username+" is taken")
	}
	if account, err = accounts.Create(tx, request.Username, request.Email); err != nil {
		return account, err
	}
	if account.Tenant = request.Tenant; account.Tenant {
		if err := accounts.MarkTenant(tx, account.ID); err != nil {
			return account, err
		}
	}
	if err := addKeys(tx, account.ID, request.Keys); err != nil {
		return account, err
	}
	return account, Audit(tx, request.Actor.In(account.ID), "account.created", account.Username, nil, nil)
}

func addKeys(tx *storage.Tx, accountID int64, keys []accounts.Key) error {
	for _, key := range keys {
		if _, err := accounts.AddKey(tx, accountID, key); err != nil {
			return err
		}
	}
	return nil
}
