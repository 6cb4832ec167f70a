package activity

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// Touch is an install or a tap that one of a customer's own events came by. It
// is a copy, so that it outlasts both.
type Touch struct {
	Seq          int64        `db:"seq"`
	AccountID    int64        `db:"user_id"`
	CreatedAt    storage.Time `db:"created_at"`
	CustomerID   storage.Text `db:"customer_id"`
	InstallID    storage.Text `db:"install_id"`
	EventSeq     int64        `db:"event_seq"`  // the event that showed it, or 0 for a dropped duplicate
	TouchedAt    storage.Time `db:"touched_at"` // the tap's time, or else the install's
	Earned       bool         `db:"earned"`
	FirstInstall bool         `db:"first_install"`
	MatchedSlug  storage.Text `db:"matched_slug"`
	Origin
}

// Own is the credit without what its event's customer lent it.
func (c Credit) Own() Credit {
	if c.ByCustomer {
		return Credit{Basis: c.Basis, InstallID: c.InstallID, Platform: c.Platform}
	}
	return c
}

// TouchKey names a customer's touch: by its install, or by the tap that led to a website.
type TouchKey struct{ CustomerID, InstallID, WebClickID storage.Text }

// TouchKey names the touch that an event shows. It is zero if the event shows none.
func (e *Event) TouchKey() TouchKey {
	switch {
	case e.CustomerID == "" || e.CustomerImplied || e.Basis == ByPurchase:
		return TouchKey{}
	case e.InstallID != "":
		return TouchKey{CustomerID: e.CustomerID, InstallID: e.InstallID}
	case e.MatchedClickID != "" && !e.ByCustomer:
		return TouchKey{CustomerID: e.CustomerID, WebClickID: e.MatchedClickID}
	}
	return TouchKey{}
}

// TouchByKey returns a touch, or nil.
func TouchByKey(q storage.Querier, accountID int64, key TouchKey) (*Touch, error) {
	const touches = `SELECT * FROM customer_touches INDEXED BY customer_touches_by_install
		WHERE user_id = ? AND customer_id = ? AND `
	if key.InstallID != "" {
		return storage.Optional(storage.One[Touch](q, touches+`install_id = ?`, accountID, key.CustomerID, key.InstallID))
	}
	return storage.Optional(storage.One[Touch](q, touches+`install_id IS NULL AND matched_click_id = ? LIMIT 1`,
		accountID, key.CustomerID, key.WebClickID))
}

// TouchesOfDropped returns an install's touches that no stored event showed. It reads those of 20 customers.
func TouchesOfDropped(q storage.Querier, accountID int64, installID string) ([]Touch, error) {
	return storage.All[Touch](q, `SELECT * FROM (SELECT * FROM customer_touches INDEXED BY customer_touches_by_install
		WHERE user_id = ? AND install_id = ? LIMIT 20) WHERE event_seq = 0`, accountID, installID)
}

// SaveTouch writes a touch. For a new one stored is nil, and for one that goes changed is.
func SaveTouch(tx *storage.Tx, stored, changed *Touch) (err error) {
	switch {
	case stored == nil:
		_, err = storage.Insert(tx, "customer_touches", *changed)
	case changed == nil:
		_, err = tx.Exec(`DELETE FROM customer_touches WHERE seq = ?`, stored.Seq)
	default:
		err = storage.Save(tx, "customer_touches", *stored, *changed)
	}
	return err
}

// FirstTouches are a customer's earliest touch of each kind that can earn anything.
// First installs come before the others, and earned ones before organic ones.
type FirstTouches []Touch

// FirstTouchesOf reads three ends of an index, however many touches there are.
func FirstTouchesOf(q storage.Querier, accountID int64, customerID storage.Text) (FirstTouches, error) {
	earliest := func(kind string) string {
		return `SELECT * FROM (SELECT * FROM customer_touches INDEXED BY customer_touches_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 AND ` + kind + ` ORDER BY touched_at LIMIT 1)`
	}
	return storage.All[Touch](q, earliest(`earned = 1 AND first_install = 1`)+
		` UNION ALL `+earliest(`earned = 0 AND first_install = 1`)+
		` UNION ALL `+earliest(`earned = 1 AND first_install = 0`), accountID, customerID)
}

// Credit returns the touch that first earned the customer, or nil if none had by a time.
func (touches FirstTouches) Credit(by storage.Time) (first *Touch) {
	for i, touch := range touches {
		if touch.Earned && touch.TouchedAt <= by && (first == nil || touch.TouchedAt < first.TouchedAt) {
			first = &touches[i]
		}
	}
	return first
}

// Install returns the first install that had brought the customer by a time, or nil.
// An earned one goes before an organic one.
func (touches FirstTouches) Install(by storage.Time) *Touch {
	for i, touch := range touches {
		if touch.FirstInstall && touch.TouchedAt <= by {
			return &touches[i]
		}
	}
	return nil
}

// EventsOfCustomer is all of a customer's events. The identifies go first, since they imply conversions' customers.
func EventsOfCustomer(accountID int64, customerID storage.Text) (ranges []backlog.Range) {
	for _, kind := range []EventType{Identify, Conversion, Lead, Custom} {
		ranges = append(ranges, backlog.Range{
			Index: `events INDEXED BY events_by_customer WHERE user_id = ?1 AND customer_id = ?2 AND type = ?3`,
			Args:  []any{accountID, customerID, string(kind)},
		})
	}
	return ranges
}

// EventsToFollow is an account's events that have a customer or can be given one, oldest first.
func EventsToFollow(accountID int64) backlog.Range {
	return backlog.Range{
		Index: `events INDEXED BY events_by_time WHERE user_id = ?1`, Time: "created_at",
		Wanted: `customer_id IS NOT NULL OR type = 'conversion'`, Args: []any{accountID},
	}
}
