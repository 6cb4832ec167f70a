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
		forward_query routing_rules metadata created_at updated_at expires_at disabled_at disabled_reason archived_at
		deleted_at`,
	Personal: "referrer_customer_id",
	Mentions: inheritedText + " external_id expired_url routing_rules metadata disabled_reason", Order: "slug",
	// What describes a referral link describes its customer.
	Ties: []retention.Tie{
		retention.Customer.Unlinks("referrer_customer_id",
			"external_id", "metadata", "label", "og_title", "og_description", "og_image_url"),
	},
}, {
	Name: "link_templates", About: "Link templates",
	Plain: `seq id user_id name target redirect_url fallback_url ios_deep_link_path android_deep_link_path og_title
		og_description og_image_url label campaign adgroup creative utm_source utm_medium utm_campaign utm_term
		utm_content ios_tap_to_store mobile_interstitial append_click_id forward_query created_at updated_at`,
	Mentions: inheritedText, Order: "seq",
}}
