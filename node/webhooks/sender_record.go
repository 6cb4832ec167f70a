package webhooks

import (
	"fmt"
	"slices"
	"time"

	"tapline/node/frame/change"
	"tapline/node/frame/mail"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
	"tapline/storage/webhooks"
)

// The owner gets mail as a run of failures passes each of these.
var warnAfter = []time.Duration{15 * time.Minute, retention.Day, 2 * retention.Day}

// recordAttempt stores an attempt, and returns the mail that it calls for, if any.
func recordAttempt(tx *storage.Tx, made attempt) (*mail.Message, error) {
	hook, err := storage.Optional(webhooks.ByID(tx, made.AccountID, made.WebhookID))
	if hook == nil {
		return nil, err
	}
	if made.Unlogged != nil {
		made.Unlogged.AccountID = made.AccountID
		if err := webhooks.AddDelivery(tx, *made.Unlogged); err != nil {
			return nil, err
		}
	}
	d, err := storage.Optional(webhooks.DeliveryByID(tx, made.AccountID, made.DeliveryID))
	if d == nil { // it was erased meanwhile
		return nil, err
	}
	if err := webhooks.SaveDelivery(tx, *d, d.After(made.Outcome, hook.Health, tx.Now())); err != nil {
		return nil, err
	}
	failed := made.Outcome.Error != ""
	if failed && (d.Event == webhooks.Test || !hook.Active) {
		return nil, nil
	}
	changed := *hook
	changed.Health = hook.After(*d, made.Outcome, tx.Now())
	if !failed {
		return nil, webhooks.Save(tx, *hook, changed)
	}
	return saveFailure(tx, *hook, changed, *d, made.Outcome)
}

func saveFailure(
	tx *storage.Tx, stored, hook webhooks.Webhook, d webhooks.Delivery, outcome webhooks.Outcome,
) (*mail.Message, error) {
	if hook.Hopeless(d, outcome) {
		hook.Active, hook.DisabledAt, hook.UpdatedAt = false, tx.Now(), tx.Now()
		hook.DisabledReason = storage.Text(fmt.Sprintf("every attempt failed for %d days", webhooks.PatienceDays))
		if err := change.Audit(tx, change.Operator.In(hook.AccountID), "webhook.disabled", hook.ID, nil, nil); err != nil {
			return nil, err
		}
	}
	if err := webhooks.Save(tx, stored, hook); err != nil {
		return nil, err
	}
	justPassed := func(mark time.Duration) bool { return stored.FailedFor() < mark && mark <= hook.FailedFor() }
	if hook.Active && !slices.ContainsFunc(warnAfter, justPassed) {
		return nil, nil
	}
	account, err := accounts.ByID(tx, hook.AccountID)
	return warning(account, hook, outcome.Error), err
}

func warning(account accounts.Account, hook webhooks.Webhook, cause storage.Text) *mail.Message {
	state := "is failing"
	next := fmt.Sprintf("Its events wait, and are sent once it answers. After %d days of failure it can be turned off.",
		webhooks.PatienceDays)
	if !hook.Active {
		state = "has been turned off"
		next = fmt.Sprintf("It gets no new events until you turn it on again. "+
			"The deliveries that wait are sent then, unless they are over %d days old.", webhooks.LogDays)
	}
	return &mail.Message{
		To: account.Email, Subject: fmt.Sprintf("A webhook of %s %s", account.Username, state),
		Text: fmt.Sprintf("Every attempt to reach %s has failed since %s.\nThe latest error: %s\n\n%s\n",
			hook.Origin(), hook.FailingSince.UTC().Format("2 Jan 2006, 15:04 UTC"), cause, next),
	}
}
