package activity

import "tapline/storage/retention"

var eventTables = []retention.Table{{
	Name: "events", About: "Identifies, leads, purchases and custom events",
	// A transaction stays, so that a restored purchase counts once and a refund finds its purchase.
	Age: "created_at", Delete: retention.RolledUp, Only: "transaction_id IS NULL AND " + SettledSQL,
	Fate: "An event with a transaction id stays, without its personal columns. " +
		"So does a purchase or refund, until it has an exchange rate.",
	Plain: `seq id user_id created_at type event_name source reported_by client_event_id client_timestamp sdk_name sdk_version
		web_click_id revenue currency revenue_base transaction_type transaction_id original_transaction_id product_id
		quantity store purchase_type credit_basis install_id platform matched_link_seq matched_slug matched_click_id
		ad_campaign_seq by_customer customer_implied
		open_link_seq open_slug open_click_id open_at open_age base_currency store_environment store_only trial proceeds terms`,
	Blank: []retention.Blank{{
		After:   retention.AccountWindow,
		Columns: "device_id customer_id session_id metadata ip_raw",
	}},
	Mentions: "event_name client_event_id session_id metadata",
	Ties: append(CreditTies("matched_slug", "matched_click_id"),
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Customer.By("customer_id"),
		retention.Click.By("web_click_id"),
		retention.CreditedInstall.By("install_id"),
		retention.Link.Unlinks("open_link_seq", "open_slug", "open_click_id", "open_at", "open_age"),
	),
}}
