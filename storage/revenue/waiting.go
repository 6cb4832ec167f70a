package revenue

import (
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/storage/reports"
)

const (
	converting = backlog.Kind[struct{}]("revenue.convert")

	conversionRows = 200
)

// Conversion is how the primary does what ConvertLater has queued.
func Conversion() backlog.Handler { return converting.Handle(convertSlice) }

// ConvertLater has an account's waiting amounts converted within moments, and the rates that they lack asked for.
func ConvertLater(tx *storage.Tx, accountID int64) error {
	if _, err := converting.Queue(tx, accountID, "", struct{}{}); err != nil {
		return err
	}
	return costs.WantRates(tx, accountID)
}

func convertSlice(tx *storage.Tx, accountID int64, _ *struct{}) (done bool, err error) {
	converted, err := ConvertSome(tx, accountID, conversionRows)
	return converted == 0, err
}

// wantMissing asks for the rates of the amounts that ConvertSome passes over.
// An earlier release has stored such amounts without asking.
func wantMissing(tx *storage.Tx, account accounts.Account) error {
	waiting, err := activity.WaitingCurrencies(tx, account.ID)
	if err != nil || len(waiting) == 0 {
		return err
	}
	for _, currency := range append(waiting, account.Currency) {
		if _, err := money.Await(tx, account.ID, currency, tx.Now()); err != nil {
			return err
		}
	}
	return nil
}

// WantForChange asks for the rates that a change of currency would need: those of today,
// and those of the first frozen day with revenue, whose totals are converted only once.
func WantForChange(tx *storage.Tx, accountID int64, currencies []string) error {
	first, err := reports.FirstFrozenRevenue(tx, accountID)
	if err != nil {
		return err
	}
	for _, currency := range currencies {
		for _, at := range append(first, tx.Now()) {
			if _, err := money.Await(tx, accountID, currency, at); err != nil {
				return err
			}
		}
	}
	return nil
}
