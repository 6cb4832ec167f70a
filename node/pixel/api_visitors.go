package pixel

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"time"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/visitor"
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
	consents.Answers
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
	refuses := sender.Refusals() != consents.Answers{}
	if err := s.passOnAnswers(call, account.ID, sender); err != nil && refuses { // the next batch says a yes again
		return nil, err
	} else if refuses && string(call.Fields["events"]) == "[]" {
		return sdkapi.WebReceipt{Faults: sdkapi.Faults{Rejected: []refusal.Item{}}}, nil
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

// A batch is kept even with no primary, so it must not wait long for one.
const answerPatience = time.Second

// passOnAnswers states what the visitor has said under their tap. A yes never lifts a no, which the site's server may have stated.
func (s *Service) passOnAnswers(call *api.Call, accountID int64, sender WebSender) error {
	who, said := consents.Person{ClickID: fields.Lenient[consents.Person](call.Fields).ClickID}, sender.Refusals()
	if sender.Consent { // to being measured; ad networks need a yes of their own
		said = consents.Answers{Ads: sender.Ads, Analytics: cmp.Or(sender.Analytics, new(true))}
	}
	if said == (consents.Answers{}) || !visitor.LooksLikeClickID(string(who.ClickID)) {
		return nil
	}
	stated, err := consents.Of(s.replica.DB.Reader(call.Context()), accountID, who)
	joined := consents.Joined(append(stated, consents.Consent{Answers: said}))
	if err != nil || reflect.DeepEqual(joined, consents.Joined(stated)) {
		return err
	}
	ctx, cancel := context.WithTimeout(call.Context(), answerPatience)
	defer cancel()
	return s.sdk.AddAnswers(ctx, accountID, who, said)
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
