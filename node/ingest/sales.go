package ingest

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Sale is a purchase, refund, reversal or cancel, as told by someone who saw the money move.
type Sale struct {
	AccountID  int64
	ReportedBy storage.Text // a store, RevenueCat or Stripe
	// Report needs its TransactionID, and a TransactionType, which can be revenue.Reversal. It should
	// have its date in At, and for a refund or a reversal the time of the message in Terms.AsOf.
	Report activity.EventReport
	// WebClickID is the tap that the buyer came by, if the reporter knows it.
	WebClickID storage.Text
}

// RecordSale counts a sale on its own date, once with all other reports of its
// transaction, whether or not the buyer has been erased.
func RecordSale(tx *storage.Tx, sale Sale) (revenue.Outcome, error) {
	event := sale.event(tx)
	if event.TransactionType == revenue.Reversal {
		return reverseRefund(tx, event)
	}
	erased, err := isErased(tx, sale.AccountID, dated(event).CreatedAt, "", "", event.CustomerID)
	if err != nil {
		return "", err
	}
	if erased {
		event.CustomerID, event.Metadata = "", ""
	} else if event.WebClickID = sale.WebClickID; event.WebClickID != "" {
		if event.Credit, err = WebCredit(tx, sale.AccountID, sale.WebClickID); err != nil {
			return "", err
		}
	}
	event.Terms.NamesCustomer = event.CustomerID != ""
	return fileWithImplied(tx, event)
}

func (s Sale) event(tx *storage.Tx) activity.Event {
	report := s.Report
	report.ID, report.Type, report.Name = storage.NewID(), activity.Conversion, cmp.Or(report.Name, report.TransactionType)
	return activity.Event{
		AccountID: s.AccountID, CreatedAt: tx.Now(), Source: activity.FromStore, ReportedBy: s.ReportedBy,
		StoreOnly: true, EventReport: report,
	}
}

// dated moves an event from its receipt to its reporter's date. Apple charges for
// a renewal up to a day before it begins, so that date can be still to come.
func dated(event activity.Event) activity.Event {
	if event.At > 0 {
		event.Terms.Received, event.CreatedAt = event.CreatedAt, min(event.At, event.CreatedAt)
		if event.TransactionType == activity.Refund {
			event.Terms.Starts = event.CreatedAt
		}
	}
	event.At = 0
	return event
}

// fileWithImplied files an event, and the others that its signed transaction proves.
// A purchase goes first, so that its refund's webhook has the link.
func fileWithImplied(tx *storage.Tx, event activity.Event) (revenue.Outcome, error) {
	var before, after []activity.Event
	for _, report := range event.Implied {
		implied := event
		implied.EventReport = report
		implied.ID, implied.Type, implied.Name = storage.NewID(), activity.Conversion, report.TransactionType
		implied.CustomerID, implied.SessionID = event.CustomerID, event.SessionID
		if report.TransactionType == activity.Purchase {
			before = append(before, implied)
		} else {
			after = append(after, implied)
		}
	}
	event.Implied = nil
	var outcome revenue.Outcome
	for _, next := range append(append(before, event), after...) {
		markSandbox(&next)
		result, err := fileEvent(tx, dated(next))
		if err != nil {
			return "", err
		}
		if next.ID == event.ID {
			outcome = weightier(result, outcome)
		} else {
			outcome = weightier(outcome, result)
		}
	}
	return outcome, nil
}

// weightier returns an outcome, unless a side effect did more.
func weightier(outcome, side revenue.Outcome) revenue.Outcome {
	if side == revenue.Recorded || side == revenue.Updated && outcome != revenue.Recorded {
		return side
	}
	return outcome
}

// settle brings a subscription's other transactions into line with one that was just reported.
func settle(tx *storage.Tx, event activity.Event) error {
	if event.TransactionType != activity.Purchase || event.TransactionID == "" {
		return nil
	}
	if err := settleOnPlay(tx, event); err != nil {
		return err
	}
	if event.Source != activity.FromStore {
		return nil
	}
	return settleSubscription(tx, event)
}
