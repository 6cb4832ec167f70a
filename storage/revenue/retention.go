package revenue

import (
	"tapline/storage/retention"
)

// Retention declares the family's tables. Deleting an app deletes its rows.
var Retention = []retention.Table{{
	Name: "app_store_endpoints", About: "Apps' store notification URLs",
	Plain: "app_id user_id token_hash token_sealed play_service_account",
}, {
	Name: "store_notifications", About: "What the stores sent, without customer data",
	Age: "created_at", Delete: retention.Days(90),
	Plain: `seq user_id app_id store notification_id type subtype environment transaction_id purchase_token effect
		outcome error sent_at created_at`,
}}
