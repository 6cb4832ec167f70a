package accounts

import (
	"slices"

	"tapline/storage"
	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = slices.Concat(accountTables, peopleTables, loginTables, closureTables)

var accountTables = []retention.Table{{
	Name: "users", About: "Accounts", Account: "id",
	Fate:     "When the account is deleted.",
	Plain:    "id username tenant parent_id retention_days currency time_zone redirect_hosts created_at last_active_at",
	Personal: "email",
}, {
	Name: "api_keys", About: "API keys",
	Plain: "seq id user_id kind name key_hash key_prefix key_sealed scopes created_at used_at revoked_at",
}}

// WindowDays is how many days of raw history the account keeps.
func (a Account) WindowDays(policy retention.Policy) int {
	return policy.AccountDays(a.Tenant, a.RetentionDays)
}

// SetRetentionDays stores an account's own window. Nil follows the deployment.
func SetRetentionDays(tx *storage.Tx, id int64, days *int) error {
	_, err := tx.Exec(`UPDATE users SET retention_days = ? WHERE id = ?`, days, id)
	return err
}

// SiteKeyRetention declares the web pixel's table.
var SiteKeyRetention = []retention.Table{{
	Name: "site_keys", About: "The public keys of websites",
	Plain: "seq id user_id site_key name origins created_at",
}}

var closureTables = []retention.Table{{
	Name: "closed_accounts", About: "Deleted accounts whose history has yet to follow", Global: true,
	Plain: "account_id closed_at",
}}
