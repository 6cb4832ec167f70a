// Package playstore verifies and reads Google Play's real-time developer
// notifications, which Pub/Sub pushes.
package playstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"tapline/jobs/fetch"
	"tapline/storage"
)

const (
	keysLife = time.Hour
	// Tokens with made-up key ids cause no more downloads than one in this time.
	keysPause = 10 * time.Second
)

var keyLimits = fetch.Limits{Timeout: 5 * time.Second, MaxBytes: 1 << 20}

// Verifier checks the tokens that Google signs.
type Verifier struct {
	KeysURL string // empty if Google is not to be called

	mu       sync.Mutex
	keys     jose.JSONWebKeySet
	tried    time.Time
	failure  error         // of that try
	fetching chan struct{} // closed when the download under way ends; nil with none
}

// Verify demands a token for an audience, issued to a service account: anyone
// can get one for any audience. If Google's keys cannot be had, the error is a
// storage.ErrUnavailable. Any other is worded to follow "the token".
func (v *Verifier) Verify(ctx context.Context, token, audience, serviceAccount string, now time.Time) error {
	parsed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return errors.New("is missing, or is not a JWT with RS256")
	}
	keys, err := v.keysNamed(ctx, parsed.Headers[0].KeyID, now)
	if err != nil {
		return fmt.Errorf("%w: Google's keys: %w", storage.ErrUnavailable, err)
	}
	var claims struct {
		jwt.Claims
		Email    string `json:"email"`
		Verified bool   `json:"email_verified"`
	}
	switch {
	case len(keys) == 0 || parsed.Claims(keys[0], &claims) != nil ||
		strings.TrimPrefix(claims.Issuer, "https://") != "accounts.google.com":
		return errors.New("is not signed by Google")
	case claims.Expiry == nil || claims.Validate(jwt.Expected{Time: now}) != nil:
		return errors.New("has expired, or is not valid yet")
	case !claims.Audience.Contains(audience):
		return errors.New("has an audience other than this URL")
	case !claims.Verified || !strings.EqualFold(claims.Email, serviceAccount):
		return errors.New("is not from the app's service account")
	}
	return nil
}

// keysNamed goes on with the keys that it has while Google does not answer. A
// download is awaited only by the call that began it, and by those that lack their key.
func (v *Verifier) keysNamed(ctx context.Context, id string, now time.Time) ([]jose.JSONWebKey, error) {
	if downloaded := v.refresh(ctx, id, now); downloaded != nil {
		select {
		case <-downloaded:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if keys := v.keys.Key(id); len(keys) > 0 {
		return keys, nil
	}
	return nil, v.failure
}

// refresh starts a download if one is due, and returns what to wait for, or nil.
func (v *Verifier) refresh(ctx context.Context, id string, now time.Time) <-chan struct{} {
	v.mu.Lock()
	defer v.mu.Unlock()
	age, lacking := now.Sub(v.tried), len(v.keys.Key(id)) == 0
	if due := age > keysLife || age > keysPause && (v.failure != nil || lacking); due && v.fetching == nil {
		v.tried, v.fetching = now, make(chan struct{})
		go v.replaceKeys(context.WithoutCancel(ctx)) // others may be waiting for it
	} else if !lacking {
		return nil
	}
	return v.fetching
}

func (v *Verifier) replaceKeys(ctx context.Context) {
	fresh, err := v.download(ctx)
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.failure = err; err == nil {
		v.keys = fresh
	}
	close(v.fetching)
	v.fetching = nil
}

func (v *Verifier) download(ctx context.Context) (fresh jose.JSONWebKeySet, err error) {
	if v.KeysURL == "" {
		return fresh, errors.New("OFFLINE is set, and GOOGLE_CERTS_URL is not")
	}
	body, err := keyLimits.Get(ctx, v.KeysURL)
	if err != nil {
		return fresh, err
	}
	if json.Unmarshal(body, &fresh) != nil || len(fresh.Keys) == 0 {
		return fresh, errors.New("the answer holds no keys")
	}
	return fresh, nil
}
