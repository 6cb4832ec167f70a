package settings

// Webhooks is how data leaves.
type Webhooks struct{}

func (*Webhooks) complete(*Settings) error { return nil }
