package ingest

import (
	"cmp"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/privacy"
	"tapline/storage/reports"
	"tapline/storage/revenue"
)

// choice is whom a sale is booked under.
type choice struct {
	customer storage.Text
	settled  bool // nothing that comes later can change it
	named    bool // by the sale itself, and not through a handle
}

// chooseCustomer prefers an id that Tapline knows, then any name, then the owner of a handle.
// An erased buyer stays nameless, under whichever id, until they are identified again.
func chooseCustomer(q storage.Querier, sale activity.Event, buyer revenue.Buyer) (choice, error) {
	var erased bool
	for _, id := range buyer.IDs() {
		gone, err := privacy.ReferrerGone(q, sale.AccountID, id, sale.CreatedAt)
		if err != nil {
			return choice{}, err
		}
		known, err := revenue.IsKnownCustomer(q, sale.AccountID, id)
		if err != nil || known && !gone {
			return choice{customer: id, settled: true, named: true}, err
		}
		erased = erased || gone
	}
	if erased {
		return choice{settled: true}, nil
	}
	owner, bySubscription, err := ownerOfHandles(q, sale, buyer.Handles)
	if err != nil {
		return choice{}, err
	}
	if bySubscription {
		if known, err := revenue.IsKnownCustomer(q, sale.AccountID, owner); err != nil || known {
			return choice{customer: owner, settled: len(buyer.Names) == 0}, err
		}
	}
	if erased, err := followsErased(q, sale); err != nil || erased {
		return choice{settled: true}, err
	}
	if len(buyer.Names) > 0 {
		return choice{customer: buyer.Names[0], named: true}, nil
	}
	return choice{customer: owner}, nil
}

// ownerOfHandles asks a subscription first, since one payer can buy for several people.
func ownerOfHandles(
	q storage.Querier, sale activity.Event, handles []storage.Text,
) (owner storage.Text, bySubscription bool, err error) {
	for _, handle := range handles {
		found, err := revenue.HandleOwner(q, sale.AccountID, handle)
		if err != nil {
			return "", false, err
		}
		if found != "" && strings.HasPrefix(string(handle), "sub_") {
			return found, true, nil
		}
		owner = cmp.Or(owner, found)
	}
	return owner, false, nil
}

// followsErased reports whether a sale belongs to a subscription whose buyer was erased.
func followsErased(q storage.Querier, sale activity.Event) (bool, error) {
	if sale.OriginalTransactionID == "" {
		return false, nil
	}
	first := activity.EventReport{
		Store: sale.Store, TransactionID: sale.OriginalTransactionID, TransactionType: activity.Purchase,
	}
	if erased, err := reports.ErasedRepeat(q, sale.AccountID, first); err != nil || erased != nil {
		return true, err
	}
	original := reports.TransactionHash(sale.AccountID, sale.OriginalTransactionID)
	others, err := reports.ErasedPurchases(q, sale.AccountID, sale.Store, original)
	return len(others) > 0, err
}

// deferToPurchase has an event take its purchase's customer, if Tapline knows only that one.
// A billing service may use ids of its own.
func deferToPurchase(q storage.Querier, event *activity.Event, purchase activity.Event) error {
	if !event.Terms.NamesCustomer || purchase.CustomerID == "" || purchase.CustomerID == event.CustomerID {
		return nil
	}
	if known, err := revenue.IsKnownCustomer(q, event.AccountID, event.CustomerID); err != nil || known {
		return err
	}
	known, err := revenue.IsKnownCustomer(q, event.AccountID, purchase.CustomerID)
	event.Terms.NamesCustomer = !known
	return err
}
