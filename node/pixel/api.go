package pixel

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/sdkapi"
	"tapline/storage/accounts"
)

func (s *Service) routes() []api.Route {
	asked := func(call *api.Call) change.Change {
		return call.Change(call.Param("id"))
	}
	return []api.Route{{
		Method: http.MethodGet, Path: "web-config", Access: api.Public,
		Summary:  "Ask whether a website's visitor must consent",
		Query:    []api.Parameter{{Name: "k", Description: "A site key that lists the request's Origin."}},
		Response: WebConfig{}, Screen: s.screen, Handle: s.webConfig,
	}, {
		Method: http.MethodPost, Path: "web-events", Access: api.Public,
		Summary: "Report up to 20 events of a website's visitor",
		Request: WebRequest{}, Response: sdkapi.WebReceipt{},
		Statuses: []int{http.StatusOK, http.StatusAccepted}, Screen: s.screen, Handle: s.webEvents,
	}, {
		Method: http.MethodGet, Path: "site-keys", Access: api.AccountKey,
		Summary: "List site keys, oldest first", Response: api.List[accounts.SiteKey]{},
		Handle: func(call *api.Call) (any, error) {
			keys, err := accounts.SiteKeys(s.replica.DB.Reader(call.Context()), call.Account.ID)
			return api.List[accounts.SiteKey]{Data: keys}, err
		},
	}, {
		Method: http.MethodPost, Path: "site-keys", Access: api.AccountKey, Summary: "Create a site key",
		Request: accounts.SiteSettings{}, Response: accounts.SiteKey{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) { return s.createKey(call.Context(), asked(call)) },
	}, {
		Method: http.MethodPut, Path: "site-keys/:id", Access: api.AccountKey,
		Summary: "Change a site key's name or origins",
		Request: accounts.SiteSettings{}, Response: accounts.SiteKey{},
		Handle: func(call *api.Call) (any, error) { return s.updateKey(call.Context(), asked(call)) },
	}, {
		Method: http.MethodDelete, Path: "site-keys/:id", Access: api.AccountKey,
		Summary: "Revoke a site key", Response: api.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.revokeKey(call.Context(), asked(call))
			return api.Success{Success: true}, err
		},
	}}
}
