package revenue

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// Outcome is what became of a notification.
type Outcome string

// The outcomes.
const (
	Recorded  Outcome = "recorded"  // it made a new event
	Updated   Outcome = "updated"   // it changed or removed one
	Duplicate Outcome = "duplicate" // it told nothing new
	Ignored   Outcome = "ignored"
	Unmatched Outcome = "unmatched" // it names something that is not stored
	Tested    Outcome = "test"
	Rejected  Outcome = "rejected"
)

// TestType is the type of what either store sends to try a URL.
const TestType storage.Text = "TEST"

// Reversal is the one effect that is no transaction type: it takes a refund back.
const Reversal storage.Text = "reversal"

// Notification is one row of the log.
type Notification struct {
	Seq       int64  `db:"seq"`
	AccountID int64  `db:"user_id"`
	AppID     string `db:"app_id"`
	// Effect is a transaction type or Reversal, and empty if it moves no money.
	Effect        storage.Text `db:"effect"`
	PurchaseToken storage.Text `db:"purchase_token"`
	SentAt        storage.Time `db:"sent_at"`
	Entry
}

// Entry is what an account sees of a notification.
type Entry struct {
	_ struct{} `skip:"seq user_id app_id purchase_token effect sent_at"`

	Store         storage.Text `db:"store" json:"store"`
	ID            string       `db:"notification_id" json:"notification_id"`
	Type          storage.Text `db:"type" json:"type"`
	Subtype       storage.Text `db:"subtype" json:"subtype"`
	Environment   storage.Text `db:"environment" json:"environment"`
	TransactionID storage.Text `db:"transaction_id" json:"transaction_id"`
	Outcome       Outcome      `db:"outcome" json:"outcome"`
	Error         storage.Text `db:"error" json:"error"`
	CreatedAt     storage.Time `db:"created_at" json:"created_at" openapi:"required"`
}

// WasHandled reports whether a notification came before, and was not rejected.
func WasHandled(q storage.Querier, n Notification) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM store_notifications
		WHERE app_id = ? AND store = ? AND notification_id = ? AND outcome != 'rejected')`, n.AppID, n.Store, n.ID)
}

// LogNotification stores a notification, in place of any with its id.
func LogNotification(tx *storage.Tx, n Notification) error {
	if n.Outcome != Unmatched {
		n.PurchaseToken = ""
	}
	const dropEarlier = `DELETE FROM store_notifications WHERE app_id = ? AND store = ? AND notification_id = ?`
	if _, err := tx.Exec(dropEarlier, n.AppID, n.Store, n.ID); err != nil {
		return err
	}
	_, err := storage.Insert(tx, "store_notifications", n)
	return err
}

// AwaitingNotifications returns Play's notifications that came before the app's report of a purchase, oldest first.
func AwaitingNotifications(q storage.Querier, accountID int64, orderID, token storage.Text) ([]Notification, error) {
	return storage.All[Notification](q, `SELECT * FROM store_notifications WHERE seq IN (
		SELECT seq FROM store_notifications WHERE user_id = ?1 AND transaction_id = ?2
		UNION ALL SELECT seq FROM store_notifications WHERE user_id = ?1 AND purchase_token = ?3 AND +transaction_id IS NULL
	) AND store = 'play' AND outcome = 'unmatched' ORDER BY seq`, accountID, orderID, token)
}

// LatestNotifications returns the end of an app's log, newest first.
func LatestNotifications(q storage.Querier, appID string, limit int) ([]Entry, error) {
	return storage.All[Entry](q, `SELECT * FROM store_notifications WHERE app_id = ? ORDER BY seq DESC LIMIT ?`,
		appID, limit)
}

const sliceNotifications = 500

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
		log.AppID, log.Through, sliceNotifications)
	return deleted.Changed < sliceNotifications, err
}
