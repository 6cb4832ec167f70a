package storage

// AsOf runs fn with Now set to another time, for history that is written after
// the fact.
func (tx *Tx) AsOf(at Time, fn func() error) error {
	now := tx.batch.now
	defer func() { tx.batch.now = now }()
	tx.batch.now = at
	return fn()
}
