package rejected

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "rejected_requests", About: "API calls refused as malformed, without their bodies",
	Age: "created_at", Delete: retention.Days(30),
	Plain:    "seq user_id method route status code message sdk_name sdk_version body_sha256 body_bytes created_at",
	Mentions: "message",
}}
