package api

import (
	"errors"
	"net/http"
	"strings"

	"tapline/node/frame/api/signing"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
)

// authenticate checks the key, then reads the body and checks its signature, if it has one.
func (a *API) authenticate(route *Route, call *Call) error {
	secret, err := a.findKey(call)
	if err != nil {
		return err
	}
	if err := call.readBody(route); err != nil {
		return err
	}
	if err := signing.Verify(call.Header, secret, call.body); err != nil {
		return err
	}
	a.keys.noteUse(call.Key, call.Received)
	call.ReadIn(route.lane(), call.Account.ID)
	return nil
}

// findKey fills in the call's key and account, and returns the key as it was sent.
func (a *API) findKey(call *Call) (string, error) {
	scheme, secret, _ := strings.Cut(call.Header.Get("Authorization"), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || secret == "" {
		return "", refusal.New(http.StatusUnauthorized, "missing_api_key", "Send Authorization: Bearer <key>")
	}
	found, err := a.keys.find(storage.Apps.For(call.Context(), 0), secret, call.Received)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return "", refusal.New(http.StatusUnauthorized, "invalid_api_key", "Unknown API key")
	case err != nil:
		return "", err
	case found.key.RevokedAt != 0:
		refused := refusal.New(http.StatusUnauthorized, "revoked_api_key", "This API key was revoked")
		call.noteRevoked(found, refused)
		return "", refused
	}
	call.Key, call.Account = found.key, found.account
	call.Identify(inflight.Caller{Network: call.sender(), AccountID: call.Account.ID})
	return secret, nil
}
