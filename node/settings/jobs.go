package settings

// Jobs is the schedule.
type Jobs struct{}

func (*Jobs) complete(*Settings) error { return nil }
