package links

import (
	"slices"

	"tapline/storage/retention"
)

const inheritedText = `target redirect_url fallback_url ios_deep_link_path android_deep_link_path og_title og_description og_image_url
	label campaign adgroup creative utm_source utm_medium utm_campaign utm_term utm_content`

// Retention declares the family's tables.
var Retention = slices.Concat(appTables, linkTables)

var linkTables = []retention.Table{{
	Name: "links", About: "Links",
	Fate: "Only if the link is deleted permanently.",
	Plain: `seq id user_id slug kind click_count app_id template_id external_id target redirect_url fallback_url expired_url
		ios_deep_link_path android_deep_link_path og_title og_description og_image_url label campaign adgroup creative
		utm_source utm_medium utm_campaign utm_term utm_content ios_tap_to_store mobile_interstitial append_click_id
		forward_query forward_path desktop_qr routing_rules metadata created_at updated_at expires_at disabled_at
		disabled_reason archived_at deleted_at retired_rules routed_since tags created_via`,
	Personal: "referrer_customer_id",
	Mentions: inheritedText + " external_id expired_url routing_rules metadata disabled_reason tags", Order: "slug",
	// What describes a referral link describes its customer.
	Ties: []retention.Tie{
		retention.Customer.Unlinks("referrer_customer_id",
			"external_id", "metadata", "label", "tags", "og_title", "og_description", "og_image_url"),
	},
}, {
	Name: "link_templates", About: "Link templates",
	Plain: `seq id user_id name target redirect_url fallback_url ios_deep_link_path android_deep_link_path og_title
		og_description og_image_url label campaign adgroup creative utm_source utm_medium utm_campaign utm_term
		utm_content ios_tap_to_store mobile_interstitial append_click_id forward_query forward_path desktop_qr
		created_at updated_at`,
	Mentions: inheritedText, Order: "seq",
}}

var appTables = []retention.Table{{
	Name: "apps", About: "Apps",
	Plain: `seq id user_id name ios_bundle_id ios_team_id android_package android_sha256_fingerprints ios_store_url
		android_store_url huawei_store_url samsung_store_url xiaomi_store_url vivo_store_url fallback_url ios_app_scheme
		android_app_scheme og_title og_description og_image_url fb_app_id mmp_pid fraud_block_rules mobile_interstitial
		ios_tap_to_store mmp_handoff oem_store_referrers probabilistic_match read_clipboard_on_install
		low_entropy_window_hours deterministic_window_hours reengagement_window_hours created_at updated_at sealed_meta_key`,
}}

// DomainRetention declares the tables of custom domains. The domain job ends their rows.
var DomainRetention = []retention.Table{{
	Name: "custom_domains", About: "Custom domains",
	Plain: "seq id user_id hostname status status_at dns_records problem requested created_at checked_at activated_at chosen_at removed_at",
}, {
	Name: "released_hostnames", About: "Deleted domains whose certificates have yet to follow", Global: true,
	Plain: "hostname",
}}

// ImportRetention declares the tables that make an import repeatable.
var ImportRetention = []retention.Table{{
	Name: "import_progress", About: "How far an import has got",
	Plain: "user_id source stream last_time last_id",
}, {
	Name: "imported_clicks", About: "Click counts that links brought with them",
	Plain: "link_seq user_id click_count",
	Ties:  []retention.Tie{retention.Link.By("link_seq")},
}}
