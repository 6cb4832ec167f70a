package webhooks

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "webhooks", About: "Where an account's events are sent",
	Plain: `seq id user_id app_id url events secret_sealed active consecutive_failures disabled_at disabled_reason
		created_at updated_at`,
}, deliveryTable}

var deliveryTable = retention.Table{
	Name: "webhook_deliveries", About: "Events sent to webhooks, with the start of each answer",
	Age: "created_at", Delete: retention.AtMost(30),
	Plain: `seq id user_id webhook_id event_id event status attempt http_status error next_attempt_at delivered_at
		created_at updated_at`,
	Personal: "device_id install_id click_id customer_id referrer_customer_id response_excerpt data",
	// A payload repeats other rows, and can name a second customer.
	Unexported: "customer_id referrer_customer_id response_excerpt data",
	Ties: []retention.Tie{
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Click.By("click_id"),
		retention.Customer.By("customer_id"),
		retention.Customer.By("referrer_customer_id"),
	},
}

// Orphans selects what is left of the logs of an account's deleted webhooks.
func Orphans(accountID int64) retention.Rows {
	return deliveryTable.Rows().OfAccount(accountID).Where(`webhook_id NOT IN (SELECT id FROM webhooks)`)
}
