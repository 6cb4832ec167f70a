package domains

import (
	"net/http"

	"tapline/node/frame/core"
	"tapline/node/frame/hosts"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/accounts"
)

// AskPath is where a proxy asks whether to get a host name's certificate.
const AskPath = "/_/tls-ask"

// answerProxy answers 200 for a host that Tapline serves, as Caddy's on-demand TLS expects.
func (s *Service) answerProxy(w http.ResponseWriter, r *web.Request) error {
	h, name := s.hosts, hosts.Name(r.URL.Query().Get("domain"))
	if h.Custom().Waiting[name] {
		s.Prompt(name) // somebody is trying to reach it
	}
	if _, err := core.Confirmed(r.Context(), s.replica, func(q storage.Querier) (none accounts.Account, err error) {
		if username := h.Username(name); username != "" {
			return accounts.ByUsername(q, username)
		} else if !h.IsOwn(name) {
			err = storage.ErrNotFound
		}
		return none, err
	}); err != nil {
		return refusal.IfMissing(err, "This Tapline does not serve that host")
	}
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusOK)
	return nil
}
