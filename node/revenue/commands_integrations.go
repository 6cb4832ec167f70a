package revenue

import (
	"context"
	"regexp"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

const (
	revenueCat = activity.ReportedByRevenueCat
	stripe     = activity.ReportedByStripe
)

var signingSecretShape = regexp.MustCompile(`^whsec_[!-~]{1,250}$`)

// StripeSettings is what Stripe issues once it has been given the URL.
type StripeSettings struct {
	SigningSecret storage.Text `json:"signing_secret" jsonschema:"The endpoint's whsec_ secret. Left out, a saved one stays"`
}

// Integration is a URL, and what last came to it. The URL is also null if it was stored under another secret.
type Integration struct {
	Enabled    bool            `json:"enabled"`
	URL        storage.Text    `json:"url"`
	Deliveries []revenue.Entry `json:"deliveries"`
}

// IntegrationWithRevenueCat is what to enter for a webhook at RevenueCat.
type IntegrationWithRevenueCat struct {
	Integration
	Authorization storage.Text `json:"authorization" jsonschema:"The whole value of the Authorization header"`
}

// IntegrationWithStripe never shows its signing secret.
type IntegrationWithStripe struct {
	Integration
	HasSigningSecret bool `json:"has_signing_secret"`
}

func integrationPath(provider storage.Text) string { return "integrations/" + string(provider) }

func receivingPath(provider storage.Text) string { return "store/" + string(provider) + "/" }

// integration describes one, and opens its secret.
func (s *Service) integration(
	q storage.Querier, accountID int64, provider storage.Text,
) (shown Integration, itsSecret string, err error) {
	latest, err := revenue.LatestNotifications(q, revenue.LogID(accountID, provider), shownNotifications)
	if err != nil {
		return shown, "", err
	}
	shown.Deliveries = append([]revenue.Entry{}, latest...)
	stored, err := revenue.IntegrationOf(q, accountID, provider)
	if stored == nil {
		return shown, "", err
	}
	shown.Enabled = true
	if token, unreadable := s.box.Open(stored.Sealed); unreadable == nil {
		shown.URL = storage.Text(s.url(receivingPath(provider), token))
	}
	return shown, s.secretOf(*stored), nil
}

// secretOf is empty if there is none, or if it was stored under another CLUSTER_SECRET.
func (s *Service) secretOf(integration revenue.Integration) string {
	opened, unreadable := s.box.Open(integration.Secret)
	if unreadable != nil {
		return ""
	}
	return opened
}

func (s *Service) revenueCatOf(q storage.Querier, accountID int64) (IntegrationWithRevenueCat, error) {
	shown, authorization, err := s.integration(q, accountID, revenueCat)
	return IntegrationWithRevenueCat{shown, storage.Text(authorization)}, err
}

func (s *Service) stripeOf(q storage.Querier, accountID int64) (IntegrationWithStripe, error) {
	shown, signingSecret, err := s.integration(q, accountID, stripe)
	return IntegrationWithStripe{shown, signingSecret != ""}, err
}

// integrationChange holds secrets only in their sealed form.
type integrationChange struct {
	Actor  change.Actor
	Action Action
	Fresh  revenue.Integration // for the primary to take what it needs from
}

func (s *Service) askIntegration(ctx context.Context, provider storage.Text, action Action, asked change.Change) error {
	fresh := revenue.Integration{AccountID: asked.Actor.AccountID, Provider: provider, Token: s.newToken()}
	if provider == revenueCat {
		fresh.Secret = s.box.Seal("Bearer " + secret.RandomHex(24))
	} else if action == Enable {
		var check fields.Check
		sent := fields.Strict[StripeSettings](&check, asked.Fields)
		check.Pattern("signing_secret", &sent.SigningSecret, signingSecretShape, "the endpoint's secret, which begins whsec_")
		if err := check.Err(); err != nil {
			return err
		}
		if sent.SigningSecret != "" {
			fresh.Secret = s.box.Seal(string(sent.SigningSecret))
		}
	}
	_, err := s.changeIntegration(ctx, integrationChange{asked.Actor, action, fresh})
	return err
}

func changeIntegration(tx *storage.Tx, asked integrationChange) (done struct{}, err error) {
	fresh, action := asked.Fresh, asked.Action
	integration, err := revenue.IntegrationOf(tx, fresh.AccountID, fresh.Provider)
	switch {
	case err != nil || action == Disable && integration == nil:
		return done, err
	case action == Disable:
		integration = nil
	case action == Rotate && integration == nil:
		return done, refusal.Conflict("This integration is off")
	case integration == nil:
		integration = &fresh
	case action == Rotate:
		integration.Token = fresh.Token
		if fresh.Provider == revenueCat {
			integration.Secret = fresh.Secret
		}
	case fresh.Provider == stripe && fresh.Secret != nil:
		action, integration.Secret = "secret_saved", fresh.Secret
	default:
		return done, nil
	}
	if err := revenue.SetIntegration(tx, fresh.AccountID, fresh.Provider, integration); err != nil {
		return done, err
	}
	return done, change.Audit(tx, asked.Actor, "integration."+string(action), string(fresh.Provider), nil, nil)
}
