package sitekeys

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "site_keys", About: "The public keys of websites",
	Plain: "seq id user_id site_key name origins created_at",
}}
