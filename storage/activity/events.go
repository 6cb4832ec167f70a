package activity

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// AddEvent stores an event that is no duplicate, and returns its Seq.
func AddEvent(tx *storage.Tx, event Event) (int64, error) { return storage.Insert(tx, "events", event) }

// DeleteEvent removes one event, of that table or of erased_events.
func DeleteEvent(tx *storage.Tx, table string, seq int64) error {
	_, err := tx.Exec(`DELETE FROM `+table+` WHERE seq = ?`, seq)
	return err
}

// EventBySeq returns an event, or nil.
func EventBySeq(q storage.Querier, seq int64) (*Event, error) {
	return storage.Optional(storage.One[Event](q, `SELECT * FROM events WHERE seq = ?`, seq))
}

// DuplicatedEvents returns the stored events that a report repeats: by its client id,
// by its transaction, or as a second signup. A transaction that names no store
// is the same as one with its id in either.
func DuplicatedEvents(q storage.Querier, accountID int64, r EventReport) ([]Event, error) {
	var signupOf storage.Text
	if r.IsSignup() {
		signupOf = r.CustomerID
	}
	return storage.All[Event](q, `SELECT * FROM events WHERE seq IN (
		SELECT seq FROM events WHERE user_id = ?1 AND client_event_id = ?2
		UNION ALL SELECT seq FROM events WHERE user_id = ?1 AND transaction_id = ?3 AND transaction_type = ?4
			AND coalesce(store = ?5, true)
		UNION ALL SELECT seq FROM events WHERE user_id = ?1 AND customer_id = ?6 AND type = 'lead' AND event_name = 'signup')`,
		accountID, r.ClientEventID, r.TransactionID, r.TransactionType, r.Store, signupOf)
}

// EventsOfInstall is the events whose credit can depend on an install: those that
// name it, and those that name only its device, from a time on.
func EventsOfInstall(accountID int64, installID string, deviceID storage.Text, since storage.Time) []backlog.Range {
	return []backlog.Range{{
		Index: `events INDEXED BY events_by_install WHERE user_id = ?1 AND install_id = ?2`, Args: []any{accountID, installID},
	}, {
		Index: `events INDEXED BY events_by_device WHERE user_id = ?1 AND device_id = ?2`, Time: "created_at", Since: since,
		Wanted: `credit_basis = 'device' AND install_id IS NOT ?3`, Args: []any{accountID, deviceID, installID},
	}}
}

// LastIdentified returns the customer of a session's latest identify, or "".
func LastIdentified(q storage.Querier, accountID int64, sessionID storage.Text) (storage.Text, error) {
	return storage.One[storage.Text](q, `SELECT (SELECT customer_id FROM events
		WHERE user_id = ? AND session_id = ? AND type = 'identify' ORDER BY created_at DESC, seq DESC LIMIT 1)`,
		accountID, sessionID)
}

// FromWeb is the source of what a website reports.
const FromWeb storage.Text = "web"

// EventsOfWebClick is the events that name a click id, in any account.
func EventsOfWebClick(clickID string) backlog.Range {
	return backlog.Range{Index: `events INDEXED BY events_by_web_click WHERE web_click_id = ?1`, Args: []any{clickID}}
}
