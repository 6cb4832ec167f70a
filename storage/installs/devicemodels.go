package installs

import (
	"tapline/storage"
	"tapline/storage/clicks"
)

// ModelNames maps each known model, in lower case as installs store it, to its marketing name.
func ModelNames(q storage.Querier) (map[string]string, error) {
	type row struct {
		Model string `db:"model"`
		Name  string `db:"marketing_name"`
	}
	names := map[string]string{}
	err := storage.Each(q, func(r row) error { names[r.Model] = r.Name; return nil }, `SELECT * FROM device_models`)
	return names, err
}

// ReportedModels returns the models of all installs since a time, but Apple's.
func ReportedModels(q storage.Querier, since storage.Time) ([]string, error) {
	return storage.All[string](q, `SELECT DISTINCT device_model FROM app_installs
		WHERE created_at >= ? AND device_model IS NOT NULL AND `+PlatformSQL("os")+` != ?`, since, clicks.IOS)
}

// SetModelName stores a model's name, or with "" removes it.
func SetModelName(tx *storage.Tx, model, name string) (err error) {
	if name == "" {
		_, err = tx.Exec(`DELETE FROM device_models WHERE model = ?`, model)
	} else {
		_, err = tx.Exec(`INSERT OR REPLACE INTO device_models VALUES (?, ?)`, model, name)
	}
	return err
}

// ModelsRefreshedAt returns the time of the last refresh, or zero.
func ModelsRefreshedAt(q storage.Querier) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT max(refreshed_at) FROM device_models_refresh`)
}

// NoteModelsRefresh records that a refresh has ended.
func NoteModelsRefresh(tx *storage.Tx) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO device_models_refresh VALUES (1, ?)`, tx.Now())
	return err
}
