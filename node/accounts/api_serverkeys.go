package accounts

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/accounts"
)

// ServerKey is an active server key as the API shows it.
type ServerKey struct {
	ID         string             `json:"id" jsonschema:"Names the key in the route that revokes it."`
	Name       storage.Text       `json:"name" jsonschema:"What the key is for."`
	Access     accounts.KeyAccess `json:"access" jsonschema:"read changes nothing. write also creates, changes and reports."`
	Prefix     string             `json:"prefix" jsonschema:"The key's first characters, as the audit log shows them."`
	CreatedAt  storage.Time       `json:"created_at" openapi:"required" jsonschema:"When the key was made."`
	LastUsedAt storage.Time       `json:"last_used_at" jsonschema:"Its last call, to within an hour."`
}

// NewServerKey holds the only copy of a server key.
type NewServerKey struct {
	ServerKey
	Key string `json:"key" jsonschema:"The key, for Authorization: Bearer. It is shown only now."`
}

func (s *Service) serverKeyRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "server-keys", Access: api.AccountKey,
		Summary: "List the active server keys, oldest first", Response: api.List[ServerKey]{},
		Handle: func(call *api.Call) (any, error) {
			stored, err := accounts.ActiveKeys(s.replica.DB.Reader(call.Context()), call.Account.ID, accounts.ServerKey)
			return api.List[ServerKey]{Data: api.ShowAll(stored, showServerKey)}, err
		},
	}, {
		Method: http.MethodPost, Path: "server-keys", Access: api.AccountKey,
		Summary: "Create a server key, and see it once",
		Request: auth.ServerKeyRequest{}, Response: NewServerKey{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			key, text, err := s.issuer.CreateServerKey(call.Context(), call.Change(""))
			return NewServerKey{showServerKey(key), text}, err
		},
	}, {
		Method: http.MethodDelete, Path: "server-keys/:id", Access: api.AccountKey,
		Summary: "Revoke a server key", Response: api.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.issuer.RevokeServerKey(call.Context(), call.Change(call.Param("id")))
			return api.Success{Success: true}, err
		},
	}}
}

func showServerKey(k accounts.Key) ServerKey {
	return ServerKey{k.ID, k.Name, k.Access(), k.Prefix, k.CreatedAt, k.UsedAt}
}
