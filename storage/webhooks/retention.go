package webhooks

import (
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/retention"
)

// LogDays is the longest that a delivery is kept, sent or not.
const LogDays = 30

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "webhooks", About: "Where an account's events are sent",
	Plain: `seq id user_id app_id url events secret_sealed active consecutive_failures disabled_at disabled_reason
		failing_since last_failure_at recovered_at created_at updated_at`,
}, {
	Name: "destinations", About: "The ad networks and other services that an account's events are sent to, and their encrypted secrets",
	Plain: `seq id user_id kind name consent pixel_id region as_website app_id url events secret_sealed active
		consecutive_failures failing_since last_failure_at recovered_at disabled_at disabled_reason created_at updated_at`,
}, deliveryTable}

var deliveryTable = retention.Table{
	Name: "webhook_deliveries", About: "Events sent to webhooks and data destinations, with the start of each answer",
	Age: "created_at", Delete: retention.AtMost(LogDays), Only: "next_attempt_at IS NULL",
	Fate: "One that still waits to be sent gets the whole " + retention.InWords(LogDays*retention.Day) + ".",
	Plain: `seq id user_id webhook_id event_id event status attempt http_status error next_attempt_at delivered_at
		created_at updated_at event_seq`,
	Personal: "device_id install_id click_id customer_id referrer_customer_id response_excerpt data",
	// A payload repeats other rows, and can name a second customer.
	Unexported: "event_seq customer_id referrer_customer_id response_excerpt data",
	Mentions:   "response_excerpt data",
	Ties: []retention.Tie{
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Click.By("click_id"),
		retention.Customer.By("customer_id"),
		retention.Customer.By("referrer_customer_id"),
	},
}

// Overdue selects the deliveries that have waited for all of LogDays. The sweep
// leaves those that wait, since an account's window can be shorter than an outage.
func Overdue(accountID int64, now storage.Time) retention.Rows {
	return deliveryTable.Rows().OfAccount(accountID).Before(now.Add(-LogDays * retention.Day)).Where(`next_attempt_at IS NOT NULL`)
}

// LogDeletion is queued, with a webhook's id, by the trigger that follows its deletion.
const LogDeletion = backlog.Kind[string]("webhook-log")

// DeleteLog is the step of LogDeletion.
func DeleteLog(tx *storage.Tx, _ int64, webhookID *string) (done bool, err error) {
	const rows = 100
	for {
		result, err := tx.Exec(`DELETE FROM webhook_deliveries
			WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq LIMIT ?)`, *webhookID, rows)
		if done := result.Changed < rows; err != nil || done || tx.ShouldYield() {
			return done, err
		}
	}
}

// Orphans selects what is left of the logs of an account's deleted receivers.
func Orphans(accountID int64) retention.Rows {
	return deliveryTable.Rows().OfAccount(accountID).Where(`webhook_id NOT IN (SELECT id FROM webhooks UNION ALL SELECT id FROM destinations)`)
}
