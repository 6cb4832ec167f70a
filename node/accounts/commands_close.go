package accounts

import (
	"tapline/jobs/closure"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

func closeAccount(tx *storage.Tx, tables retention.Catalog, by change.Actor) error {
	account, err := accounts.ByID(tx, by.AccountID)
	if err == nil && account.IsTest() { // a live account's log goes with it
		err = change.Audit(tx, by.In(auth.TeamOf(account)), "test_environment.deleted", account.Username, nil, nil)
	}
	if err != nil {
		return refusal.IfMissing(err, "The account is deleted already.")
	}
	return closure.Begin(tx, tables, account.ID)
}
