package postbacks

import (
	"net/http"
	"slices"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/reports"
	engine "tapline/storage/reports"
)

var usual = reports.Usual{Interval: "30d"}

func parameters() []api.Parameter {
	taken := slices.DeleteFunc(reports.ScopeParameters(usual), func(p api.Parameter) bool {
		d := engine.Dimension(p.Name)
		return strings.HasPrefix(p.Name, "compare") || slices.Contains(engine.Dimensions(), d) && !slices.Contains(dimensions, d)
	})
	return append(taken, api.Parameter{Name: sourceParameter, Description: "Keeps one source identifier or campaign id."})
}

func (s *Service) routes() []api.Route {
	taken := parameters()
	return []api.Route{{
		Method: http.MethodGet, Path: "postbacks", Access: api.ServerKey,
		Summary: "Count Apple's postbacks, apart from other installs", Query: taken, Response: PostbackReport{},
		Handle: func(call *api.Call) (any, error) {
			params, err := reports.KnownQuery(call, taken)
			if err != nil {
				return nil, err
			}
			scope, err := reports.ParseScope(params, call.Account, call.Received.UTC(), usual)
			if err != nil {
				return nil, err
			}
			return s.report(call.Context(), call.Account.ID, scope, params.Get(sourceParameter))
		},
	}}
}
