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

const (
	longestPeriod = 400 * 24 * time.Hour // a year, and time for a payment to be retried
	renewalDelay  = 48 * time.Hour       // between two words of one renewal; a period is at least a week
)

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
