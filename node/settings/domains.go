package settings

// Domains is how custom domains get their certificates.
type Domains struct{}

func (*Domains) complete(*Settings) error { return nil }
