package activity

import "tapline/storage/retention"

var customerTables = []retention.Table{{
	Name: "customers", About: "The people that apps identify",
	Age:      "updated_at",
	Since:    "the customer was last identified",
	Fate:     "When the customer is erased.",
	Plain:    "seq user_id created_at updated_at name_at email_at phone_at first_install_at signed_up",
	Personal: "customer_id",
	Blank: []retention.Blank{{
		After:   retention.AccountWindow,
		Columns: "name email phone first_install_id",
	}},
	Ties: []retention.Tie{
		retention.Customer.By("customer_id"),
		retention.Install.Unlinks("first_install_id"),
		retention.CreditedInstall.Unlinks("first_install_id"),
	},
}, {
	Name: "contact_changes", About: "When a customer's email or phone changed, until the customer goes",
	Plain: "customer_seq user_id email_since phone_since",
}}

var referralTables = []retention.Table{{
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
}, {
	Name: "first_payments", About: "When a referee first paid",
	Fate:     "When the customer is erased.",
	Plain:    "seq user_id event_id paid_at announced",
	Personal: "customer_id",
	Ties:     []retention.Tie{retention.Customer.By("customer_id")},
}}
