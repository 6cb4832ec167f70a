package auth

import (
	"strconv"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/accounts"
)

// As returns a request's actor, once it is known who they are.
func As(by change.Actor, person accounts.Person) change.Actor {
	by.Via, by.ID, by.Label = "session", strconv.FormatInt(person.ID, 10), person.Email
	return by
}

// auditLogin notes what happened to a login, in each account that it can open.
func auditLogin(tx *storage.Tx, by change.Actor, personID int64, action string, details any) error {
	places, err := accounts.Memberships(tx, personID)
	for _, place := range places {
		if err == nil {
			err = change.Audit(tx, by.In(place.AccountID), action, place.Email, nil, details)
		}
	}
	return err
}
