package webhooks

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// Each webhook is a row more for every event, in the transaction that causes it.
const maxWebhooks = 25

// changeWithSecret is a change that brings a secret.
type changeWithSecret struct {
	change.Change
	SealedSecret []byte
}

// defaultSettings are the settings of a new webhook.
func defaultSettings() webhooks.Settings {
	return webhooks.Settings{Events: slices.Clone(webhooks.DefaultEvents), Active: true}
}

func create(tx *storage.Tx, asked changeWithSecret) (hook webhooks.Webhook, err error) {
	hook.AccountID, hook.SealedSecret = asked.Actor.AccountID, asked.SealedSecret
	if hook.Settings, err = patch(tx, defaultSettings(), asked.Change); err != nil {
		return hook, err
	}
	if others, err := webhooks.OfAccount(tx, hook.AccountID); err != nil {
		return hook, err
	} else if len(others) >= maxWebhooks {
		return hook, refusal.Conflict(fmt.Sprintf("An account can have %d webhooks", maxWebhooks))
	}
	if hook, err = webhooks.Create(tx, hook); err != nil {
		return hook, err
	}
	return hook, change.Audit(tx, asked.Actor, "webhook.created", hook.ID, nil, audited(hook))
}

func update(tx *storage.Tx, asked change.Change) (webhooks.Webhook, error) {
	stored, err := find(tx, asked)
	if err != nil {
		return stored, err
	}
	if err := asked.Expected.Check(stored.Settings); err != nil {
		return stored, err
	}
	hook := stored
	if hook.Settings, err = patch(tx, stored.Settings, asked); err != nil {
		return hook, err
	}
	followSwitch(&hook, stored, asked.Fields.Has("active"), tx.Now())
	if !storage.Differ(stored, hook) {
		return stored, nil
	}
	hook.UpdatedAt = tx.Now()
	after := audited(hook)
	after.URLChanged = hook.URL != stored.URL
	if err := webhooks.Save(tx, stored, hook); err != nil {
		return hook, err
	}
	return hook, change.Audit(tx, asked.Actor, "webhook.updated", hook.ID, audited(stored), after)
}

// followSwitch gives a fresh start to a receiver that is turned on, moved or otherwise mended.
func followSwitch(hook *webhooks.Webhook, stored webhooks.Webhook, mended bool, now storage.Time) {
	if hook.Active && (!stored.Active || mended || hook.URL != stored.URL) {
		hook.Health, hook.DisabledAt, hook.DisabledReason = webhooks.Health{}, 0, ""
	} else if stored.Active && !hook.Active {
		hook.DisabledAt = now
	}
}

func rotate(tx *storage.Tx, asked changeWithSecret) (webhooks.Webhook, error) {
	stored, err := find(tx, asked.Change)
	if err != nil {
		return stored, err
	}
	hook := stored
	hook.SealedSecret, hook.UpdatedAt = asked.SealedSecret, tx.Now()
	if err := webhooks.Save(tx, stored, hook); err != nil {
		return hook, err
	}
	return hook, change.Audit(tx, asked.Actor, "webhook.secret_rotated", hook.ID, nil, nil)
}

func remove(tx *storage.Tx, asked change.Change) (webhooks.Webhook, error) {
	hook, err := find(tx, asked)
	if err != nil {
		return hook, err
	}
	if err := webhooks.Delete(tx, hook); err != nil {
		return hook, err
	}
	return hook, change.Audit(tx, asked.Actor, "webhook.deleted", hook.ID, audited(hook), nil)
}

func find(q storage.Querier, asked change.Change) (webhooks.Webhook, error) {
	hook, err := webhooks.ByID(q, asked.Actor.AccountID, asked.Key)
	return hook, refusal.IfMissing(err, noWebhook)
}

func patch(q storage.Querier, current webhooks.Settings, asked change.Change) (webhooks.Settings, error) {
	var check fields.Check
	s := fields.Patch(&check, current, defaultSettings(), asked.Fields)
	check.URL("url", &s.URL)
	if _, err := url.Parse(string(s.URL)); err != nil || s.URL == "" {
		check.Fail("url", "must be an http or https URL")
	}
	if err := checkSubscription(q, &check, asked.Actor.AccountID, &s, webhooks.Events); err != nil {
		return s, err
	}
	return s, check.Err()
}

// checkSubscription checks a receiver's events and its app.
func checkSubscription(q storage.Querier, check *fields.Check, accountID int64, s *webhooks.Settings, all []webhooks.Event) error {
	// Going by the catalogue orders the events, and drops repeats.
	known := slices.DeleteFunc(slices.Clone(all), func(e webhooks.Event) bool { return !slices.Contains(s.Events, e) })
	if len(s.Events) == 0 {
		check.Fail("events", "must include at least one event; to get none, turn it off")
	} else if slices.ContainsFunc(s.Events, func(e webhooks.Event) bool { return !slices.Contains(known, e) }) {
		check.Fail("events", fmt.Sprintf("must be one or more of %s", all))
	}
	s.Events = known
	app, err := storage.Optional(links.AppByID(q, accountID, string(s.AppID)))
	if s.AppID != "" && app == nil {
		check.Fail("app_id", "names no app of this account")
	}
	return err
}

// auditState has a URL's origin alone, since its path can be a secret.
type auditState struct {
	webhooks.Settings
	URLChanged bool `json:"url_changed,omitempty"`
}

func audited(hook webhooks.Webhook) auditState {
	hook.URL = storage.Text(hook.Origin())
	return auditState{Settings: hook.Settings}
}

// Revealed is a webhook with its secret, which is shown only when it is new.
type Revealed struct {
	webhooks.Webhook
	Secret string `json:"secret"`
}

// createWithSecret takes webhooks.Settings.
func (s *Service) createWithSecret(ctx context.Context, asked change.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.create, asked)
}

// rotateSecret ends the old secret at once.
func (s *Service) rotateSecret(ctx context.Context, asked change.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.rotate, asked)
}

// withNewSecret seals it here, so that it reaches no log in the clear.
func (s *Service) withNewSecret(
	ctx context.Context, command core.Command[changeWithSecret, webhooks.Webhook], asked change.Change,
) (Revealed, error) {
	text := "whsec_" + core.RandomHex(ctx, 32)
	hook, err := command(ctx, changeWithSecret{asked, s.box.Seal(text)})
	return Revealed{hook, text}, err
}
