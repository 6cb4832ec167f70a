package node

import (
	"context"

	"tapline/node/admin"
	"tapline/node/auth"
	"tapline/node/dashboard/entry"
	"tapline/node/manage"
	"tapline/storage"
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
	CreateAccountOp.Serve(n.admin, func(ctx context.Context, request AccountRequest) (CreatedAccount, error) {
		account, keys, err := n.Manage.CreateAccount(ctx, manage.Operator, request.Username, request.Email)
		return CreatedAccount{account.Username, account.Email, keys.Account, keys.SDK, n.Hosts.Base.String()}, err
	})
	return nil
}
