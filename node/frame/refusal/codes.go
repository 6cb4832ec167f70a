package refusal

import "net/http"

// Kind is one of the API's error codes.
type Kind struct {
	Status  int
	Code    string
	Meaning string
}

// Kinds are all that a route under /api/v1 can answer. The dashboard has more of its own.
var Kinds = []Kind{
	{http.StatusBadRequest, invalidCode, "The message names the field at fault"},
	{http.StatusBadRequest, "sdk_too_old", "The SDK is below min_version"},
	{http.StatusUnauthorized, "missing_api_key", "There is no Authorization: Bearer header"},
	{http.StatusUnauthorized, "invalid_api_key", "The key is unknown"},
	{http.StatusUnauthorized, "revoked_api_key", "The key was revoked or replaced"},
	{http.StatusUnauthorized, "invalid_signature", "A signature was sent, and is wrong"},
	{http.StatusUnauthorized, "invalid_site_key", "The site key is unknown or revoked"},
	{http.StatusUnauthorized, "invalid_token", "Pub/Sub's token, RevenueCat's header or Google Ads' password is wrong"},
	{http.StatusForbidden, "insufficient_scope", "The key lacks required_scope"},
	{http.StatusForbidden, "account_key_required", "This needs the account key or, if the message says so, a server key"},
	{http.StatusForbidden, "origin_not_allowed", "The site key does not list the request's Origin"},
	{http.StatusForbidden, "invalid_download_link", "An export's link is wrong or has expired"},
	{http.StatusForbidden, "forbidden", "A store's or a billing service's set-up is not finished"},
	{http.StatusNotFound, "not_found", "There is no such thing in this account"},
	{http.StatusNotFound, "install_not_found", "The install is unknown, and the app should report it again"},
	{http.StatusRequestTimeout, "request_timeout", "The body did not arrive in time"},
	{http.StatusConflict, conflictCode, "A name is taken, or a limit is reached"},
	{http.StatusConflict, "hostname_taken", "The domain is in use"},
	{http.StatusConflict, "not_configured", "The operator has not turned custom domains on"},
	{http.StatusGone, "link_paused", "The link is paused"},
	{http.StatusGone, "link_expired", "The link has expired; see expired_url"},
	{http.StatusGone, "link_deleted", "The customer's referral link was deleted"},
	{http.StatusRequestEntityTooLarge, "payload_too_large", "The body or the batch is too large"},
	{http.StatusUnprocessableEntity, "export_too_large", "The export has over max_rows rows"},
	{http.StatusUnprocessableEntity, "bundle_mismatch", "A store's notification is about another app"},
	{http.StatusTooManyRequests, "rate_limited", "Wait for Retry-After seconds"},
	{http.StatusInternalServerError, "internal_error", "The fault is Tapline's"},
	{http.StatusServiceUnavailable, "unavailable", "Wait for Retry-After seconds. A write may have happened"},
}

// Codes returns the code of each of Kinds.
func Codes() (codes []string) {
	for _, kind := range Kinds {
		codes = append(codes, kind.Code)
	}
	return codes
}
