package revenue

import (
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
)

// Buyer is all that a billing service calls the person who paid.
type Buyer struct {
	// Names may be customer ids. The likeliest is first.
	Names []storage.Text
	// Handles are the service's own: RevenueCat's anonymous ids, or Stripe's subscription and customer.
	Handles []storage.Text
}

// IDs returns the names, then the handles.
func (b Buyer) IDs() []storage.Text { return slices.Concat(b.Names, b.Handles) }

// With adds what another report says of the same buyer.
func (b Buyer) With(other Buyer) Buyer {
	known := b.IDs()
	unknown := func(ids []storage.Text) []storage.Text {
		return slices.DeleteFunc(slices.Clone(ids), func(id storage.Text) bool { return slices.Contains(known, id) })
	}
	return Buyer{slices.Concat(b.Names, unknown(other.Names)), slices.Concat(b.Handles, unknown(other.Handles))}
}

// IsKnownCustomer reports whether an app, a website or a server has used an id.
// However many sales were booked under it, it reads only the first 200 events.
func IsKnownCustomer(q storage.Querier, accountID int64, id storage.Text) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM customers WHERE user_id = ?1 AND customer_id = ?2)
		OR EXISTS (SELECT 1 FROM (SELECT store_only FROM events INDEXED BY events_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 LIMIT 200) WHERE NOT store_only)`, accountID, id)
}

// HandleOwner returns the customer that a handle stands for, or "".
func HandleOwner(q storage.Querier, accountID int64, handle storage.Text) (storage.Text, error) {
	return storage.One[storage.Text](q,
		`SELECT (SELECT customer_id FROM buyer_handles WHERE user_id = ? AND handle = ?)`, accountID, handle)
}

// SetHandleOwner has a handle stand for a customer.
func SetHandleOwner(tx *storage.Tx, accountID int64, handle, customerID storage.Text) error {
	_, err := tx.Exec(`INSERT INTO buyer_handles (user_id, handle, customer_id) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET customer_id = excluded.customer_id`, accountID, handle, customerID)
	return err
}

type unsettledID struct {
	AccountID  int64        `db:"user_id"`
	EventSeq   int64        `db:"event_seq"`
	ID         storage.Text `db:"buyer_id"`
	IsHandle   bool         `db:"is_handle"`
	CustomerID storage.Text `db:"customer_id"`
	CreatedAt  storage.Time `db:"created_at"`
}

// UnsettledBuyer returns the ids of a sale's buyer, and whom it was booked under
// meanwhile. Both are empty once its customer is settled.
func UnsettledBuyer(q storage.Querier, eventSeq int64) (buyer Buyer, meanwhile storage.Text, err error) {
	rows, err := storage.All[unsettledID](q,
		`SELECT buyer_id, is_handle, customer_id FROM unsettled_buyers WHERE event_seq = ? ORDER BY seq`, eventSeq)
	for _, row := range rows {
		if meanwhile = row.CustomerID; row.IsHandle {
			buyer.Handles = append(buyer.Handles, row.ID)
		} else {
			buyer.Names = append(buyer.Names, row.ID)
		}
	}
	return buyer, meanwhile, err
}

// SetUnsettledBuyer replaces the ids that are kept for a sale. An empty buyer settles it.
func SetUnsettledBuyer(tx *storage.Tx, sale activity.Event, buyer Buyer) error {
	if _, err := tx.Exec(`DELETE FROM unsettled_buyers WHERE event_seq = ?`, sale.Seq); err != nil {
		return err
	}
	for i, id := range buyer.IDs() {
		row := unsettledID{sale.AccountID, sale.Seq, id, i >= len(buyer.Names), sale.CustomerID, sale.CreatedAt}
		if _, err := storage.Insert(tx, "unsettled_buyers", row); err != nil {
			return err
		}
	}
	return nil
}

// NextUnsettled returns the Seq of the first unsettled sale, after one, whose buyer has an id, or 0.
func NextUnsettled(q storage.Querier, accountID int64, id storage.Text, after int64) (int64, error) {
	return storage.One[int64](q, `SELECT min(event_seq) FROM unsettled_buyers INDEXED BY unsettled_buyers_by_buyer
		WHERE user_id = ? AND buyer_id = ? AND event_seq > ?`, accountID, id, after)
}
