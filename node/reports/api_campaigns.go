package reports

import (
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/api/glossary"
	"tapline/node/frame/api/openapi"
)

// cohortInterval is the usual range of the reports that follow installs: long enough for some to have seen day 30.
const cohortInterval = "90d"

// cohortParameters are a scope's but for its comparison, which young cohorts would make unfair.
func cohortParameters() []api.Parameter {
	return slices.DeleteFunc(ScopeParameters(Usual{Interval: cohortInterval}), func(p api.Parameter) bool {
		return strings.HasPrefix(p.Name, "compare")
	})
}

// knownQuery returns a call's parameters, and refuses any that is not listed.
func knownQuery(call *api.Call, parameters []api.Parameter) (url.Values, error) {
	params, err := wholeQuery(call)
	if err != nil {
		return nil, err
	}
	return params, refuseUnknown(params, func(name string) bool {
		return slices.ContainsFunc(parameters, func(p api.Parameter) bool { return p.Name == name })
	})
}

func (a *Analytics) campaignsRoute() api.Route {
	parameters := append(cohortParameters(),
		api.Parameter{Name: "sort", Description: "name, networks, payback or a figure, with a minus for the largest first."},
		api.Parameter{Name: "limit", Takes: openapi.Count(valuesLimit), Description: "How many rows to return."},
	)
	return api.Route{
		Method: http.MethodGet, Path: CampaignsPath, Access: api.ServerKey,
		Summary: "Get what each campaign cost and earned", Query: parameters, Response: Campaigns{},
		Handle: func(call *api.Call) (any, error) {
			params, err := knownQuery(call, parameters)
			if err != nil {
				return nil, err
			}
			scope, err := ParseScope(params, call.Account, call.Received.UTC(), Usual{Interval: cohortInterval})
			if err != nil {
				return nil, err
			}
			order, err := parseOrder(params.Get("sort"), campaignColumns())
			if err != nil {
				return nil, err
			}
			limit, err := valuesLimit.Parse(params.Get("limit"))
			if err != nil {
				return nil, err
			}
			campaigns, _, err := a.Campaigns(call.Context(), call.Account, scope, order, limit)
			return campaigns, err
		},
	}
}

// Choices gives the API's document the closed set.
func (CampaignRow) Choices() map[string][]string {
	return map[string][]string{"payback": glossary.Strings(paybacks...)}
}

// ComponentName is the name in the API's document.
func (CampaignFigures) ComponentName() string { return "CampaignFigures" }

// JSONKeys gives the type of each figure.
func (CampaignFigures) JSONKeys() map[string]reflect.StructField { return keysOf(campaignMetrics) }

// Choices replaces those of a Row, whose dimensions the figures lack.
func (CampaignFigures) Choices() map[string][]string { return nil }
