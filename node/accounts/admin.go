package accounts

import (
	"context"

	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/storage"
)

// The operations of `tapline account`. RegenerateKeyOp takes a username.
var (
	CreateOp        = admin.Op[Request, auth.CreatedAccount]{Name: "account-create"}
	LoginLinkOp     = admin.Op[auth.Recipient, LoginLink]{Name: "account-login-link"}
	RegenerateKeyOp = admin.Op[string, AccountKey]{Name: "account-regenerate-key"}
)

// Request names a new account.
type Request struct{ Username, Email string }

// LoginLink signs in whoever opens it first.
type LoginLink struct {
	URL       string       `json:"url"`
	Email     string       `json:"email"`
	ExpiresAt storage.Time `json:"expires_at"`
}

func (s *Service) operations() []admin.Handler {
	return []admin.Handler{
		CreateOp.Handle(s.createAccount), LoginLinkOp.Handle(s.NewLoginLink), RegenerateKeyOp.Handle(s.regenerateKeyOf),
	}
}

func (s *Service) createAccount(ctx context.Context, request Request) (auth.CreatedAccount, error) {
	account, keys, err := s.issuer.CreateAccount(ctx, change.Operator, request.Username, request.Email)
	return auth.Created(account, keys, s.hosts.Base.String()), err
}

// NewLoginLink makes a link, and cancels the person's earlier one.
func (s *Service) NewLoginLink(ctx context.Context, to auth.Recipient) (LoginLink, error) {
	link, err := s.auth.IssueLink(ctx, to)
	return LoginLink{s.hosts.Web + loginLinkPath(link.Token, to.Username), link.Email, link.ExpiresAt}, err
}

// SetupLink returns the address of the setup page, or "" once there has been an account.
func (s *Service) SetupLink(ctx context.Context) string {
	token := s.auth.SetupToken()
	if s.auth.CheckSetup(ctx, token) != nil {
		return ""
	}
	return s.hosts.Web + setupPath(token)
}

func (s *Service) regenerateKeyOf(ctx context.Context, username string) (AccountKey, error) {
	account, err := core.AccountNamed(ctx, s.replica, username)
	if err != nil {
		return AccountKey{}, err
	}
	key, err := s.issuer.RegenerateAccountKey(ctx, change.Operator.In(account.ID))
	return AccountKey{Username: account.Username, APIKey: key}, err
}
