package outbox

import "tapline/storage"

// Vacuum leaves no byte of a delivered record in the outbox's files.
func (o *Outbox) Vacuum() error {
	o.writeMu.Lock()
	defer o.writeMu.Unlock()
	return storage.VacuumLocal(o.file)
}
