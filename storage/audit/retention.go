package audit

import (
	"slices"

	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = slices.Concat(rejectedTables, auditTables)

var auditTables = []retention.Table{{
	Name: "audit_events", About: "The audit log",
	Fate:     "When the account is deleted.",
	Plain:    "user_id seq action actor_type actor_id target changes request_id created_at",
	Personal: "actor_label ip_hash user_agent",
	Mentions: "changes", Order: "seq",
}}

var rejectedTables = []retention.Table{{
	Name: "rejected_requests", About: "API calls refused as malformed, without their bodies",
	Age: "created_at", Delete: retention.Days(30),
	Plain:    "seq user_id method route status code message sdk_name sdk_version body_sha256 body_bytes created_at",
	Mentions: "message",
}}
