package settings

// Backup is where the database is copied to.
type Backup struct{}

func (*Backup) complete(*Settings) error { return nil }
