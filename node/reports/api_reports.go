package reports

import (
	"net/http"

	"tapline/node/frame/api"
)

// The paths of the reports that the dashboard shows too.
const (
	OverviewPath  = "reports/overview"
	QualityPath   = "reports/attribution-quality"
	CampaignsPath = "reports/campaigns"
	CohortsPath   = "reports/cohorts"
)

// scopedRoute is a report that takes a window, a comparison and filters.
func scopedRoute[T any](path, summary string, usual Usual, read func(*api.Call, Scope) (T, error)) api.Route {
	var response T
	return api.Route{
		Method: http.MethodGet, Path: path, Access: api.ServerKey, Summary: summary,
		Query: ScopeParameters(usual), Response: response,
		Handle: func(call *api.Call) (any, error) {
			params, err := wholeQuery(call)
			if err != nil {
				return nil, err
			}
			scope, err := ParseScope(params, call.Account, call.Received.UTC(), usual)
			if err != nil {
				return nil, err
			}
			return read(call, scope)
		},
	}
}

func (r *Reporter) reportRoutes() []api.Route {
	return []api.Route{
		scopedRoute(OverviewPath, "Get the overview: totals, their change, and the top lists",
			Usual{Interval: "7d", Compares: true}, r.answerOverview),
		scopedRoute(QualityPath, "See how installs were matched to taps, and how reliably",
			Usual{Interval: "7d"}, func(call *api.Call, s Scope) (Quality, error) { return r.Quality(call.Context(), call.Account, s) }),
	}
}

func (r *Reporter) answerOverview(call *api.Call, s Scope) (Overview, error) {
	overview, err := r.Overview(call.Context(), call.Account, s)
	if err == nil && overview.Visitors == nil {
		overview.Visitors, err = r.Visitors(call.Context(), call.Account.ID, s)
	}
	return overview, err
}
