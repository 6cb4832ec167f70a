package links

import "tapline/storage/retention"

var appTables = []retention.Table{{
	Name: "apps", About: "Apps",
	Plain: `seq id user_id name ios_bundle_id ios_team_id android_package android_sha256_fingerprints ios_store_url
		android_store_url huawei_store_url samsung_store_url xiaomi_store_url vivo_store_url fallback_url ios_app_scheme
		android_app_scheme og_title og_description og_image_url fb_app_id mmp_pid fraud_block_rules mobile_interstitial
		ios_tap_to_store mmp_handoff oem_store_referrers probabilistic_match read_clipboard_on_install
		low_entropy_window_hours deterministic_window_hours reengagement_window_hours created_at updated_at`,
}}
