package opens

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "app_opens", About: "Times that a link opened an app",
	Age: "created_at", Delete: retention.RolledUp,
	Plain: "seq id user_id created_at link_seq slug app_version os",
	Blank: []retention.Blank{{
		After:   retention.AccountWindow,
		Columns: "device_id install_id click_id ip_hash",
	}},
	Unexported: "ip_hash",
	Ties: []retention.Tie{
		retention.Device.By("device_id"),
		retention.Install.By("install_id"),
		retention.Link.By("link_seq"),
		retention.DeletedLink.Anonymizes("link_seq"),
	},
}}
