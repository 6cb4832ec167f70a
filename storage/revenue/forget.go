package revenue

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

const sliceRows = 500

// The trigger stores_app_deleted queues it.
const logRemoval = backlog.Kind[deletedLog]("store-log")

type deletedLog struct {
	AppID   string `json:"app_id"`
	Through int64  `json:"through"` // the seq of its last row
}

// Backlog deletes the logs of deleted apps.
func Backlog() []backlog.Handler { return []backlog.Handler{logRemoval.Handle(deleteSomeOfLog)} }

func deleteSomeOfLog(tx *storage.Tx, _ int64, log *deletedLog) (bool, error) {
	deleted, err := tx.Exec(`DELETE FROM store_notifications WHERE seq IN (
			SELECT seq FROM store_notifications WHERE app_id = ? AND seq <= ? ORDER BY seq LIMIT ?)`,
		log.AppID, log.Through, sliceRows)
	return deleted.Changed < sliceRows, err
}
