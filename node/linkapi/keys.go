package linkapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/manage"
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

func (h handlers) keyRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "sdk-keys", Access: api.AccountKey, Summary: "List the active SDK keys, oldest first", Response: List[SDKKey]{},
		Handle: func(call *api.Call) (any, error) {
			stored, err := accounts.ActiveKeys(h.DB.Reader(call.Context()), call.Account.ID, accounts.SDKKey)
			return List[SDKKey]{showAll(stored, h.showKey)}, err
		},
	}, {
		Method: http.MethodPost, Path: "sdk-keys", Access: api.AccountKey, Summary: "Create an SDK key",
		Request: manage.SDKKeyRequest{}, Response: SDKKey{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			key, err := h.manage.CreateSDKKey(call.Context(), change(call, ""))
			return h.showKey(key), err
		},
	}, {
		Method: http.MethodDelete, Path: "sdk-keys/:id", Access: api.AccountKey, Summary: "Revoke an SDK key", Response: Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := h.manage.RevokeSDKKey(call.Context(), change(call, "id"))
			return Success{true}, err
		},
	}}
}

func (h handlers) showKey(k accounts.Key) SDKKey {
	return SDKKey{k.ID, k.Name, storage.Text(h.manage.Reveal(k)), k.Prefix, k.Scopes, k.CreatedAt, k.UsedAt}
}
