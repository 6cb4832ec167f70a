package reports

import (
	"net/http"
	"slices"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
)

var analyticsParameters = []api.Parameter{
	{
		Name: "event", Takes: openapi.List(openapi.Choice(namesOf(metrics)...)),
		Description: "The metrics to count, repeated or with commas between. The default is " + strings.Join(defaultMetrics, ",") + ".",
	},
	{
		Name: "group_by", Takes: openapi.List(openapi.Choice(append([]string{"none"}, groupings...)...)),
		Description: "One or two things to split the rows by, or none alone. The default is timeseries.",
	},
	{
		Name: "attribution", Takes: openapi.Choice(attributions...),
		Description: "What earns leads and revenue: latest_open, the default, or first_touch, " +
			"which is the link or campaign that first brought the customer.",
	},
	{
		Name: "sort",
		Description: "The column to sort by before limit applies, with a minus for the largest first, as in -revenue. " +
			"Nulls come last. The default is the largest first by each metric in turn.",
	},
	{
		Name: "limit", Takes: openapi.Count(valuesLimit),
		Description: "How many of a dimension's values to return.",
	},
}

func isParameter(name string) bool {
	return isScopeParameter(name) || slices.ContainsFunc(analyticsParameters, func(p api.Parameter) bool {
		return p.Name == name
	})
}

// Route is the analytics route. An export takes the same parameters.
func (a *Analytics) Route() api.Route {
	return api.Route{
		Method: http.MethodGet, Path: "analytics", Access: api.ServerKey,
		Summary: "Get totals, by time or by a dimension",
		Query:   slices.Concat(analyticsParameters, ScopeParameters(Usual{Interval: "30d"})), Response: Report{},
		Handle: func(call *api.Call) (any, error) {
			params, err := wholeQuery(call)
			if err != nil {
				return nil, err
			}
			query, err := ParseQuery(params, call.Account, call.Received.UTC())
			if err != nil {
				return nil, err
			}
			return a.Run(call.Context(), call.Account, query)
		},
	}
}

// Routes returns the feature's part of the API.
func (r *Reporter) Routes() []api.Route {
	return append(r.reportRoutes(), r.Analytics.Route(), r.Analytics.campaignsRoute(), r.cohortsRoute(), r.customersRoute())
}
