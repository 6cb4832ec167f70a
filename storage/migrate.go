package storage

import (
	"fmt"
	"slices"

	"tapline/migrations"
)

// MissingMigrations returns those of known that the database lacks, in order.
func MissingMigrations(q Querier, known []migrations.Migration) ([]migrations.Migration, error) {
	applied, err := All[int](q, `SELECT version FROM schema_migrations`)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(known), func(m migrations.Migration) bool {
		return slices.Contains(applied, m.Version)
	}), nil
}

// Migrate applies those of known that the database lacks.
func Migrate(tx *Tx, known []migrations.Migration) error {
	missing, err := MissingMigrations(tx, known)
	if err != nil {
		return err
	}
	for _, m := range missing {
		if _, err := tx.write(statement{SQL: m.SQL, Script: true}); err != nil {
			return fmt.Errorf("migration %s: %w", m.Name, err)
		}
		if _, err := tx.Exec(`INSERT INTO schema_migrations VALUES (?, ?, ?)`, m.Version, m.Name, tx.Now()); err != nil {
			return err
		}
	}
	return nil
}
