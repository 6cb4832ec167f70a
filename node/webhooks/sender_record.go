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
	hook, err := webhooks.ReceiverByID(tx, made.AccountID, made.WebhookID)
	if hook == nil {
		return nil, err
	} else if made.withheld {
		return nil, webhooks.Reconsider(tx, *hook, made.DeliveryID)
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
	if err := saveAttempt(tx, *d, hook.Health, made); err != nil {
		return nil, err
	}
	failed := made.Outcome.Error != ""
	if failed && (d.Event == webhooks.Test || !hook.Active) {
		return nil, nil
	}
	changed := *hook
	changed.Health = hook.After(*d, made.Outcome, tx.Now())
	if !failed {
		return nil, webhooks.SaveReceiver(tx, *hook, changed)
	}
	return saveFailure(tx, *hook, changed, *d, made)
}

func saveAttempt(tx *storage.Tx, d webhooks.Delivery, health webhooks.Health, made attempt) error {
	if err := webhooks.SaveDelivery(tx, d, d.After(made.Outcome, health, tx.Now()).Heeding(made.advice)); err != nil || made.sent == nil {
		return err
	}
	return made.sent.Keep(tx, d)
}

func saveFailure(tx *storage.Tx, stored, hook webhooks.Receiver, d webhooks.Delivery, made attempt) (*mail.Message, error) {
	if made.advice.Closed || hook.Hopeless(d, made.Outcome) {
		if err := turnOff(tx, &hook, made); err != nil {
			return nil, err
		}
	}
	if err := webhooks.SaveReceiver(tx, stored, hook); err != nil {
		return nil, err
	}
	justPassed := func(mark time.Duration) bool { return stored.FailedFor() < mark && mark <= hook.FailedFor() }
	if hook.Active && !slices.ContainsFunc(warnAfter, justPassed) {
		return nil, nil
	}
	account, err := accounts.ByID(tx, hook.AccountID)
	return warning(account, hook, made.Outcome.Error), err
}

func turnOff(tx *storage.Tx, hook *webhooks.Receiver, made attempt) error {
	hook.Active, hook.DisabledAt, hook.UpdatedAt = false, tx.Now(), tx.Now()
	hook.DisabledReason = storage.Text(fmt.Sprintf("every attempt failed for %d days", webhooks.PatienceDays))
	if made.advice.Closed {
		hook.DisabledReason = "its address has ended, with " + made.Outcome.Error
	}
	action := "webhook.disabled"
	if hook.IsDestination() {
		action = "destination.disabled"
	}
	return change.Audit(tx, change.Operator.In(hook.AccountID), action, hook.ID, nil, nil)
}

func warning(account accounts.Account, hook webhooks.Receiver, cause storage.Text) *mail.Message {
	state := "is failing"
	next := fmt.Sprintf("Its events wait, and are sent once it answers. After %d days of failure it can be turned off.",
		webhooks.PatienceDays)
	if !hook.Active {
		state = "has been turned off"
		next = fmt.Sprintf("It gets no new events until you turn it on again. "+
			"The deliveries that wait are sent then, unless they are over %d days old.", webhooks.LogDays)
	}
	return &mail.Message{
		To: account.Email, Subject: fmt.Sprintf("A %s of %s %s", hook.Noun(), account.Username, state),
		Text: fmt.Sprintf("Every attempt to reach %s has failed since %s.\nThe latest error: %s\n\n%s\n",
			hook.Origin(), hook.FailingSince.UTC().Format("2 Jan 2006, 15:04 UTC"), cause, next),
	}
}
