package auth

import (
	"strconv"

	"tapline/node/manage"
	"tapline/storage"
	"tapline/storage/people"
)

// As returns a request's actor, once it is known who they are.
func As(by manage.Actor, person people.Person) manage.Actor {
	by.Via, by.ID, by.Label = "session", strconv.FormatInt(person.ID, 10), person.Email
	return by
}

// auditLogin notes what happened to a login, in each account that it can open.
func auditLogin(tx *storage.Tx, by manage.Actor, personID int64, action string, details any) error {
	places, err := people.Memberships(tx, personID)
	for _, place := range places {
		if err == nil {
			err = manage.Audit(tx, by.In(place.AccountID), action, place.Email, nil, details)
		}
	}
	return err
}

type roleState struct {
	Role people.Role `json:"role"`
}
