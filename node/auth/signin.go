package auth

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"tapline/node/core"
	"tapline/node/refusal"
	"tapline/node/useragent"
	"tapline/storage"
	"tapline/storage/logins"
	"tapline/storage/people"
)

var errWrongLogin = refusal.New(http.StatusBadRequest, "wrong_login", "The email address or the password is wrong.")

// Browser is where a session begins.
type Browser struct {
	UserAgent string
	Remember  bool
}

// SignIn begins a session with a password.
func (s *Service) SignIn(ctx context.Context, email, password string, browser Browser) (Session, error) {
	if err := s.core.Cluster.CatchUp(ctx); err != nil {
		return Session{}, err
	}
	person, err := people.ByEmail(s.core.DB.Reader(ctx), FoldEmail(email))
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return Session{}, err
	}
	if matches, err := passwordMatches(ctx, person.PasswordHash, password); !matches {
		return Session{}, cmp.Or[error](err, errWrongLogin)
	}
	return s.Begin(ctx, person, logins.ByPassword, browser)
}

// SignInByLink spends the token of a sign-in link.
func (s *Service) SignInByLink(ctx context.Context, token string, browser Browser) (Session, error) {
	return s.begin(ctx, newSession{LinkHash: hashToken(token)}, logins.ByLink, browser)
}

// ByIdentity returns the person who connected an identity, or nil.
func (s *Service) ByIdentity(ctx context.Context, identity people.Identity) (*people.Person, error) {
	return storage.Optional(core.Confirmed(ctx, s.core, func(q storage.Querier) (people.Person, error) { return people.ByIdentity(q, identity) }))
}

// Begin starts a session for a person who has just shown who they are.
func (s *Service) Begin(ctx context.Context, person people.Person, method logins.Method, browser Browser) (Session, error) {
	return s.begin(ctx, newSession{Session: logins.Session{PersonID: person.ID}, PasswordHash: person.PasswordHash}, method, browser)
}

type newSession struct {
	logins.Session
	// PasswordHash was the person's when they were checked. A reset since then wins.
	PasswordHash storage.Text
	LinkHash     []byte // names the person instead
}

func (s *Service) begin(ctx context.Context, request newSession, method logins.Method, browser Browser) (Session, error) {
	secret, hash := newToken()
	agent := useragent.Parse(browser.UserAgent)
	request.SecretHash, request.Method, request.Remember = hash, method, browser.Remember
	request.Browser = cmp.Or(agent.Browser, "A browser") + " on " + cmp.Or(agent.OS, "an unknown system")
	session, err := s.beginSession(ctx, request)
	return Session{session, s.token(secret, session.Generation)}, err
}

func beginSession(tx *storage.Tx, request newSession) (session logins.Session, err error) {
	session = request.Session
	if request.LinkHash != nil {
		if session.PersonID, err = spendCode(tx, logins.Link, request.LinkHash); err != nil {
			return session, err
		}
	} else if person, err := storage.Optional(people.ByID(tx, session.PersonID)); person == nil || person.PasswordHash != request.PasswordHash {
		return session, cmp.Or[error](err, errWrongLogin)
	}
	if session.ExpiresAt = tx.Now().Add(sessionLife); session.Remember {
		session.ExpiresAt = tx.Now().Add(rememberedLife)
	}
	return logins.Begin(tx, session)
}
