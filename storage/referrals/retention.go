package referrals

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "referrals", About: "Who brought whom",
	Fate: "Only if its link is deleted permanently.",
	Age:  "created_at",
	Plain: `seq id user_id created_at install_id link_seq link_slug match_source match_confidence status fraud_flags
		blocked_by`,
	Personal: "referrer_customer_id referee_customer_id",
	Ties: []retention.Tie{
		retention.Install.By("install_id"),
		retention.Customer.By("referrer_customer_id"),
		retention.Customer.By("referee_customer_id"),
		retention.Link.By("link_seq"),
	},
}}
