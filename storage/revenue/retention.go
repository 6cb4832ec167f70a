package revenue

import (
	"slices"

	"tapline/storage/retention"
)

// Retention declares the family's tables. Deleting an app deletes its rows.
var Retention = slices.Concat(storeTables, integrationTables)

var storeTables = []retention.Table{{
	Name: "app_store_endpoints", About: "Apps' store notification URLs",
	Plain: "app_id user_id token_hash token_sealed play_service_account",
}, {
	Name: "store_notifications", About: "What the stores sent, without customer data",
	Age: "created_at", Delete: retention.Days(90),
	Plain: `seq user_id app_id store notification_id type subtype environment transaction_id purchase_token effect
		outcome error sent_at created_at`,
}, {
	Name: "refund_reversals", About: "Hashes of the transactions whose refund was taken back, and when",
	Age: "updated_at", Since: "it was last reversed", Delete: retention.Days(400),
	Plain: "seq user_id reversed_at updated_at", Personal: "hash",
}, {
	Name: "play_tokens", About: "Hashes of Play's purchase tokens, and whether each renewed, was revoked or is a test",
	Age: "updated_at", Since: "Play last named it", Delete: retention.Days(400),
	Plain: "seq user_id is_test renewals renewed_at voided revoked_at updated_at", Personal: "hash",
}}
