package settings

import "errors"

const maxWindowHours = 720

// Attribution is how installs are matched. An app can override all but the first.
type Attribution struct {
	WindowHours        int `env:"ATTRIBUTION_WINDOW_HOURS" name:"attribution-window-hours" default:"24" help:"How long a tap that shows its device's model or screen can be matched by fingerprint."`
	LowEntropyHours    int `env:"ATTRIBUTION_LOW_ENTROPY_WINDOW_HOURS" name:"attribution-low-entropy-window-hours" default:"24" help:"How long other taps can be matched by fingerprint, and any tap for an install on a mobile network."`
	DeterministicHours int `env:"ATTRIBUTION_DETERMINISTIC_WINDOW_HOURS" name:"attribution-deterministic-window-hours" default:"168" help:"How long a copied link or a Meta referrer earns an install."`
	ReengagementHours  int `env:"REENGAGEMENT_WINDOW_HOURS" name:"reengagement-window-hours" default:"168" help:"How long events count for a link that opened the installed app."`
}

func (a *Attribution) complete(*Settings) error {
	check := func(name string, hours int) error {
		return demand(1 <= hours && hours <= maxWindowHours, "%s must be from 1 to %d", name, maxWindowHours)
	}
	return errors.Join(
		check("ATTRIBUTION_WINDOW_HOURS", a.WindowHours),
		check("ATTRIBUTION_LOW_ENTROPY_WINDOW_HOURS", a.LowEntropyHours),
		check("ATTRIBUTION_DETERMINISTIC_WINDOW_HOURS", a.DeterministicHours),
		check("REENGAGEMENT_WINDOW_HOURS", a.ReengagementHours),
	)
}
