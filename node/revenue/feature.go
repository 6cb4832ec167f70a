// Package revenue takes what the stores, RevenueCat and Stripe report, changes their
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
	"tapline/node/frame/web/ratelimit"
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

	changeIntegration     core.Command[integrationChange, struct{}]
	deliverBilling        core.Command[billingDelivery, revenue.Outcome]
	deliveries, strangers *ratelimit.Limiter[string] // by an integration's LogID
}

// New defines the commands.
func New(
	replica *core.Replica, names *hosts.Hosts, box secret.Box, outside settings.Outside, log *slog.Logger, callsPerMinute int,
) *Service {
	return &Service{
		setCurrency:    core.Define(replica.Cluster, "settings.currency", setCurrency),
		wantRates:      core.Define(replica.Cluster, "rates.want", wantRates),
		changeEndpoint: core.Define(replica.Cluster, "stores.change_endpoint", changeEndpoint),
		deliver:        core.Define(replica.Cluster, "stores.deliver", deliver),

		changeIntegration: core.Define(replica.Cluster, "integrations.change", changeIntegration),
		deliverBilling:    core.Define(replica.Cluster, "integrations.deliver", deliverBilling),
		deliveries:        ratelimit.New[string](callsPerMinute),
		strangers:         ratelimit.New[string](loggedStrangersPerMinute),

		replica: replica, hosts: names, box: box, rates: newRates(replica, outside, log),
		apple:  appstore.Verifier{Roots: outside.AppleRoots},
		google: &playstore.Verifier{KeysURL: outside.GoogleCertsURL},
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables:  slices.Concat(money.Retention, revenue.Retention),
		API:     slices.Concat(s.routes(), s.integrationRoutes()),
		Pages:   slices.Concat(pages{s}.routes(), pages{s}.integrationRoutes()),
		Backlog: append(revenue.Backlog(), revenue.Conversion()),
		Jobs:    s.rates.jobs(),
		Loops:   []func(context.Context){s.rates.monitor},
	}
}
