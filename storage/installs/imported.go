package installs

import "tapline/storage"

// AddWithID stores an install that got its id at another service.
func AddWithID(tx *storage.Tx, install Install) error {
	_, err := storage.Insert(tx, "app_installs", install)
	return err
}
