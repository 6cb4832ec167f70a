// Package tarballs keeps the editions of the npm package that the cluster has served.
package tarballs

import (
	"fmt"

	"tapline/storage"
	"tapline/storage/retention"
)

// Kept is how many editions there can be.
const Kept = 50

// Retention declares the family's table.
var Retention = []retention.Table{{
	Name: "sdk_tarballs", About: "The editions of the npm package that were downloaded, for lock files that pin them",
	Global: true, Fate: fmt.Sprintf("When there are %d newer ones.", Kept),
	Plain: "seq id content",
}}

// Find returns an edition's bytes.
func Find(q storage.Querier, id string) ([]byte, error) {
	return storage.One[[]byte](q, `SELECT content FROM sdk_tarballs WHERE id = ?`, id)
}

// Has reports whether an edition is kept.
func Has(q storage.Querier, id string) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM sdk_tarballs WHERE id = ?)`, id)
}

// Keep stores an edition, and forgets the oldest if there are too many.
func Keep(tx *storage.Tx, id string, content []byte) error {
	_, err := tx.Exec(`INSERT INTO sdk_tarballs (id, content) VALUES (?, ?) ON CONFLICT DO NOTHING`, id, content)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM sdk_tarballs WHERE seq <= (SELECT max(seq) FROM sdk_tarballs) - ?`, Kept)
	return err
}
