package activity

import (
	"tapline/storage"
	"tapline/storage/events"
	"tapline/storage/revenue"
	"tapline/storage/stores"
)

// Notice is a store's verified notification.
type Notice struct {
	Notification stores.Notification
	Sale         events.Report // what Apple says of the transaction; Play says nothing
}

// ApplyNotice changes the revenue that a notification is about, and logs it.
func ApplyNotice(tx *storage.Tx, notice Notice) (stores.Outcome, error) {
	n := notice.Notification
	handled, err := stores.WasHandled(tx, n)
	switch {
	case err != nil || handled:
		return stores.Duplicate, err
	case n.Type == stores.TestType:
		n.Outcome = stores.Test
	case n.Effect == "":
		n.Outcome = stores.Ignored
	case n.Store == events.Play:
		n.Outcome, err = applyPlay(tx, &n)
	default:
		n.Outcome, err = applyApple(tx, n, notice.Sale)
	}
	if err != nil {
		return "", err
	}
	return n.Outcome, stores.Log(tx, n)
}

func applyApple(tx *storage.Tx, n stores.Notification, sale events.Report) (stores.Outcome, error) {
	// A retry can bring a refund days after its reversal.
	if n.Effect == events.Refund || n.Effect == stores.Reversal {
		if overtaken, err := stores.IsOvertaken(tx, n); err != nil || overtaken {
			return stores.Ignored, err
		}
	}
	if n.Effect != stores.Reversal {
		return record(tx, n, sale)
	}
	sale.TransactionType = events.Refund
	refunds, err := events.Duplicated(tx, n.AccountID, sale)
	if err != nil {
		return "", err
	} else if len(refunds) == 0 {
		return reverseErased(tx, n.AccountID, sale)
	}
	return stores.Updated, revenue.Change(tx, refunds[0], nil)
}

// applyPlay takes everything from the purchase that the app reported, since Play sends no price.
func applyPlay(tx *storage.Tx, n *stores.Notification) (stores.Outcome, error) {
	purchase, err := events.OnPlay(tx, n.AccountID, n.TransactionID, n.PurchaseToken)
	if err != nil {
		return "", err
	} else if purchase == nil {
		return applyPlayToErased(tx, *n)
	}
	n.TransactionID = purchase.TransactionID
	sale := events.Report{
		Store: events.Play, Environment: events.Production, TransactionID: purchase.TransactionID,
		OriginalTransactionID: purchase.OriginalTransactionID, ProductID: purchase.ProductID, PurchaseType: purchase.PurchaseType, Quantity: purchase.Quantity,
	}
	if n.Effect == events.Refund {
		sale.Revenue, sale.Currency = purchase.Revenue, purchase.Currency
	}
	return record(tx, *n, sale)
}

// applyAwaiting applies what Play said of a purchase before the app reported it.
func applyAwaiting(tx *storage.Tx, purchase events.Event) error {
	if purchase.TransactionType != events.Purchase || purchase.TransactionID == "" || purchase.Store == events.AppStore {
		return nil
	}
	awaiting, err := stores.Awaiting(tx, purchase.AccountID, purchase.TransactionID, purchase.OriginalTransactionID)
	for _, n := range awaiting {
		if n.Outcome, err = applyPlay(tx, &n); err != nil {
			return err
		}
		if err := stores.Log(tx, n); err != nil {
			return err
		}
	}
	return err
}

func storeEvent(tx *storage.Tx, n stores.Notification, sale events.Report) events.Event {
	sale.ID, sale.Type, sale.Name, sale.TransactionType = storage.NewID(), events.Conversion, n.Effect, n.Effect
	return events.Event{AccountID: n.AccountID, CreatedAt: tx.Now(), Source: events.FromStore, StoreOnly: true, Report: sale}
}

func record(tx *storage.Tx, n stores.Notification, sale events.Report) (stores.Outcome, error) {
	event := storeEvent(tx, n, sale)
	twins, err := events.Duplicated(tx, event.AccountID, event.Report)
	switch {
	case err != nil || len(twins) > 1:
		return stores.Duplicate, err
	case len(twins) == 0:
		markSandbox(&event)
		if outcome, err := applyToErased(tx, event); outcome != "" || err != nil {
			return outcome, err
		}
		_, err := store(tx, event)
		return stores.Recorded, err
	}
	if changed, err := join(tx, twins[0], event); !changed {
		return stores.Duplicate, err
	} else if err != nil {
		return "", err
	}
	return stores.Updated, nil
}
