package ingest

import (
	"cmp"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
	"tapline/storage/revenue"
)

// Play sends no prices, and names an order only when it voids one. So its notifications
// act on the orders that others report, whenever those come.

const (
	longestPeriod = 400 * 24 * time.Hour // a year, and time for a payment to be retried
	renewalDelay  = 48 * time.Hour       // between two words of one renewal; a period is at least a week
)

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
		named := activity.EventReport{Store: activity.Play, TransactionID: n.TransactionID}
		return findBooked(q, n.AccountID, named, activity.Purchase)
	}
	orders, err := ordersOf(q, n.AccountID, n.PurchaseToken)
	if len(orders) == 0 {
		return nil, err
	}
	switch n.Effect {
	case activity.Purchase:
		return firstOrder(q, orders[0])
	case activity.Refund:
		known, err := revenue.KnownPlayToken(q, n.AccountID, n.PurchaseToken)
		if known != nil && !isRevoked(orders, *known) || err != nil {
			return nil, err
		}
	}
	return &orders[len(orders)-1], nil
}

func firstOrder(q storage.Querier, earliest booked) (*booked, error) {
	if renewalNumber(earliest) == 0 {
		return &earliest, nil
	}
	first := activity.EventReport{Store: activity.Play, TransactionID: activity.FirstOrder(earliest.TransactionID)}
	return findBooked(q, earliest.AccountID, first, activity.Purchase)
}

// ordersOf returns a token's latest orders, oldest first. RevenueCat lacks the token, and
// files a renewal under its first order.
func ordersOf(q storage.Querier, accountID int64, token storage.Text) ([]booked, error) {
	const latest = storage.Time(1 << 62)
	orders, err := purchasesOf(q, accountID, activity.Play, token, latest)
	if len(orders) == 0 || err != nil {
		return nil, err
	}
	if first := activity.FirstOrder(orders[len(orders)-1].TransactionID); first != "" && first != token {
		more, err := purchasesOf(q, accountID, activity.Play, first, latest)
		if err != nil {
			return nil, err
		}
		orders = append(orders, more...)
	}
	if first := orders[0]; first.isErased() && renewalNumber(first) == 0 && orders[len(orders)-1].isErased() {
		more, err := reports.ErasedPurchases(q, accountID, activity.Play, first.Hash)
		if err != nil {
			return nil, err
		}
		for _, renewal := range more {
			orders = append(orders, booked(renewal))
		}
	}
	slices.SortStableFunc(orders, func(a, b booked) int { return cmp.Compare(renewalNumber(a), renewalNumber(b)) })
	return orders, nil
}

func renewalNumber(order booked) int {
	return max(activity.RenewalNumber(order.TransactionID), order.Terms.Renewal)
}

// isRevoked reports whether the last of a token's orders is the one that a revocation
// refunded. It is not if Play has charged for a later one.
func isRevoked(orders []booked, known revenue.PlayToken) bool {
	last := orders[len(orders)-1]
	return max(renewalNumber(last), len(orders)-1) >= max(known.Renewals, known.Voided) &&
		known.RenewedAt <= last.CreatedAt.Add(renewalDelay) && known.RevokedAt <= last.CreatedAt.Add(longestPeriod)
}

// settleToken brings a token's orders into line with all that Play has said of it.
func settleToken(tx *storage.Tx, accountID int64, token storage.Text) (outcome revenue.Outcome, err error) {
	known, err := revenue.KnownPlayToken(tx, accountID, token)
	if known == nil || !known.IsTest && known.RevokedAt == 0 {
		return "", err
	}
	orders, err := ordersOf(tx, accountID, token)
	if err != nil {
		return "", err
	}
	for i, order := range orders {
		var result revenue.Outcome
		if known.IsTest && order.Environment != activity.Sandbox {
			order.Environment, outcome = activity.Sandbox, weightier(outcome, revenue.Updated)
			if err := orders[i].edit(tx, toSandbox); err != nil {
				return "", err
			}
		}
		switch {
		case known.RevokedAt == 0:
		case i == len(orders)-1 && isRevoked(orders, *known):
			refund := refundOf(tx, order, activity.InFull, known.RevokedAt)
			refund.Terms.Inferred = activity.FromRevocation
			result, err = order.addRefund(tx, refund)
		default:
			result, err = retractInferred(tx, order)
		}
		if err != nil {
			return "", err
		}
		outcome = weightier(outcome, result)
	}
	return outcome, nil
}

func toSandbox(event *activity.Event) {
	event.Environment = activity.Sandbox
	markSandbox(event)
}

// settleOnPlay applies what Play said of a purchase before it was reported.
func settleOnPlay(tx *storage.Tx, purchase activity.Event) error {
	if purchase.Store != activity.Play && purchase.Store != "" {
		return nil
	}
	token := purchase.OriginalTransactionID
	if token != "" && token == activity.FirstOrder(purchase.TransactionID) {
		first, err := findBooked(tx, purchase.AccountID, activity.EventReport{Store: activity.Play, TransactionID: token}, activity.Purchase)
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
