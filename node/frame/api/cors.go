package api

import (
	"net/http"
	"strings"

	"tapline/node/frame/web"
)

// allowAnyOrigin is safe because these routes read no cookie.
func allowAnyOrigin(header http.Header) {
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE, OPTIONS")
	header.Set("Access-Control-Allow-Headers",
		"authorization, content-type, x-dectog-timestamp, x-dectog-signature, x-dectog-sdk, x-request-id")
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
