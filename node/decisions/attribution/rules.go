package attribution

import (
	"fmt"
	"slices"
	"strings"

	"tapline/storage/activity"
)

// The flags of an install.
const (
	Emulator            = "emulator"
	ImpossibleSpeed     = "impossible_speed"
	ClickInjection      = "click_injection"
	InstallerMismatch   = "installer_mismatch"
	SigningCertMismatch = "signing_cert_mismatch"
	InstallVelocityIP   = "install_velocity_ip"
	ClickStormIP        = "click_storm_ip"
	StaleReferrer       = "stale_referrer"
	UnverifiedClick     = "unverified_click"
	StaleClipboard      = "stale_clipboard"
	StaleMeta           = "stale_meta"
	ClickReuse          = "click_reuse"
)

var (
	// Blocking one of these withholds an install's credit.
	creditRules = []string{
		Emulator, ImpossibleSpeed, ClickInjection, InstallerMismatch, SigningCertMismatch,
		InstallVelocityIP, ClickStormIP, StaleReferrer, UnverifiedClick,
	}
	// The ladder raises these, and they stay when an install is upgraded.
	ladderFlags = []string{StaleClipboard, StaleMeta, ClickReuse}

	// Flags are all that an install can have.
	Flags = slices.Concat(creditRules, ladderFlags)

	// BlockableRules are the names that an app's fraud_block_rules can hold.
	BlockableRules = slices.Concat(creditRules, []string{StaleClipboard, StaleMeta, activity.SameDevice, activity.SameNetwork})
)

// WithStrictMode returns block rules as the older single switch leaves them. It
// has no say over referrals, nor over UnverifiedClick, which every click that
// DecTog issued would raise.
func WithStrictMode(rules []string, on bool) []string {
	strict := slices.DeleteFunc(slices.Clone(Flags), func(rule string) bool {
		return rule == UnverifiedClick || rule == ClickReuse
	})
	others := slices.DeleteFunc(slices.Clone(rules), func(rule string) bool { return slices.Contains(strict, rule) })
	if on {
		return append(strict, others...)
	}
	return others
}

// CheckBlockRules refuses a name that an app cannot block. The error is worded
// to follow the field's name.
func CheckBlockRules(rules []string) error {
	for _, rule := range rules {
		if !slices.Contains(BlockableRules, rule) {
			return fmt.Errorf("cannot hold %.64q: the rules are %s", rule, strings.Join(BlockableRules, ", "))
		}
	}
	return nil
}
