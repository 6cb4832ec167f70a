package activity

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// IsUnnamed reports whether an event's customer is left to be implied.
func (e *Event) IsUnnamed() bool { return (e.CustomerID == "" || e.CustomerImplied) && !e.IsBlanked() }

// IsBlanked reports whether retention has taken an event's implied customer, who must not come back.
func (e *Event) IsBlanked() bool { return e.CustomerImplied && e.CustomerID == "" }

// IdentifiedAround returns who had last identified on an event's install or device by its time,
// or else who was the first to by a later time, or "". Anyone can make these up, so it reads only the
// device's 200 events on either side, and the latest 50 identifies of 20 of the install's customers.
func IdentifiedAround(q storage.Querier, e Event, until storage.Time) (storage.Text, error) {
	const ofDevice = `SELECT seq, created_at, type, customer_id FROM events INDEXED BY events_by_device
		WHERE user_id = ?1 AND device_id = ?2`
	return storage.One[storage.Text](q, `SELECT (SELECT customer_id FROM (
			SELECT * FROM (`+ofDevice+` AND created_at <= ?4 ORDER BY created_at DESC, seq DESC LIMIT 200)
			UNION ALL SELECT * FROM (`+ofDevice+` AND created_at > ?4 AND created_at <= ?5 ORDER BY created_at, seq LIMIT 200)
			UNION ALL SELECT e.seq, e.created_at, e.type, e.customer_id FROM (
				SELECT customer_id FROM customer_touches INDEXED BY customer_touches_by_install
				WHERE user_id = ?1 AND install_id = ?3 LIMIT 20) t
			CROSS JOIN events e ON e.seq IN (SELECT seq FROM events INDEXED BY events_by_customer
				WHERE user_id = ?1 AND customer_id = t.customer_id AND type = 'identify' ORDER BY seq DESC LIMIT 50)
			WHERE +e.install_id = ?3 AND +e.created_at <= ?5)
		WHERE type = 'identify' ORDER BY created_at > ?4, abs(created_at - ?4), seq DESC LIMIT 1)`,
		e.AccountID, e.DeviceID, e.InstallID, e.CreatedAt, until)
}

// RepeatsIdentify reports whether one of a customer's latest identifies is an earlier one from the same place.
func RepeatsIdentify(q storage.Querier, e Event) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM (SELECT created_at, device_id, install_id FROM events
		INDEXED BY events_by_customer WHERE user_id = ? AND customer_id = ? AND type = 'identify' ORDER BY seq DESC LIMIT 10)
		WHERE created_at < ? AND device_id IS ? AND install_id IS ?)`,
		e.AccountID, e.CustomerID, e.CreatedAt, e.DeviceID, e.InstallID)
}

// The conversions whose sender named no customer.
const unnamed = `type = 'conversion' AND (customer_id IS NULL OR customer_implied IS TRUE)`

// MayHaveUnnamedSince is false if an account surely has no conversion without a named customer
// from a time on. That spares nearly every identify a look at its install's events.
func MayHaveUnnamedSince(q storage.Querier, accountID int64, since storage.Time) (bool, error) {
	return storage.One[bool](q, `SELECT count(*) = 200 OR total(unnamed) FROM (SELECT `+unnamed+` AS unnamed
		FROM events INDEXED BY events_by_time WHERE user_id = ? AND created_at >= ? LIMIT 200)`, accountID, since)
}

// UnnamedSince is the conversions without a named customer on an install or a device, from a time on.
func UnnamedSince(accountID int64, installID, deviceID storage.Text, since storage.Time) []backlog.Range {
	return []backlog.Range{{
		Index: `events INDEXED BY events_by_device WHERE user_id = ?1 AND device_id = ?2`, Time: "created_at", Since: since,
		Wanted: unnamed, Args: []any{accountID, deviceID},
	}, {
		Index:  `events INDEXED BY events_by_install WHERE user_id = ?1 AND install_id = ?2`,
		Wanted: unnamed + ` AND created_at >= ?3`, Args: []any{accountID, installID, since},
	}}
}
