package installs

// The SQL here reads a row of app_installs or erased_installs. A prefix is the
// row's alias with its dot, or empty.

// The states that an SDK reports, other than a plain install.
const (
	StateReinstall = "reinstall"
	StateUpdate    = "update"
)

// IsUpdate reports whether the app was there before it had the SDK.
func (i Install) IsUpdate() bool { return i.InstallState == StateUpdate }

// UpdateSQL is IsUpdate as a condition.
func UpdateSQL(prefix string) string { return `(` + prefix + `install_state IS '` + StateUpdate + `')` }

// IsFirst reports whether this is neither a reinstall nor an update.
func (i Install) IsFirst() bool { return !i.IsReinstall && !i.IsUpdate() }

// FirstSQL is IsFirst as a condition.
func FirstSQL(prefix string) string {
	return `(NOT ` + prefix + `is_reinstall AND NOT ` + UpdateSQL(prefix) + `)`
}

// FlaggedSQL is the condition for a first install with a fraud flag. It spells
// out the condition of the partial index app_installs_flagged.
func FlaggedSQL(prefix string) string {
	return `(` + prefix + `fraud_flags IS NOT NULL AND ` + FirstSQL(prefix) + `)`
}
