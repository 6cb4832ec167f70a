package activity

import "tapline/storage"

// FirstPayment is when a referee first paid.
type FirstPayment struct {
	Seq        int64        `db:"seq"`
	AccountID  int64        `db:"user_id"`
	CustomerID storage.Text `db:"customer_id"`
	EventID    storage.Text `db:"event_id"`
	PaidAt     storage.Time `db:"paid_at"`
	Announced  bool         `db:"announced"`
}

// IsCharge reports whether an event says that money was taken, if only in a sandbox.
func (e *Event) IsCharge() bool {
	return e.Type == Conversion && e.TransactionType == Purchase && e.Revenue != nil && *e.Revenue > 0 && e.Trial != TrialStarted
}

// paymentsSQL selects a customer's charges that count in the account ?1. However many conversions
// name them, it reads only the first 200, and the event whose seq is also.
func paymentsSQL(customerID, also string) string {
	return `events WHERE seq IN (SELECT * FROM (SELECT seq FROM events INDEXED BY events_by_customer
			WHERE user_id = ?1 AND customer_id = ` + customerID + ` AND type = 'conversion' ORDER BY seq LIMIT 200) UNION ALL SELECT ` + also + `)
		AND +customer_id = ` + customerID + ` AND transaction_type = '` + string(Purchase) + `' AND revenue > 0
		AND trial IS NOT '` + string(TrialStarted) + `'
		AND (store_environment IS NOT '` + string(Sandbox) + `' OR (SELECT parent_id IS NOT NULL FROM users WHERE id = ?1))`
}

// EarliestPayment returns a customer's, or nil. It takes the seq of an event that must not be overlooked, or 0.
func EarliestPayment(q storage.Querier, accountID int64, customerID storage.Text, seq int64) (*Event, error) {
	return storage.Optional(storage.One[Event](q, `SELECT * FROM `+paymentsSQL("?2", "?3")+` ORDER BY created_at, seq LIMIT 1`,
		accountID, customerID, seq))
}

// FirstPaymentOf returns a row with no Seq if none is stored.
func FirstPaymentOf(q storage.Querier, accountID int64, customerID storage.Text) (FirstPayment, error) {
	stored, err := storage.Optional(storage.One[FirstPayment](q, `SELECT * FROM first_payments WHERE user_id = ? AND customer_id = ?`,
		accountID, customerID))
	if stored == nil {
		return FirstPayment{AccountID: accountID, CustomerID: customerID}, err
	}
	return *stored, nil
}

// SaveFirstPayment stores no row for a customer who has never paid.
func SaveFirstPayment(tx *storage.Tx, stored, changed FirstPayment) (err error) {
	if stored.Seq != 0 {
		return storage.Save(tx, "first_payments", stored, changed)
	} else if changed.PaidAt != 0 {
		_, err = storage.Insert(tx, "first_payments", changed)
	}
	return err
}

// ReferralOfReferee returns the referral that brought a customer, or nil.
func ReferralOfReferee(q storage.Querier, accountID int64, customerID storage.Text) (*Referral, error) {
	return storage.Optional(storage.One[Referral](q, `SELECT * FROM referrals INDEXED BY referrals_by_referee
		WHERE user_id = ? AND referee_customer_id = ? ORDER BY seq DESC LIMIT 1`, accountID, customerID))
}
