package settings

// Attribution is how installs are matched.
type Attribution struct{}

func (*Attribution) complete(*Settings) error { return nil }
