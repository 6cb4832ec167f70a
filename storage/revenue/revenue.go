// Package revenue keeps the amounts of events in their account's currency, and
// holds the URLs and the log of the stores' notifications.
//
// A change of currency leaves the events, and the totals of frozen days, to the
// backlog. Each event says which currency it was converted into, so that one
// which is read or changed before its turn is converted first.
package revenue

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// Price sets an event's amount in its account's currency, or to nil while it waits for a rate,
// which it then asks for.
func Price(tx *storage.Tx, event *activity.Event) error { return price(tx, reports.Events, event) }

func price(tx *storage.Tx, source *reports.Source, event *activity.Event) error {
	if event.RevenueBase, event.BaseCurrency = nil, ""; event.Revenue == nil {
		return nil
	}
	account, err := accounts.ByID(tx, event.AccountID)
	if err != nil {
		return err
	}
	if event.Environment == activity.Sandbox && !account.IsTest() {
		event.RevenueBase, event.BaseCurrency = new(money.Amount), storage.Text(account.Currency)
		return nil
	}
	if waits, err := awaitRates(tx, *event, account.Currency); waits || err != nil {
		return err
	}
	if err := convert(tx, event, *event.Revenue, event.Currency, account.Currency); err != nil {
		return err
	}
	return priceLikePurchase(tx, source, event)
}

func awaitRates(tx *storage.Tx, event activity.Event, to string) (waits bool, err error) {
	if string(event.Currency) == to || *event.Revenue == 0 {
		return false, nil
	}
	for _, currency := range []string{string(event.Currency), to} {
		lacks, err := money.Await(tx, event.AccountID, currency, event.CreatedAt)
		if err != nil {
			return false, err
		}
		waits = waits || lacks
	}
	return waits, nil
}

func convert(q storage.Querier, event *activity.Event, amount money.Amount, from storage.Text, to string) (err error) {
	event.BaseCurrency = ""
	if event.RevenueBase, err = money.Convert(q, amount, string(from), to, event.CreatedAt); event.RevenueBase != nil {
		event.BaseCurrency = storage.Text(to)
	}
	return err
}

// Change stores a changed event, or with nil deletes it, and keeps its
// converted amount and the totals right.
func Change(tx *storage.Tx, stored activity.Event, changed *activity.Event) error {
	return change(tx, reports.Events, stored, changed)
}

// ChangeErased is Change for a row of erased_events that had a transaction id.
func ChangeErased(tx *storage.Tx, stored activity.Event, changed *activity.Event) error {
	if changed == nil {
		return change(tx, reports.ErasedEvents, stored, nil)
	}
	if err := reports.SaveErasedTerms(tx, *changed); err != nil {
		return err
	}
	stored.Store, stored.Terms = changed.Store, changed.Terms
	return change(tx, reports.ErasedEvents, stored, changed)
}

// change also serves erased events, whose columns are an event's.
func change(tx *storage.Tx, source *reports.Source, stored activity.Event, changed *activity.Event) error {
	wasIn := stored.BaseCurrency
	if err := followCurrency(tx, source, &stored); err != nil {
		return err
	}
	if changed == nil {
		return reports.Changing(tx, source, stored.Seq, func() error {
			return activity.DeleteEvent(tx, source.Table(), stored.Seq)
		})
	}
	changed.RevenueBase, changed.BaseCurrency = stored.RevenueBase, stored.BaseCurrency
	needsPrice := stored.BaseCurrency == "" || !sameMoney(stored, *changed)
	isRenamed := stored.TransactionID != changed.TransactionID || stored.OriginalTransactionID != changed.OriginalTransactionID
	var err error
	if needsPrice {
		err = price(tx, source, changed)
	} else if isRenamed {
		err = priceLikePurchase(tx, source, changed)
	}
	if err != nil {
		return err
	}
	if err := save(tx, source, stored, *changed); err != nil {
		return err
	}
	if needsPrice || isRenamed || wasIn != changed.BaseCurrency {
		return repriceRefunds(tx, source, *changed)
	}
	return nil
}

func save(tx *storage.Tx, source *reports.Source, stored, changed activity.Event) error {
	return reports.Changing(tx, source, stored.Seq, func() error {
		return storage.Save(tx, source.Table(), stored, changed)
	})
}

func sameMoney(a, b activity.Event) bool {
	return a.Revenue != nil && b.Revenue != nil && *a.Revenue == *b.Revenue && a.Currency == b.Currency &&
		reports.DayOf(a.CreatedAt) == reports.DayOf(b.CreatedAt) &&
		(a.Environment == activity.Sandbox) == (b.Environment == activity.Sandbox)
}

// followCurrency converts an event that is still in its account's former currency.
func followCurrency(tx *storage.Tx, source *reports.Source, event *activity.Event) error {
	if event.BaseCurrency == "" {
		return nil
	}
	account, err := accounts.ByID(tx, event.AccountID)
	if err != nil || string(event.BaseCurrency) == account.Currency {
		return err
	}
	stored := *event
	frozen, err := reports.IsFrozen(tx, event.AccountID, event.CreatedAt)
	if err != nil {
		return err
	}
	if frozen { // the way that its day's total went, which already holds the result
		err = convert(tx, event, *event.RevenueBase, event.BaseCurrency, account.Currency)
	} else {
		err = reprice(tx, source, event)
	}
	if err != nil {
		return err
	}
	return storage.Save(tx, source.Table(), stored, *event)
}

// reprice has the event's day built again with the new amount.
func reprice(tx *storage.Tx, source *reports.Source, event *activity.Event) error {
	if err := price(tx, source, event); err != nil {
		return err
	}
	return reports.InvalidateRollups(tx, event.AccountID, event.CreatedAt)
}

// ConvertSome converts a slice of an account's waiting amounts, and returns how
// many, which is 0 once none is left. An amount that still lacks its rate is passed over.
func ConvertSome(tx *storage.Tx, accountID int64, limit int) (converted int, err error) {
	account, err := storage.Optional(accounts.ByID(tx, accountID))
	if account == nil {
		return 0, err
	}
	convertible, err := money.KnownCurrencies(tx)
	if err != nil {
		return 0, err
	} else if !slices.Contains(convertible, account.Currency) {
		convertible = []string{account.Currency}
	}
	for _, source := range []*reports.Source{reports.Events, reports.ErasedEvents} {
		waiting, err := activity.Unconverted(tx, source.Table(), accountID, account.Currency, convertible, limit-converted)
		if err != nil {
			return 0, err
		}
		// Refunds go first: a purchase changes its refund, whose copy here would then be stale.
		slices.SortStableFunc(waiting, func(a, b activity.Event) int {
			return cmp.Compare(b.TransactionType, a.TransactionType)
		})
		for _, event := range waiting {
			if err := change(tx, source, event, &event); err != nil {
				return 0, err
			}
			if converted++; tx.ShouldYield() {
				return converted, nil
			}
		}
	}
	if converted > 0 {
		return converted, nil
	}
	return 0, wantMissing(tx, *account)
}

// SetCurrency changes an account's currency. Follow it with ConvertLater. It
// returns reports.ErrNoRate if frozen days cannot be converted.
func SetCurrency(tx *storage.Tx, account accounts.Account, currency string) error {
	if err := accounts.SetCurrency(tx, account.ID, currency); err != nil {
		return err
	}
	return reports.ConvertFrozen(tx, account.ID, account.Currency, currency)
}
