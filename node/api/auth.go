package api

import (
	"errors"
	"net/http"
	"strings"

	"tapline/node/core"
	"tapline/node/refusal"
	"tapline/node/signing"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/accounts"
)

// authenticate checks the key, then reads the body and checks its signature.
func (a *API) authenticate(route *Route, call *Call) (body []byte, err error) {
	scheme, secret, _ := strings.Cut(call.Header.Get("Authorization"), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || secret == "" {
		return nil, refusal.New(http.StatusUnauthorized, "missing_api_key", "Send Authorization: Bearer <key>")
	}
	call.Key, err = core.Confirmed(call.Context(), a.core, func(q storage.Querier) (accounts.Key, error) {
		key, err := accounts.KeyByHash(q, accounts.HashKey(secret))
		if err == nil {
			call.Account, err = accounts.ByID(q, key.AccountID)
		}
		return key, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil, refusal.New(http.StatusUnauthorized, "invalid_api_key", "Unknown API key")
	case err != nil:
		return nil, err
	case call.Key.RevokedAt != 0:
		return nil, refusal.New(http.StatusUnauthorized, "revoked_api_key", "This API key was revoked")
	}
	if call.Method != http.MethodGet && call.Method != http.MethodHead {
		if body, err = web.ReadBody(call.Writer, call.Request, MaxBodyBytes); err != nil {
			return nil, err
		}
	}
	if err := signing.Verify(call.Header, secret, body, call.Received.UTC()); err != nil {
		return nil, err
	}
	return body, authorize(call.Key, route.Access)
}

func authorize(key accounts.Key, access Access) error {
	switch {
	case access == AnyKey || key.Allows(accounts.Scope(access)):
		return nil
	case access == AccountKey:
		return refusal.New(http.StatusForbidden, "account_key_required", "This route needs the account key")
	}
	refused := refusal.New(http.StatusForbidden, "insufficient_scope", "This key lacks the scope "+string(access))
	refused.RequiredScope = string(access)
	return refused
}
