package revenue

import (
	"errors"
	"slices"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/storage/revenue"
)

// Currency is what an account's revenue is added up in.
type Currency struct {
	Currency string `json:"currency"`
}

func setCurrency(tx *storage.Tx, asked change.Change) (Currency, error) {
	chosen := Currency{strings.ToUpper(fields.Lenient[Currency](asked.Fields).Currency)}
	if !slices.Contains(money.Currencies, chosen.Currency) {
		return chosen, refusal.InvalidField("currency", "must be one of %s", strings.Join(money.Currencies, ", "))
	}
	account, err := accounts.ByID(tx, asked.Actor.AccountID)
	if err != nil || account.Currency == chosen.Currency {
		return chosen, err
	}
	if err := revenue.SetCurrency(tx, account, chosen.Currency); errors.Is(err, reports.ErrNoRate) {
		return chosen, refusal.ConflictField("currency",
			"cannot change until the exchange rates have been downloaded, which older totals need")
	} else if err != nil {
		return chosen, err
	}
	if _, err := jobruns.Enqueue(tx, jobruns.Request{Trigger: convertJob}); err != nil {
		return chosen, err
	}
	return chosen, change.Audit(tx, asked.Actor, "currency.updated", account.Username, Currency{account.Currency}, chosen)
}
