package settings

// Retention is how long history is kept.
type Retention struct{}

func (*Retention) complete(*Settings) error { return nil }
