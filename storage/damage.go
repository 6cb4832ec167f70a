package storage

// OnDamage names what is told when a read meets a damaged page, which no write
// may ever touch. It must not wait. Call it before the replica is read.
func (db *DB) OnDamage(tell func(error)) { db.onDamage = tell }

// noteDamage returns err.
func (db *DB) noteDamage(err error) error {
	if db.onDamage != nil && db.driver.IsDamaged(err) {
		db.onDamage(err)
	}
	return err
}
