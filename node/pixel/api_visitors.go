package pixel

import (
	"errors"
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/sdkapi"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/consents"
)

const cookieDays = 30

// WebConfig is what the script learns at its start.
type WebConfig struct {
	ConsentRequired bool `json:"consent_required"`
	CookieDays      int  `json:"cookie_days"`
}

// WebRequest is the body of a website's batch, which may be sent as text/plain.
type WebRequest struct {
	WebSender
	ClickID storage.Text      `json:"click_id"`
	Events  []sdkapi.WebEvent `json:"events" openapi:"required"`
}

// WebSender is the site that a batch comes from, and its visitor's answer.
type WebSender struct {
	Key     string `json:"k" cut:"64" openapi:"required"`
	Consent bool   `json:"consent"`
}

func (s *Service) webConfig(call *api.Call) (any, error) {
	if _, err := s.admit(call, call.URL.Query().Get("k")); err != nil {
		return nil, err
	}
	call.Writer.Header().Set("Cache-Control", "private, max-age=3600")
	call.Writer.Header().Set("Vary", "Origin, Sec-GPC")
	return WebConfig{needsConsent(call), cookieDays}, nil
}

func (s *Service) webEvents(call *api.Call) (any, error) {
	sender := fields.Lenient[WebSender](call.Fields)
	account, err := s.admit(call, sender.Key)
	if err != nil {
		return nil, err
	}
	batch, faults, err := sdkapi.ReadWebBatch(call, account)
	if err != nil {
		return nil, err
	}
	if !sender.Consent && needsConsent(call) {
		call.Status = http.StatusAccepted
		return sdkapi.WebReceipt{Faults: faults}, nil
	}
	receipt, err := s.sdk.StoreWebBatch(call.Context(), batch)
	receipt.Faults = faults
	return receipt, err
}

func needsConsent(call *api.Call) bool {
	return call.Header.Get("Sec-Gpc") == "1" || consents.NeededIn(call.Network().Country)
}

func (s *Service) screen(call *api.Call) error {
	if call.Quiet = true; !s.requests.Allow(call.Address(), call.Received.UTC()) {
		return call.OverLimit()
	}
	return nil
}

// admit returns the account of a site key that lists the call's origin.
func (s *Service) admit(call *api.Call, sent string) (account accounts.Account, err error) {
	key, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (accounts.SiteKey, error) {
		key, err := accounts.SiteKeyByText(q, sent)
		if err == nil {
			account, err = accounts.ByID(q, key.AccountID)
		}
		return key, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return account, refusal.New(http.StatusUnauthorized, "invalid_site_key", "Unknown or revoked site key")
	case err != nil:
		return account, err
	case !slices.Contains(key.Origins, call.Header.Get("Origin")):
		return account, refusal.New(http.StatusForbidden, "origin_not_allowed",
			"The site key does not list this request's Origin")
	}
	return account, call.AdmitSite(account, key.ID)
}
