package pixel

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/eventapi"
	"tapline/node/linkapi"
	"tapline/node/manage"
	"tapline/storage/sitekeys"
)

// Routes is the package's part of the API.
func (s *Service) Routes() []api.Route {
	change := func(call *api.Call) manage.Change {
		return manage.Change{Actor: call.Actor(), Key: call.Param("id"), Fields: call.Fields}
	}
	return []api.Route{{
		Method: http.MethodGet, Path: "web-config", Access: api.Public, Summary: "Ask whether a website's visitor must consent",
		Query: []api.Parameter{{Name: "k", Description: "A site key that lists the request's Origin."}}, Response: WebConfig{}, Screen: s.screen, Handle: s.config,
	}, {
		Method: http.MethodPost, Path: "web-events", Access: api.Public, Summary: "Report up to 20 events of a website's visitor",
		Request: WebRequest{}, Response: eventapi.WebReceipt{}, Statuses: []int{http.StatusOK, http.StatusAccepted}, Screen: s.screen, Handle: s.events,
	}, {
		Method: http.MethodGet, Path: "site-keys", Access: api.AccountKey, Summary: "List site keys, oldest first", Response: linkapi.List[sitekeys.SiteKey]{},
		Handle: func(call *api.Call) (any, error) {
			keys, err := sitekeys.OfAccount(s.core.DB.Reader(call.Context()), call.Account.ID)
			return linkapi.List[sitekeys.SiteKey]{Data: keys}, err
		},
	}, {
		Method: http.MethodPost, Path: "site-keys", Access: api.AccountKey, Summary: "Create a site key",
		Request: sitekeys.SiteSettings{}, Response: sitekeys.SiteKey{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) { return s.CreateKey(call.Context(), change(call)) },
	}, {
		Method: http.MethodPut, Path: "site-keys/:id", Access: api.AccountKey, Summary: "Change a site key's name or origins",
		Request: sitekeys.SiteSettings{}, Response: sitekeys.SiteKey{},
		Handle: func(call *api.Call) (any, error) { return s.UpdateKey(call.Context(), change(call)) },
	}, {
		Method: http.MethodDelete, Path: "site-keys/:id", Access: api.AccountKey, Summary: "Revoke a site key", Response: linkapi.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.RevokeKey(call.Context(), change(call))
			return linkapi.Success{Success: true}, err
		},
	}}
}
