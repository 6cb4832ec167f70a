package clicks

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "clicks", About: "Taps, and link opens that an SDK reported",
	// Matching reads the screen profile for 30 days at most. enriched_at stays, or
	// a late beacon could fill the profile in again.
	Age: "clicked_at", Delete: retention.RolledUp,
	Plain: `seq id user_id clicked_at link_seq link_slug link_kind source origin device_type os os_major os_minor browser lang referrer
		country utm_source utm_medium utm_campaign utm_term utm_content routing_rule bot_score enriched_at cta cta_at
		client_click_time sdk_name sdk_version`,
	Personal: "link_params connection_type session_id metadata",
	Blank: []retention.Blank{{
		After: retention.AccountWindow,
		Columns: `device_id device_model ip_raw ip_hash ua_raw accept_language region city asn as_org launch_referrer
			forwarded_query ad_clicks`,
	}, {
		After: retention.AtMost(30),
		Columns: `screen_width screen_height pixel_ratio max_touch_points text_size dark_mode high_contrast reduce_motion
			utc_offset_min`,
	}},
	Unexported: "ip_hash",
	Mentions: `link_params forwarded_query launch_referrer referrer session_id metadata utm_source utm_medium utm_campaign
		utm_term utm_content`,
	Ties: []retention.Tie{
		retention.Device.Anonymizes("device_id"),
		retention.Click.Anonymizes("id"),
		retention.Link.By("link_seq"),
		retention.DeletedLink.Anonymizes("link_seq"),
	},
}, {
	Name: "early_beacons", About: "What a link page reported about a device, if that arrived before its tap", Global: true,
	Age: "received_at", Delete: retention.Days(9),
	Fate:       "It goes as soon as its tap arrives.",
	Plain:      "seq click_id received_at",
	Personal:   "beacon",
	Unexported: "beacon",
	Ties:       []retention.Tie{retention.Click.By("click_id")},
}}
