package manage

import (
	"context"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"tapline/node/refusal"
	"tapline/node/secret"
	"tapline/storage"
	"tapline/storage/accounts"
)

var (
	usernameShape     = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{1,30}[a-z0-9]$`)
	reservedUsernames = strings.Fields("app www api links dashboard admin mail static cdn docs status help support pay domains")
)

// Keys are a new account's, in the clear.
type Keys struct{ Account, SDK string }

// Keys are made on the node that was asked, so that none enters the log.
type newAccount struct {
	Actor           Actor
	Username, Email string
	Keys            []accounts.Key
}

// CreateAccount adds an account with its account key and one SDK key.
func (m *Manager) CreateAccount(ctx context.Context, actor Actor, username, email string) (accounts.Account, Keys, error) {
	username, email = strings.ToLower(strings.TrimSpace(username)), strings.ToLower(strings.TrimSpace(email))
	if err := checkAccount(username, email); err != nil {
		return accounts.Account{}, Keys{}, err
	}
	keys := Keys{Account: "dtg_" + secret.RandomHex(16), SDK: "dtg_pub_" + secret.RandomHex(16)}
	account, err := m.createAccount(ctx, newAccount{actor, username, email, []accounts.Key{
		{Kind: accounts.AccountKey, Hash: accounts.HashKey(keys.Account), Prefix: keys.Account[:12]},
		{
			Kind: accounts.SDKKey, Name: "App key", Hash: accounts.HashKey(keys.SDK), Prefix: keys.SDK[:16], Sealed: m.core.Box.Seal(keys.SDK),
			Scopes: []accounts.Scope{accounts.ScopeSDK, accounts.ScopeTempLinks, accounts.ScopeLinksRead},
		},
	}})
	return account, keys, err
}

func checkAccount(username, email string) error {
	address, err := mail.ParseAddress(email)
	switch {
	case !usernameShape.MatchString(username):
		return refusal.Invalid("username must be 3 to 32 letters, digits and hyphens, with no hyphen at either end")
	case slices.Contains(reservedUsernames, username) || strings.HasPrefix(username, "t-"):
		return refusal.Invalid("username %s is reserved", username)
	case err != nil || address.Address != email || len(email) > 254:
		return refusal.Invalid("email must be an email address")
	}
	return nil
}

func createAccount(tx *storage.Tx, request newAccount) (account accounts.Account, err error) {
	if taken, err := storage.Optional(accounts.ByUsername(tx, request.Username)); err != nil {
		return account, err
	} else if taken != nil {
		return account, refusal.Conflict("username " + request.Username + " is taken")
	}
	if account, err = accounts.Create(tx, request.Username, request.Email); err != nil {
		return account, err
	}
	for _, key := range request.Keys {
		if _, err := accounts.AddKey(tx, account.ID, key); err != nil {
			return account, err
		}
	}
	return account, nil
}
