package settings

// Taps is how taps are answered and located.
type Taps struct{}

func (*Taps) complete(*Settings) error { return nil }
