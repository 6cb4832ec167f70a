package customers

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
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
