package accounts

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/accounts"
)

// SDKKey is an active SDK key as the API shows it.
type SDKKey struct {
	ID         string           `json:"id"`
	Name       storage.Text     `json:"name"`
	Key        storage.Text     `json:"key"`
	Prefix     string           `json:"prefix"`
	Scopes     []accounts.Scope `json:"scopes"`
	CreatedAt  storage.Time     `json:"created_at" openapi:"required"`
	LastUsedAt storage.Time     `json:"last_used_at"`
}

func (s *Service) keyRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "sdk-keys", Access: api.AccountKey,
		Summary: "List the active SDK keys, oldest first", Response: api.List[SDKKey]{},
		Handle: func(call *api.Call) (any, error) {
			stored, err := accounts.ActiveKeys(s.replica.DB.Reader(call.Context()), call.Account.ID, accounts.SDKKey)
			return api.List[SDKKey]{Data: api.ShowAll(stored, s.showKey)}, err
		},
	}, {
		Method: http.MethodPost, Path: "sdk-keys", Access: api.AccountKey, Summary: "Create an SDK key",
		Request: auth.SDKKeyRequest{}, Response: SDKKey{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			key, err := s.issuer.CreateSDKKey(call.Context(), call.Change(""))
			return s.showKey(key), err
		},
	}, {
		Method: http.MethodPut, Path: "sdk-keys/:id", Access: api.AccountKey,
		Summary: "Allow or stop an SDK key's short links", Request: auth.SDKKeyChange{}, Response: SDKKey{},
		Handle: func(call *api.Call) (any, error) {
			key, err := s.issuer.UpdateSDKKey(call.Context(), call.Change(call.Param("id")))
			return s.showKey(key), err
		},
	}, {
		Method: http.MethodDelete, Path: "sdk-keys/:id", Access: api.AccountKey,
		Summary: "Revoke an SDK key", Response: api.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.issuer.RevokeSDKKey(call.Context(), call.Change(call.Param("id")))
			return api.Success{Success: true}, err
		},
	}}
}

func (s *Service) showKey(k accounts.Key) SDKKey {
	return SDKKey{k.ID, k.Name, storage.Text(s.issuer.Reveal(k)), k.Prefix, k.Scopes, k.CreatedAt, k.UsedAt}
}
