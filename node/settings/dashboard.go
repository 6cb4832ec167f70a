package settings

// Dashboard is how people sign in.
type Dashboard struct{}

func (*Dashboard) complete(*Settings) error { return nil }
