package settings

// Outside is the services that revenue and devices are checked against.
type Outside struct{}

func (*Outside) complete(*Settings) error { return nil }
