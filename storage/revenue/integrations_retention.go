package revenue

import "tapline/storage/retention"

var integrationTables = []retention.Table{{
	Name: "integrations", About: "An account's URLs for RevenueCat and Stripe, and their encrypted secrets",
	Plain: "seq user_id provider token_hash token_sealed secret_sealed",
}, {
	Name: "payment_ids", About: "Which of Stripe's ids name one payment, hashed and encrypted so that none can be read",
	Plain: "user_id hash better_id",
}, {
	Name: "buyer_handles", About: "Whose a Stripe subscription, a Stripe customer or an anonymous RevenueCat id is",
	Fate:  "When the customer is erased.",
	Plain: "seq user_id", Personal: "handle customer_id",
	Ties: []retention.Tie{retention.Customer.By("customer_id"), retention.Customer.By("handle")},
}, {
	Name: "unsettled_buyers", About: "The ids of a buyer whom no app, website or server has named yet",
	Age: "created_at", Delete: retention.AccountWindow,
	Fate:  "Sooner when the buyer becomes known, or the sale is erased.",
	Plain: "seq user_id event_seq is_handle created_at", Personal: "buyer_id customer_id",
	Ties: []retention.Tie{retention.Customer.By("customer_id"), retention.Customer.By("buyer_id")},
}}
