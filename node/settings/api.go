package settings

// API is the limits of /api/v1.
type API struct{}

func (*API) complete(*Settings) error { return nil }
