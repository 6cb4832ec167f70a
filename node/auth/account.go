package auth

import (
	"tapline/jobs/closure"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

func deleteAccount(tx *storage.Tx, tables retention.Catalog, by manage.Actor) error {
	account, err := accounts.ByID(tx, by.AccountID)
	if err == nil && account.IsTest() { // a live account's log goes with it
		err = manage.Audit(tx, by.In(TeamOf(account)), "test_environment.deleted", account.Username, nil, nil)
	}
	if err != nil {
		return refusal.IfMissing(err, "The account is deleted already.")
	}
	return closure.Begin(tx, tables, account.ID)
}
