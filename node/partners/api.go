package partners

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/storage/partners"
)

// PartnerPageInput is the body that creates a page.
type PartnerPageInput struct{ partners.Settings }

func (s *Service) routes() []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: "partner-pages", Access: api.AccountKey, Summary: "Share the figures of one tag on a read-only page",
		Request: PartnerPageInput{}, Response: NewPartnerPage{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) { return s.create(call.Context(), call.Change("")) },
	}, {
		Method: http.MethodGet, Path: "partner-pages", Access: api.AccountKey,
		Summary: "List partner pages, newest first", Response: api.List[partners.Page]{},
		Handle: func(call *api.Call) (any, error) {
			pages, err := partners.OfAccount(s.replica.DB.Reader(call.Context()), call.Account.ID)
			return api.List[partners.Page]{Data: append([]partners.Page{}, pages...)}, err
		},
	}, {
		Method: http.MethodDelete, Path: "partner-pages/:id", Access: api.AccountKey, Summary: "Revoke a partner page", Response: api.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.revoke(call.Context(), call.Change(call.Param("id")))
			return api.Success{Success: true}, err
		},
	}}
}
