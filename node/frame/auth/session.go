package auth

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/accounts"
)

const (
	sessionLife    = 24 * time.Hour
	rememberedLife = 7 * 24 * time.Hour
	rotateAfter    = time.Minute
	// rotationGrace covers the requests that a browser had begun with the old token.
	rotationGrace = 15 * time.Second
)

// ErrSignedOut means that a token belongs to no session that is still going.
var ErrSignedOut = errors.New("signed out")

// Session is a stored session with its current token.
//
// A token is the session's secret, a generation, and a MAC of both. So every
// node can work out the next token, requests that race agree on it, and an old
// token of any age is told from a made-up one.
type Session struct {
	accounts.Session
	Token string
}

func (s *Service) token(secret string, generation int64) string {
	text := secret + "." + strconv.FormatInt(generation, 10)
	mac := hmac.New(sha256.New, s.tokenKey)
	mac.Write([]byte(text))
	return fmt.Sprintf("%s.%x", text, mac.Sum(nil)[:16])
}

// Resume returns the session of a token, and rotates a token that is due.
// With no primary it believes this replica, and rotates nothing.
func (s *Service) Resume(ctx context.Context, by change.Actor, token string) (Session, error) {
	secret, rest, _ := strings.Cut(token, ".")
	number, _, _ := strings.Cut(rest, ".")
	generation, _ := strconv.ParseInt(number, 10, 64)
	if !hmac.Equal([]byte(token), []byte(s.token(secret, generation))) {
		return Session{}, ErrSignedOut
	}
	// This shows a sign-out, and any other change, that another node has just answered.
	behind := s.replica.Cluster.TryCatchUp(ctx)
	stored, err := accounts.SessionBySecret(s.replica.DB.Reader(ctx), hashToken(secret))
	if errors.Is(err, storage.ErrNotFound) && behind == nil {
		return Session{}, ErrSignedOut
	} else if err != nil {
		return Session{}, errors.Join(behind, err)
	}
	verdict := judge(stored, generation, s.replica.Now())
	if behind == nil && (verdict == due || verdict == reused) {
		decided, err := s.presentToken(ctx, presented{by, stored.SecretHash, generation})
		if err != nil {
			return Session{}, err
		} else if decided == nil {
			return Session{}, ErrSignedOut
		}
		stored = *decided
	} else if verdict == expired || verdict == reused {
		return Session{}, ErrSignedOut
	}
	return Session{stored, s.token(secret, max(generation, stored.Generation))}, nil
}

type verdict int

const (
	good verdict = iota
	due
	expired
	reused // two parties hold the session, and there is no telling which is its owner
)

func judge(session accounts.Session, generation int64, now storage.Time) verdict {
	age := now.Sub(session.RotatedAt)
	switch {
	case now >= session.ExpiresAt:
		return expired
	case generation >= session.Generation && age >= rotateAfter:
		return due
	case generation >= session.Generation, generation == session.Generation-1 && age <= rotationGrace:
		return good
	}
	return reused
}

type presented struct {
	Actor      change.Actor
	SecretHash []byte
	Generation int64
}

// presentToken returns nil for a session that is over. A refusal would undo its end.
func presentToken(tx *storage.Tx, token presented) (*accounts.Session, error) {
	session, err := storage.Optional(accounts.SessionBySecret(tx, token.SecretHash))
	if session == nil {
		return nil, err
	}
	switch judge(*session, token.Generation, tx.Now()) {
	case expired:
		return nil, nil
	case reused:
		if err := accounts.EndSession(tx, session.PersonID, session.ID); err != nil {
			return nil, err
		}
		return nil, auditLogin(tx, token.Actor, session.PersonID, "auth.token_reused", nil)
	case due:
		*session, err = accounts.RotateSession(tx, *session)
	}
	return session, err
}

// SessionRef names one of a person's sessions.
type SessionRef struct {
	Actor    change.Actor
	PersonID int64
	ID       string
}

func endSession(tx *storage.Tx, ref SessionRef) (Done, error) {
	if err := accounts.EndSession(tx, ref.PersonID, ref.ID); err != nil {
		return Done{}, err
	}
	return Done{}, auditLogin(tx, ref.Actor, ref.PersonID, "auth.logout", nil)
}
