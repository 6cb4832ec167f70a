package node

import (
	"context"

	"tapline/node/admin"
	"tapline/node/manage"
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

func (n *Node) addAccounts() error {
	CreateAccountOp.Serve(n.admin, func(ctx context.Context, request AccountRequest) (CreatedAccount, error) {
		account, keys, err := n.Manage.CreateAccount(ctx, manage.Operator, request.Username, request.Email)
		return CreatedAccount{account.Username, account.Email, keys.Account, keys.SDK, n.Hosts.Base.String()}, err
	})
	return nil
}
