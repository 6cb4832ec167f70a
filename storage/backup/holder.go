// Package backup copies a replica to a bucket with Litestream, and brings it back.
//
// Litestream links a SQLite of its own, and two in one process break each
// other's file locks. So it runs in a child process of the same binary: Runner
// and Source are the parent's side, and Serve is the child's.
package backup

import (
	"errors"

	"tapline/storage"
)

// Holder is the node that backs a cluster up.
type Holder struct {
	ClusterID string `db:"cluster_id"`
	NodeID    string `db:"node_id"`
}

// CurrentHolder returns the zero Holder if none is named.
func CurrentHolder(q storage.Querier) (Holder, error) {
	holder, err := storage.One[Holder](q, `SELECT cluster_id, node_id FROM backup_holder`)
	if errors.Is(err, storage.ErrNotFound) {
		err = nil
	}
	return holder, err
}

// SetHolder names the holder.
func SetHolder(tx *storage.Tx, holder Holder) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO backup_holder VALUES (1, ?, ?)`, holder.ClusterID, holder.NodeID)
	return err
}

func clearHolder(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM backup_holder`)
	return err
}
