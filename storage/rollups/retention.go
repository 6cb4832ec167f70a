package rollups

import "tapline/storage/retention"

const metricColumns = " clicks installs matched_installs reinstalls opens leads revenue reopen_events reopen_revenue"

// Retention declares the family's tables. ForgetLink, PruneFrozen and triggers on clicks delete from them.
var Retention = []retention.Table{{
	Name: "link_daily", About: "Totals by link, day and platform",
	Plain: "user_id link_seq day platform slug" + metricColumns,
}, {
	Name: "breakdowns", About: "Totals by day and country, campaign or the like, until the day's raw rows go",
	Plain: "user_id dimension starts_at value" + metricColumns,
}, {
	Name: "click_hours", About: "A busy hour's clicks by link, country or the like, until one of them changes or goes",
	Age: "starts_at", Delete: retention.Days(8),
	Plain: "seq user_id starts_at dimension begun_at clicks tally",
}, {
	Name: "rollup_state", About: "How far each account's totals are built",
	Plain: "user_id through_day clicks_through frozen_through building_day revision reengagement_hours",
}}
