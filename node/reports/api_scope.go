package reports

import (
	"maps"
	"net/url"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/api/glossary"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/refusal"
	"tapline/storage/reports"
)

// ScopeParameters describes what ParseScope reads.
func ScopeParameters(usual Usual) []api.Parameter {
	date, compared := openapi.Formatted("date"), noComparison
	if usual.Compares {
		compared = previousPeriod
	}
	all := []api.Parameter{
		{
			Name: "interval", Takes: openapi.Choice(intervals...),
			Description: "Calendar days, with weeks from Monday. 24h is this hour and the 23 before, and all is 3,660 days. " +
				"The default is " + usual.Interval + ".",
		},
		{Name: "range", Takes: openapi.Choice(intervals...), Description: "The same as interval, as the dashboard's addresses name it."},
		{Name: "start", Takes: date, Description: "The first day, as YYYY-MM-DD. It replaces interval."},
		{Name: "end", Takes: date, Description: "The last day, which is included, within 3,660 days. The default is today."},
		{Name: "tz", Description: "The IANA time zone of days and hours. The default is the account's."},
		{
			Name: "compare", Takes: openapi.Choice(comparisons...),
			Description: "The period to compare with. The default is " + compared + ", or custom if compare_start is given.",
		},
		{Name: "compare_start", Takes: date, Description: "The first day of a custom comparison."},
		{Name: "compare_end", Takes: date, Description: "Its last day. The default is today."},
	}
	for _, d := range reports.Dimensions() {
		all = append(all, api.Parameter{
			Name: string(d), Takes: openapi.List(openapi.Text()),
			Description: glossary.Describe(Row{}.ComponentName(), string(d)) + " a,b keeps these values, and -a,-b excludes them.",
		})
	}
	return all
}

func isScopeParameter(name string) bool {
	return isDimension(name) || slices.Contains(windowParameters, name)
}

// wholeQuery returns a call's parameters. URL.Query would drop a malformed filter, and the answer would look right.
func wholeQuery(call *api.Call) (url.Values, error) {
	params, err := url.ParseQuery(call.URL.RawQuery)
	if err != nil {
		return nil, refusal.Invalid("The query string is malformed")
	}
	return params, nil
}

// refuseUnknown keeps a misspelt filter from passing as none.
func refuseUnknown(params url.Values, known func(name string) bool) error {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !known(name) {
			return refusal.Invalid("%.64q is not a parameter of this route", name).About(name)
		}
	}
	return nil
}
