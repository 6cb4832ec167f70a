package auth

import (
	"context"
	"net/http"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// linkTrust is how long a sign-in link stands in for a forgotten password.
const linkTrust = 15 * time.Minute

var errSessionOver = refusal.New(http.StatusUnauthorized, "unauthorized", "Your session has ended. Sign in again.")

// NeedsPassword reports whether Reconfirm asks for one.
func (s *Service) NeedsPassword(person accounts.Person, session Session) bool {
	return person.PasswordHash != "" && (session.Method != accounts.ByLink || s.replica.Now().Sub(session.CreatedAt) > linkTrust)
}

// Reconfirm checks the current password, before a change that a borrowed
// browser must not make.
func (s *Service) Reconfirm(ctx context.Context, person accounts.Person, session Session, password string) error {
	if !s.NeedsPassword(person, session) {
		return nil
	}
	if matches, err := passwordMatches(ctx, person.PasswordHash, password); err != nil {
		return err
	} else if !matches {
		return refusal.InvalidField("current_password", "is wrong")
	}
	return nil
}

// loginChange makes one change, and ends every session but the one that asked.
type loginChange struct {
	Session      SessionRef
	PasswordHash storage.Text       `json:",omitempty"`
	Connect      *accounts.Identity `json:",omitempty"`
	Disconnect   string             `json:",omitempty"` // an issuer
}

// SetPassword ends the person's other sessions.
func (s *Service) SetPassword(ctx context.Context, session SessionRef, password string) error {
	hash, err := hashPassword(ctx, password)
	if err == nil {
		_, err = s.changeLogin(ctx, loginChange{Session: session, PasswordHash: hash})
	}
	return err
}

// Connect lets an identity sign the person in, and ends their other sessions.
func (s *Service) Connect(ctx context.Context, session SessionRef, identity accounts.Identity) error {
	_, err := s.changeLogin(ctx, loginChange{Session: session, Connect: &identity})
	return err
}

// Disconnect undoes Connect.
func (s *Service) Disconnect(ctx context.Context, session SessionRef, provider *Provider) error {
	_, err := s.changeLogin(ctx, loginChange{Session: session, Disconnect: provider.Issuer})
	return err
}

func changeLogin(tx *storage.Tx, asked loginChange) (Done, error) {
	// A reset that came while this request was being checked wins.
	if going, err := accounts.GoingSession(tx, asked.Session.PersonID, asked.Session.ID, tx.Now()); err != nil {
		return Done{}, err
	} else if !going {
		return Done{}, errSessionOver
	}
	stored, err := accounts.PersonByID(tx, asked.Session.PersonID)
	action := "auth.password_changed"
	switch {
	case err != nil:
	case asked.Connect != nil:
		action, err = "auth.provider_connected", connect(tx, stored.ID, *asked.Connect)
	case asked.Disconnect != "" && stored.PasswordHash == "":
		err = refusal.Conflict("Set a password first, so that you can still sign in.")
	case asked.Disconnect != "":
		action, err = "auth.provider_disconnected", accounts.DisconnectIdentity(tx, stored.ID, asked.Disconnect)
	default:
		person := stored
		person.PasswordHash = asked.PasswordHash
		err = accounts.SavePerson(tx, stored, person)
	}
	if err != nil {
		return Done{}, err
	}
	if err := accounts.EndOtherSessions(tx, stored.ID, asked.Session.ID); err != nil {
		return Done{}, err
	}
	return Done{}, auditLogin(tx, asked.Session.Actor, stored.ID, action, nil)
}

func connect(tx *storage.Tx, personID int64, identity accounts.Identity) error {
	if other, err := storage.Optional(accounts.PersonByIdentity(tx, identity)); err != nil {
		return err
	} else if other != nil && other.ID != personID {
		return refusal.Conflict("That identity is connected to another login.")
	}
	return accounts.ConnectIdentity(tx, personID, identity)
}

// DeleteLogin removes a person who holds no account.
func (s *Service) DeleteLogin(ctx context.Context, session SessionRef) error {
	_, err := s.deleteLogin(ctx, session)
	return err
}

func deleteLogin(tx *storage.Tx, session SessionRef) (Done, error) {
	personID := session.PersonID
	places, err := accounts.Memberships(tx, personID)
	if err != nil {
		return Done{}, err
	}
	if i := slices.IndexFunc(places, func(m accounts.Membership) bool { return m.Holder }); i >= 0 {
		return Done{}, refusal.Conflict("This is the login of the account " + places[i].Username + ". Delete that account first.")
	}
	if err := auditLogin(tx, session.Actor, personID, "auth.login_deleted", nil); err != nil {
		return Done{}, err
	}
	if err := accounts.EndOtherSessions(tx, personID, ""); err != nil {
		return Done{}, err
	}
	return Done{}, accounts.DeletePerson(tx, personID)
}
