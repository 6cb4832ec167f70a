package revenue

import (
	"errors"
	"slices"
	"strings"

	"tapline/jobs/rates"
	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/fx"
	"tapline/storage/jobruns"
	"tapline/storage/revenue"
	"tapline/storage/rollups"
)

// Currency is what an account's revenue is added up in.
type Currency struct {
	Currency string `json:"currency"`
}

func setCurrency(tx *storage.Tx, change manage.Change) (Currency, error) {
	chosen := Currency{strings.ToUpper(fields.Lenient[Currency](change.Fields).Currency)}
	if !slices.Contains(fx.Currencies, chosen.Currency) {
		return chosen, refusal.InvalidField("currency", "must be one of %s", strings.Join(fx.Currencies, ", "))
	}
	account, err := accounts.ByID(tx, change.Actor.AccountID)
	if err != nil || account.Currency == chosen.Currency {
		return chosen, err
	}
	if err := revenue.SetCurrency(tx, account, chosen.Currency); errors.Is(err, rollups.ErrNoRate) {
		return chosen, refusal.ConflictField("currency",
			"cannot change until the exchange rates have been downloaded, which older totals need")
	} else if err != nil {
		return chosen, err
	}
	if _, err := jobruns.Enqueue(tx, jobruns.Request{Trigger: rates.ConvertJob}); err != nil {
		return chosen, err
	}
	return chosen, manage.Audit(tx, change.Actor, "currency.updated", account.Username, Currency{account.Currency}, chosen)
}
