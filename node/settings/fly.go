package settings

// Fly is what Fly.io tells a machine.
type Fly struct{}

func (*Fly) complete(*Settings) error { return nil }
