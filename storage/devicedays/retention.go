package devicedays

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "device_days", About: "The days on which a device started an app",
	Age: "day", AgeIsDay: true, Delete: retention.AccountWindow,
	Plain:    "seq user_id day created_at app_version os",
	Personal: "device_id",
	Ties:     []retention.Tie{retention.Device.By("device_id")},
}}
