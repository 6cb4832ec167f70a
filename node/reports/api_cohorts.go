package reports

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

func (r *Reporter) cohortsRoute() api.Route {
	parameters := append(cohortParameters(),
		api.Parameter{Name: "days", Description: "Follow the installs of this many days up to today, from 7 to 365. It replaces interval."},
		api.Parameter{Name: "platform", Description: "The same as device: ios or android."},
	)
	return api.Route{
		Method: http.MethodGet, Path: CohortsPath, Access: api.ServerKey,
		Summary: "Get how many devices came back after their first install", Query: parameters, Response: Cohorts{},
		Handle: func(call *api.Call) (any, error) {
			params, err := knownQuery(call, parameters)
			if err != nil {
				return nil, err
			}
			scope, err := cohortsScope(params, call.Account, call.Received.UTC())
			if err != nil {
				return nil, err
			}
			return r.Cohorts(call.Context(), call.Account, scope)
		},
	}
}

func cohortsScope(params url.Values, account accounts.Account, now time.Time) (Scope, error) {
	params[string(reports.Device)] = append(params[string(reports.Device)], params["platform"]...)
	scope, err := ParseScope(params, account, now, Usual{Interval: cohortInterval})
	if err != nil || params.Get("days") == "" {
		return scope, err
	}
	count, err := strconv.Atoi(params.Get("days"))
	if err != nil || count < 7 || count > 365 {
		return scope, refusal.InvalidField("days", "must be from 7 to 365")
	}
	today := dateOf(now.In(scope.Window.zone))
	scope.Window = daysIn(scope.Window.zone, today.AddDate(0, 0, 1-count), today)
	return scope, nil
}
