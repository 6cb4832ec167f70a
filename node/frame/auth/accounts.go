package auth

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/accounts"
)

var (
	usernameShape     = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{1,30}[a-z0-9]$`)
	reservedUsernames = strings.Fields("app www api links dashboard admin mail static cdn docs status help support pay domains")
)

// Issuer makes accounts and their keys, on any node.
type Issuer struct {
	UpdateSDKKey, RevokeSDKKey, RevokeServerKey core.Command[change.Change, accounts.Key]

	pageNames                                            []string
	box                                                  secret.Box
	createAccount                                        core.Command[NewAccount, accounts.Account]
	addSDKKey, addServerKey, replaceAccountKey, adoptKey core.Command[newKey, accounts.Key]
}

// NewIssuer defines the commands.
func NewIssuer(primary core.Commander, box secret.Box) *Issuer {
	return &Issuer{
		box:               box,
		createAccount:     core.Define(primary, "accounts.create", AddAccount),
		UpdateSDKKey:      core.Define(primary, "keys.update", updateSDKKey),
		RevokeSDKKey:      core.Define(primary, "keys.revoke", revokeSDKKey),
		addSDKKey:         core.Define(primary, "keys.create", addSDKKey),
		RevokeServerKey:   core.Define(primary, "keys.revoke_server", revokeServerKey),
		addServerKey:      core.Define(primary, "keys.create_server", addKey),
		replaceAccountKey: core.Define(primary, "keys.regenerate", replaceAccountKey),
		adoptKey:          core.Define(primary, "keys.adopt", adoptKey),
	}
}

// Keys are a new account's, in the clear.
type Keys struct{ Account, SDK string }

// NewAccount is an account that has been checked and given its keys.
type NewAccount struct {
	Actor           change.Actor
	Username, Email string
	Tenant          bool // it comes through signup
	Keys            []accounts.Key
}

// CreatedAccount holds the only copy of the account key.
type CreatedAccount struct {
	Username string `json:"username"`
	Email    string `json:"email"`
	APIKey   string `json:"api_key"`
	SDKKey   string `json:"sdk_key"`
	BaseURL  string `json:"base_url"`
}

// Created describes a new account for the command line.
func Created(account accounts.Account, keys Keys, baseURL string) CreatedAccount {
	return CreatedAccount{account.Username, account.Email, keys.Account, keys.SDK, baseURL}
}

// CreateAccount adds an account with its account key and one SDK key.
func (is *Issuer) CreateAccount(
	ctx context.Context, actor change.Actor, username, email string,
) (accounts.Account, Keys, error) {
	request, keys, err := is.PrepareAccount(ctx, actor, username, email)
	if err != nil {
		return accounts.Account{}, Keys{}, err
	}
	account, err := is.createAccount(ctx, request)
	return account, keys, err
}

// PrepareAccount is the first half of CreateAccount, for a command that adds
// more in the same transaction.
func (is *Issuer) PrepareAccount(
	ctx context.Context, actor change.Actor, username, email string,
) (NewAccount, Keys, error) {
	username, email = strings.ToLower(strings.TrimSpace(username)), FoldEmail(email)
	stored, keys := is.MintFirstKeys(ctx)
	return NewAccount{Actor: actor, Username: username, Email: email, Keys: stored}, keys, is.checkAccount(username, email)
}

// MintFirstKeys returns a new account's keys, as they are stored and in the clear.
func (is *Issuer) MintFirstKeys(ctx context.Context) ([]accounts.Key, Keys) {
	accountKey, accountText := mintAccountKey(ctx)
	sdkKey, sdkText := is.mintSDKKey("App key")
	return []accounts.Key{accountKey, sdkKey}, Keys{accountText, sdkText}
}

// Reserve refuses new accounts the names of the dashboard's own pages. Call it before the node serves.
func (is *Issuer) Reserve(pageNames []string) { is.pageNames = pageNames }

func (is *Issuer) checkAccount(username, email string) error {
	switch {
	case !usernameShape.MatchString(username):
		return refusal.InvalidField("username", "must be 3 to 32 letters, digits and hyphens, with no hyphen at either end")
	case slices.Contains(reservedUsernames, username), slices.Contains(is.pageNames, username),
		strings.HasPrefix(username, accounts.TestPrefix):
		return refusal.InvalidField("username", "%s is reserved", username)
	}
	return checkEmail(email)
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
	if err := AddKeys(tx, account.ID, request.Keys); err != nil {
		return account, err
	}
	return account, change.Audit(tx, request.Actor.In(account.ID), "account.created", account.Username, nil, nil)
}

// AddKeys stores what MintFirstKeys made.
func AddKeys(tx *storage.Tx, accountID int64, keys []accounts.Key) error {
	for _, key := range keys {
		if _, err := accounts.AddKey(tx, accountID, key); err != nil {
			return err
		}
	}
	return nil
}
