// Package revenue takes the stores' notifications, changes an app's notification
// URLs and an account's currency, and converts amounts at the day's rates.
package revenue

import (
	"context"
	"log/slog"
	"slices"

	"tapline/node/decisions/appstore"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/secret"
	"tapline/node/revenue/playstore"
	"tapline/node/settings"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

// Service holds the commands, which can be called on any node.
type Service struct {
	// setCurrency takes a Currency. The totals follow within moments.
	setCurrency core.Command[change.Change, Currency]

	replica        *core.Replica
	hosts          *hosts.Hosts
	box            secret.Box
	rates          *rates
	wantRates      core.Command[rateRequest, struct{}]
	apple          appstore.Verifier
	google         *playstore.Verifier
	changeEndpoint core.Command[endpointChange, struct{}]
	deliver        core.Command[delivery, revenue.Outcome]
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, box secret.Box, outside settings.Outside, log *slog.Logger) *Service {
	return &Service{
		setCurrency:    core.Define(replica.Cluster, "settings.currency", setCurrency),
		wantRates:      core.Define(replica.Cluster, "rates.want", wantRates),
		changeEndpoint: core.Define(replica.Cluster, "stores.change_endpoint", changeEndpoint),
		deliver:        core.Define(replica.Cluster, "stores.deliver", deliver),

		replica: replica, hosts: names, box: box, rates: newRates(replica, outside, log),
		apple:  appstore.Verifier{Roots: outside.AppleRoots},
		google: &playstore.Verifier{KeysURL: outside.GoogleCertsURL},
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables:  slices.Concat(money.Retention, revenue.Retention),
		API:     s.routes(),
		Pages:   pages{s}.routes(),
		Backlog: append(revenue.Backlog(), revenue.Conversion()),
		Jobs:    s.rates.jobs(),
		Loops:   []func(context.Context){s.rates.monitor},
	}
}
