package audit

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "audit_events", About: "The audit log",
	Fate:     "When the account is deleted.",
	Plain:    "user_id seq action actor_type actor_id target changes request_id created_at",
	Personal: "actor_label ip_hash user_agent",
	Mentions: "changes", Order: "seq",
}}
