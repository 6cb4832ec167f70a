package node

import (
	"context"
	"fmt"
	"strings"

	"tapline/node/admin"
	"tapline/node/auth"
	"tapline/node/dashboard/entry"
	"tapline/node/linkapi"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// CreateAccountOp is `tapline account create`.
var CreateAccountOp = admin.Op[AccountRequest, CreatedAccount]{Name: "account-create"}

// AccountRequest names a new account.
type AccountRequest struct{ Username, Email string }

// CreatedAccount holds the only copy of the account key.
type CreatedAccount struct {
	Username string `json:"username"`
	Email    string `json:"email"`
	APIKey   string `json:"api_key"`
	SDKKey   string `json:"sdk_key"`
	BaseURL  string `json:"base_url"`
}

// LoginLinkOp is `tapline account login-link`.
var LoginLinkOp = admin.Op[auth.Recipient, LoginLink]{Name: "account-login-link"}

// LoginLink signs in whoever opens it first.
type LoginLink struct {
	URL       string       `json:"url"`
	Email     string       `json:"email"`
	ExpiresAt storage.Time `json:"expires_at"`
}

// NewLoginLink makes a link, and cancels the person's earlier one.
func (n *Node) NewLoginLink(ctx context.Context, to auth.Recipient) (LoginLink, error) {
	link, err := n.Auth.IssueLink(ctx, to)
	return LoginLink{n.Hosts.Web + entry.LinkPath(link.Token, to.Username), link.Email, link.ExpiresAt}, err
}

// SetupLink returns the address of the setup page, or "" once there has been an account.
func (n *Node) SetupLink(ctx context.Context) string {
	token := n.Auth.SetupToken()
	if n.Auth.CheckSetup(ctx, token) != nil {
		return ""
	}
	return n.Hosts.Web + entry.SetupPath(token)
}

func (n *Node) addAccounts() error {
	LoginLinkOp.Serve(n.admin, n.NewLoginLink)
	RegenerateKeyOp.Serve(n.admin, n.regenerateKey)
	CreateAccountOp.Serve(n.admin, func(ctx context.Context, request AccountRequest) (CreatedAccount, error) {
		account, keys, err := n.Manage.CreateAccount(ctx, manage.Operator, request.Username, request.Email)
		return CreatedAccount{account.Username, account.Email, keys.Account, keys.SDK, n.Hosts.Base.String()}, err
	})
	return nil
}

// RegenerateKeyOp is `tapline account regenerate-key`. It takes a username.
var RegenerateKeyOp = admin.Op[string, linkapi.AccountKey]{Name: "account-regenerate-key"}

func (n *Node) regenerateKey(ctx context.Context, username string) (linkapi.AccountKey, error) {
	account, err := n.accountNamed(ctx, username)
	if err != nil {
		return linkapi.AccountKey{}, err
	}
	key, err := n.Manage.RegenerateAccountKey(ctx, manage.Operator.In(account.ID))
	return linkapi.AccountKey{Username: account.Username, APIKey: key}, err
}

// accountNamed returns the account that an operator typed, or says that there is none.
func (n *Node) accountNamed(ctx context.Context, username string) (accounts.Account, error) {
	account, err := n.findAccount(ctx, strings.ToLower(username))
	return account, refusal.IfMissing(err, fmt.Sprintf("There is no account %q", username))
}

func (n *Node) findAccount(ctx context.Context, username string) (accounts.Account, error) {
	if err := n.Cluster.CatchUp(ctx); err != nil {
		return accounts.Account{}, err
	}
	return accounts.ByUsername(n.DB.Reader(ctx), username)
}
