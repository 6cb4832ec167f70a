package api

import (
	"net/http"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/web"
)

var allowedHeaders = strings.ToLower(strings.Join([]string{
	"Authorization", "Content-Type", spelling.Timestamp.DecTog, spelling.Signature.DecTog, spelling.SDK.DecTog,
	"X-Request-Id", spelling.Timestamp.AdTo, spelling.Signature.AdTo, spelling.SDK.AdTo, SDKHeader, idempotencyHeader,
}, ", "))

// allowAnyOrigin is safe because these routes read no cookie.
func allowAnyOrigin(header http.Header) {
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE, OPTIONS")
	header.Set("Access-Control-Allow-Headers", allowedHeaders)
	header.Set("Access-Control-Expose-Headers", "x-request-id")
}

func preflight(w http.ResponseWriter, r *web.Request) error {
	if strings.HasPrefix(r.URL.Path, Prefix) {
		allowAnyOrigin(w.Header())
		w.Header().Set("Access-Control-Max-Age", "86400")
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
