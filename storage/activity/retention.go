package activity

import (
	"slices"

	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = slices.Concat(
	touchTables, eventTables, openTables, deviceDayTables, sessionTables, customerTables, referralTables,
)

var deviceDayTables = []retention.Table{{
	Name: "device_days", About: "The days on which a device started an app",
	Age: "day", AgeIsDay: true, Delete: retention.AccountWindow,
	Plain:    "seq user_id day created_at app_version os",
	Personal: "device_id",
	Ties:     []retention.Tie{retention.Device.By("device_id")},
}}

var openTables = []retention.Table{{
	Name: "app_opens", About: "Times that a link opened an app",
	Age: "created_at", Delete: retention.RolledUp,
	Plain: "seq id user_id created_at link_seq slug app_version os",
	Blank: []retention.Blank{{
		After:   retention.AccountWindow,
		Columns: "device_id install_id click_id client_open_id ip_hash",
	}},
	Unexported: "client_open_id ip_hash",
	Ties: []retention.Tie{
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Link.By("link_seq"),
		retention.DeletedLink.Anonymizes("link_seq"),
	},
}}

var sessionTables = []retention.Table{{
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
