package logins

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "login_sessions", About: "Dashboard sessions", Global: true,
	Age: "expires_at", Since: "it expires", Delete: retention.Days(7),
	Plain: "seq id person_id secret_hash generation method remember created_at rotated_at expires_at", Personal: "browser",
}, {
	Name: "login_codes", About: "Password resets and sign-in links", Global: true,
	Age: "expires_at", Since: "it expires", Delete: retention.Days(1),
	Plain: "seq kind person_id token_hash expires_at",
}}
