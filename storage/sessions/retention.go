package sessions

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "app_sessions", About: "App sessions and their first screens",
	Age: "started_at", Delete: retention.AccountWindow,
	Plain:      "seq user_id started_at open_link_seq open_slug open_at screen_count seen_views",
	Personal:   "session_id device_id install_id customer_id screens",
	Unexported: "seen_views",
	Mentions:   "screens",
	Ties: []retention.Tie{
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Customer.By("customer_id"),
		retention.Link.Unlinks("open_link_seq", "open_slug", "open_at"),
	},
}}
