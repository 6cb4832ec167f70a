package accounts

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// Account is the key's account as the API shows it.
type Account struct {
	Username     string       `json:"username"`
	Email        string       `json:"email"`
	Environment  string       `json:"environment"`
	TestUsername storage.Text `json:"test_username"`
	AccountSettings
	CreatedAt storage.Time `json:"created_at" openapi:"required"`
}

// AccountKey holds the only copy of an account key.
type AccountKey struct {
	Username string `json:"username"`
	APIKey   string `json:"api_key"`
}

// TestEnvironment is a new test account with its keys.
type TestEnvironment struct {
	AccountKey
	SDKKey string `json:"sdk_key"`
}

func (s *Service) accountRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "account", Access: api.ServerKey,
		Summary: "Read the account", Response: Account{},
		Handle: func(call *api.Call) (any, error) { return s.showAccount(call, call.Account) },
	}, {
		Method: http.MethodPut, Path: "account", Access: api.ServerKey, Summary: "Change the account's settings",
		Request: AccountSettings{}, Response: Account{}, Handle: s.changeAccount,
	}, {
		Method: http.MethodPost, Path: "account/regenerate-key", Access: api.AccountKey,
		Summary: "Replace the account key", Response: AccountKey{},
		Handle: func(call *api.Call) (any, error) { return s.regenerateKey(call, call.Account) },
	}, {
		Method: http.MethodPost, Path: "account/test-environment", Access: api.AccountKey,
		Summary:  "Create the test environment",
		Response: TestEnvironment{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			test, keys, err := s.addTestEnvironment(call.Context(), call.Actor())
			return TestEnvironment{AccountKey{test.Username, keys.Account}, keys.SDK}, err
		},
	}, {
		Method: http.MethodPost, Path: "account/test-environment/regenerate-key", Access: api.AccountKey,
		Summary: "Replace the test environment's account key", Response: AccountKey{}, Handle: s.regenerateTestKey,
	}}
}

func (s *Service) changeAccount(call *api.Call) (any, error) {
	account, err := s.updateAccount(call.Context(), call.Change(""))
	if err != nil {
		return nil, err
	}
	return s.showAccount(call, account)
}

func (s *Service) regenerateKey(call *api.Call, account accounts.Account) (any, error) {
	key, err := s.issuer.RegenerateAccountKey(call.Context(), call.Actor().In(account.ID))
	return AccountKey{account.Username, key}, err
}

func (s *Service) regenerateTestKey(call *api.Call) (any, error) {
	test, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (accounts.Account, error) {
		return accounts.TestOf(q, call.Account.ID)
	})
	if err != nil {
		return nil, refusal.IfMissing(err, "This account has no test environment")
	}
	return s.regenerateKey(call, test)
}

func (s *Service) showAccount(call *api.Call, account accounts.Account) (Account, error) {
	shown := Account{
		Username: account.Username, Email: account.Email,
		Environment: account.Environment(), CreatedAt: account.CreatedAt,
	}
	shown.AccountSettings = settingsOf(account)
	test, err := storage.Optional(accounts.TestOf(s.replica.DB.Reader(call.Context()), account.ID))
	if test != nil {
		shown.TestUsername = storage.Text(test.Username)
	}
	return shown, err
}
