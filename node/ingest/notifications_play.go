package ingest

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Play sends no prices, and names an order only when it voids one. So its notifications
// act on the orders that others report, whenever those come.

func applyPlayNotice(tx *storage.Tx, n *revenue.Notification, news revenue.PlayToken) (revenue.Outcome, error) {
	if n.PurchaseToken == "" || news == (revenue.PlayToken{}) {
		return applyPlay(tx, n)
	}
	if err := revenue.NotePlayToken(tx, n.AccountID, n.PurchaseToken, news); err != nil {
		return "", err
	}
	side, err := settleToken(tx, n.AccountID, n.PurchaseToken)
	if err != nil {
		return "", err
	}
	outcome, err := applyPlay(tx, n)
	if outcome == revenue.Unmatched { // so that it waits for its order
		return outcome, err
	}
	return weightier(outcome, side), err
}

func applyPlay(tx *storage.Tx, n *revenue.Notification) (revenue.Outcome, error) {
	if n.Effect == "" {
		return revenue.Ignored, nil
	}
	order, err := notifiedOrder(tx, *n)
	if order == nil {
		return revenue.Unmatched, err
	}
	isNamed := n.TransactionID != ""
	n.TransactionID = cmp.Or(n.TransactionID, order.TransactionID)
	if n.Effect == activity.Refund {
		refund := refundOf(tx, *order, activity.InFull, n.SentAt)
		if refund.TransactionID = n.TransactionID; !isNamed {
			refund.Terms.Inferred = activity.FromRevocation
		}
		return order.addRefund(tx, refund)
	}
	sale := Sale{AccountID: n.AccountID, ReportedBy: activity.ReportedByStore, Report: about(*order, n.Effect, n.SentAt)}
	switch {
	case n.Effect == activity.Purchase:
		return joinReports(tx, *order, dated(sale.event(tx)))
	case order.isErased():
		return revenue.Ignored, nil
	}
	return RecordSale(tx, sale)
}

// notifiedOrder returns the order that a notification is about, or nil if it was not reported.
func notifiedOrder(q storage.Querier, n revenue.Notification) (*booked, error) {
	if n.TransactionID != "" {
		return playOrder(q, n.AccountID, n.TransactionID)
	}
	orders, err := ordersOf(q, n.AccountID, n.PurchaseToken)
	if len(orders) == 0 {
		return nil, err
	}
	switch n.Effect {
	case activity.Purchase:
		if renewalNumber(orders[0]) > 0 {
			return playOrder(q, n.AccountID, activity.FirstOrder(orders[0].TransactionID))
		}
		return &orders[0], nil
	case activity.Refund:
		known, err := revenue.KnownPlayToken(q, n.AccountID, n.PurchaseToken)
		if known != nil && !isRevoked(orders, *known) || err != nil {
			return nil, err
		}
	}
	return &orders[len(orders)-1], nil
}

func playOrder(q storage.Querier, accountID int64, id storage.Text) (*booked, error) {
	return findBooked(q, accountID, activity.EventReport{Store: activity.Play, TransactionID: id}, activity.Purchase)
}

// settleOnPlay applies what Play said of a purchase before it was reported.
func settleOnPlay(tx *storage.Tx, purchase activity.Event) error {
	if purchase.Store != activity.Play && purchase.Store != "" {
		return nil
	}
	token := purchase.OriginalTransactionID
	if token != "" && token == activity.FirstOrder(purchase.TransactionID) {
		first, err := playOrder(tx, purchase.AccountID, token)
		if err != nil {
			return err
		} else if first != nil {
			token = first.OriginalTransactionID
		}
	}
	awaiting, err := revenue.AwaitingNotifications(tx, purchase.AccountID, purchase.TransactionID, token)
	if err != nil {
		return err
	}
	for _, n := range awaiting {
		if n.Outcome, err = applyPlay(tx, &n); err != nil {
			return err
		} else if n.Outcome == revenue.Unmatched {
			continue
		}
		if err := revenue.LogNotification(tx, n); err != nil {
			return err
		}
	}
	if token == "" {
		return nil
	}
	_, err = settleToken(tx, purchase.AccountID, token)
	return err
}
