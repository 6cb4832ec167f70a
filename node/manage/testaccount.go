package manage

import (
	"context"

	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/links"
)

// CreateTestAccount adds the actor's test environment: a second account with
// its own keys, and copies of the apps and templates.
func (m *Manager) CreateTestAccount(ctx context.Context, actor Actor) (accounts.Account, Keys, error) {
	stored, keys := m.mintFirstKeys()
	account, err := m.createTestAccount(ctx, NewAccount{Actor: actor, Keys: stored})
	return account, keys, err
}

func createTestAccount(tx *storage.Tx, request NewAccount) (test accounts.Account, err error) {
	live, err := accounts.ByID(tx, request.Actor.AccountID)
	if err != nil {
		return test, err
	} else if live.IsTest() {
		return test, refusal.Invalid("This is a test environment already")
	}
	if existing, err := storage.Optional(accounts.TestOf(tx, live.ID)); err != nil {
		return test, err
	} else if existing != nil {
		return test, refusal.Conflict("This account has a test environment already")
	}
	if test, err = accounts.CreateTest(tx, live.ID); err != nil {
		return test, err
	}
	if err := addKeys(tx, test.ID, request.Keys); err != nil {
		return test, err
	}
	if err := copyApps(tx, live.ID, test.ID); err != nil {
		return test, err
	}
	if err := copyTemplates(tx, live.ID, test.ID); err != nil {
		return test, err
	}
	if err := Audit(tx, request.Actor, "test_environment.created", test.Username, nil, nil); err != nil {
		return test, err
	}
	return test, Audit(tx, request.Actor.In(test.ID), "account.created", test.Username, nil, nil)
}

func copyApps(tx *storage.Tx, from, to int64) error {
	originals, err := apps.OfAccount(tx, from)
	for _, app := range originals {
		if _, err := apps.Create(tx, to, app.Settings); err != nil {
			return err
		}
	}
	return err
}

func copyTemplates(tx *storage.Tx, from, to int64) error {
	originals, err := links.Templates(tx, from)
	for _, template := range originals {
		if _, err := links.CreateTemplate(tx, to, template.TemplateSettings); err != nil {
			return err
		}
	}
	return err
}
