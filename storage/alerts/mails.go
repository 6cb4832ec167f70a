package alerts

import "tapline/storage"

// Mail is one message that is not sent yet. Its words and its address are found when it is.
type Mail struct {
	Seq       int64        `db:"seq"`
	AccountID int64        `db:"user_id"`
	AlertID   string       `db:"alert_id"`
	PersonID  int64        `db:"person_id"`
	Resolved  bool         `db:"resolved"` // it tells of the alert's end
	Failures  int          `db:"failures"`
	CreatedAt storage.Time `db:"created_at"`
}

// QueueMail stores a message about an alert as it is now.
func QueueMail(tx *storage.Tx, a Alert, personID int64) error {
	_, err := storage.Insert(tx, "alert_mails",
		Mail{AccountID: a.AccountID, AlertID: a.ID, PersonID: personID, Resolved: a.Ending != "", CreatedAt: tx.Now()})
	return err
}

// WaitingMails returns each recipient's in order. Those with the fewest failures come first, so a bad address holds up no other.
func WaitingMails(q storage.Querier) ([]Mail, error) {
	return storage.All[Mail](q, `SELECT * FROM alert_mails ORDER BY max(failures) OVER (PARTITION BY user_id, person_id), seq`)
}

// HasFailedMail reports whether a message of an account waits after a failure.
func HasFailedMail(q storage.Querier, accountID int64) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM alert_mails WHERE user_id = ? AND failures > 0)`, accountID)
}

// Delete ends a message that is sent, or is no longer wanted.
func (m Mail) Delete(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM alert_mails WHERE seq = ? AND alert_id = ?`, m.Seq, m.AlertID)
	return err
}

// NoteFailure counts an attempt that failed.
func (m Mail) NoteFailure(tx *storage.Tx) error {
	_, err := tx.Exec(`UPDATE alert_mails SET failures = failures + 1 WHERE seq = ?`, m.Seq)
	return err
}
