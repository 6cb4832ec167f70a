package reports

import (
	"net/http"
	"net/url"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/api/glossary"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/refusal"
	"tapline/storage/reports"
)

var analyticsParameters = []api.Parameter{
	{
		Name: "event", Takes: openapi.List(openapi.Choice(eventNames...)),
		Description: "The metrics to count. The default is all but ltv. Repeat it, or put commas between.",
	},
	{
		Name: "group_by", Takes: openapi.List(openapi.Choice(append([]string{"none"}, groupings...)...)),
		Description: "One or two things to split the rows by, or none alone. The default is timeseries.",
	},
	{
		Name: "interval", Takes: openapi.Choice(intervals...),
		Description: "This hour and the 23 before, or calendar days ending today. The default is 30d.",
	},
	{
		Name: "start", Takes: openapi.Formatted("date"),
		Description: "The first day, as YYYY-MM-DD. It replaces interval.",
	},
	{
		Name: "end", Takes: openapi.Formatted("date"),
		Description: "The last day, which is included, within 366 days. The default is today.",
	},
	{Name: "tz", Description: "The IANA time zone of days and hours. The default is UTC."},
	{
		Name: "attribution", Takes: openapi.Choice(attributions...),
		Description: "What earns leads and revenue: latest_open, the default, or first_touch, " +
			"which is the link or campaign that first brought the customer.",
	},
	{
		Name: "limit", Takes: openapi.Count(valuesLimit),
		Description: "How many of a dimension's values to return, largest first.",
	},
}

func isParameter(name string) bool {
	return isDimension(name) || slices.ContainsFunc(analyticsParameters, func(p api.Parameter) bool {
		return p.Name == name
	})
}

// Route is the analytics route. An export takes the same parameters.
func (a *Analytics) Route() api.Route {
	all := slices.Clone(analyticsParameters)
	for _, d := range reports.Dimensions() {
		all = append(all, api.Parameter{
			Name: string(d), Takes: openapi.List(openapi.Text()),
			Description: glossary.Describe(Row{}.ComponentName(), string(d)) + " a,b keeps these values, and -a,-b excludes them.",
		})
	}
	return api.Route{
		Method: http.MethodGet, Path: "analytics", Access: api.ServerKey,
		Summary: "Get totals, by time or by a dimension",
		Query:   all, Response: Report{},
		Handle: func(call *api.Call) (any, error) {
			// URL.Query would drop a malformed filter, and the answer would look right.
			params, err := url.ParseQuery(call.URL.RawQuery)
			if err != nil {
				return nil, refusal.Invalid("The query string is malformed")
			}
			query, err := ParseQuery(params, call.Received.UTC())
			if err != nil {
				return nil, err
			}
			return a.Run(call.Context(), call.Account, query)
		},
	}
}

// Routes returns the feature's part of the API.
func (r *Reporter) Routes() []api.Route { return []api.Route{r.Analytics.Route(), r.customersRoute()} }
