package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Notice is a store's verified notification.
type Notice struct {
	Notification revenue.Notification
	Sale         activity.EventReport // what Apple says of the transaction; Play says nothing
}

// ApplyNotice changes the revenue that a notification is about, and logs it.
func ApplyNotice(tx *storage.Tx, notice Notice) (revenue.Outcome, error) {
	n := notice.Notification
	handled, err := revenue.WasHandled(tx, n)
	switch {
	case err != nil || handled:
		return revenue.Duplicate, err
	case n.Type == revenue.TestType:
		n.Outcome = revenue.Tested
	case n.Effect == "":
		n.Outcome = revenue.Ignored
	case n.Store == activity.Play:
		n.Outcome, err = applyPlay(tx, &n)
	default:
		n.Outcome, err = applyApple(tx, n, notice.Sale)
	}
	if err != nil {
		return "", err
	}
	return n.Outcome, revenue.LogNotification(tx, n)
}

func applyApple(tx *storage.Tx, n revenue.Notification, sale activity.EventReport) (revenue.Outcome, error) {
	// A retry can bring a refund days after its reversal.
	if n.Effect == activity.Refund || n.Effect == revenue.Reversal {
		if overtaken, err := revenue.IsOvertaken(tx, n); err != nil || overtaken {
			return revenue.Ignored, err
		}
	}
	if n.Effect != revenue.Reversal {
		return recordSale(tx, n, sale)
	}
	sale.TransactionType = activity.Refund
	refunds, err := activity.DuplicatedEvents(tx, n.AccountID, sale)
	if err != nil {
		return "", err
	} else if len(refunds) == 0 {
		return reverseErased(tx, n.AccountID, sale)
	}
	return revenue.Updated, revenue.Change(tx, refunds[0], nil)
}

// applyPlay takes everything from the purchase that the app reported, since Play sends no price.
func applyPlay(tx *storage.Tx, n *revenue.Notification) (revenue.Outcome, error) {
	purchase, err := activity.OnPlay(tx, n.AccountID, n.TransactionID, n.PurchaseToken)
	if err != nil {
		return "", err
	} else if purchase == nil {
		return applyPlayToErased(tx, *n)
	}
	n.TransactionID = purchase.TransactionID
	sale := activity.EventReport{
		Store: activity.Play, Environment: activity.Production, TransactionID: purchase.TransactionID,
		OriginalTransactionID: purchase.OriginalTransactionID, ProductID: purchase.ProductID,
		PurchaseType: purchase.PurchaseType, Quantity: purchase.Quantity,
	}
	if n.Effect == activity.Refund {
		sale.Revenue, sale.Currency = purchase.Revenue, purchase.Currency
	}
	return recordSale(tx, *n, sale)
}

// applyAwaiting applies what Play said of a purchase before the app reported it.
func applyAwaiting(tx *storage.Tx, purchase activity.Event) error {
	if purchase.TransactionType != activity.Purchase || purchase.TransactionID == "" || purchase.Store == activity.AppStore {
		return nil
	}
	awaiting, err := revenue.AwaitingNotifications(tx, purchase.AccountID, purchase.TransactionID, purchase.OriginalTransactionID)
	for _, n := range awaiting {
		if n.Outcome, err = applyPlay(tx, &n); err != nil {
			return err
		}
		if err := revenue.LogNotification(tx, n); err != nil {
			return err
		}
	}
	return err
}

func notifiedEvent(tx *storage.Tx, n revenue.Notification, sale activity.EventReport) activity.Event {
	sale.ID, sale.Type, sale.Name, sale.TransactionType = storage.NewID(), activity.Conversion, n.Effect, n.Effect
	return activity.Event{
		AccountID: n.AccountID, CreatedAt: tx.Now(), Source: activity.FromStore, StoreOnly: true, EventReport: sale,
	}
}

func recordSale(tx *storage.Tx, n revenue.Notification, sale activity.EventReport) (revenue.Outcome, error) {
	event := notifiedEvent(tx, n, sale)
	twins, err := activity.DuplicatedEvents(tx, event.AccountID, event.EventReport)
	switch {
	case err != nil || len(twins) > 1:
		return revenue.Duplicate, err
	case len(twins) == 0:
		markSandbox(&event)
		if outcome, err := applyToErased(tx, event); outcome != "" || err != nil {
			return outcome, err
		}
		_, err := storeEvent(tx, event)
		return revenue.Recorded, err
	}
	if changed, err := joinReports(tx, twins[0], event); !changed {
		return revenue.Duplicate, err
	} else if err != nil {
		return "", err
	}
	return revenue.Updated, nil
}
