package taps

import (
	"cmp"
	"net/http"
	"strings"

	"tapline/node/decisions/associations"
	"tapline/node/frame/core"
	"tapline/node/frame/hosts"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// Apple and Google remember a 404 for days, so only the primary's word gives one.
func (s *Surface) associations(format associations.Format) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		r.ReadIn(storage.Apps, storage.Strangers)
		if err := s.replica.Ready(); err != nil {
			return err
		}
		owner, custom := s.hostAccount(r)
		username := owner
		if !custom {
			username = cmp.Or(strings.ToLower(r.URL.Query().Get("u")), username)
		}
		if username == "" && !s.printsPaths(r.Host) {
			return refusal.Invalid("Subdomain not found in host")
		}
		file, err := core.Confirmed(r.Context(), s.replica, func(q storage.Querier) (any, error) {
			if username != owner {
				if err := checkBorrowedHost(q, username); err != nil {
					return nil, err
				}
			}
			served, err := links.AppsOnHostOf(q, username)
			if file := format.Build(served); err != nil || file != nil {
				return file, err
			}
			return nil, storage.ErrNotFound
		})
		if err != nil {
			return refusal.IfMissing(err, "Configuration not found")
		}
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cache-Control", "public, max-age=300")
		header.Set("X-Hostname", r.Host)
		if username != "" {
			header.Set("X-Subdomain", username)
		}
		return web.WriteJSON(w, http.StatusOK, file)
	}
}

// printsPaths reports whether a host could be the one in /r/<username>/<slug> links.
func (s *Surface) printsPaths(host string) bool {
	name := hosts.Name(host)
	return !s.hosts.Subdomains && (name == hosts.Name(s.hosts.Base.Host) || name != hosts.Name(s.hosts.Root))
}

// checkBorrowedHost keeps ?u= from putting a tenant's apps on a host that is not the tenant's.
func checkBorrowedHost(q storage.Querier, username string) error {
	account, err := accounts.ByUsername(q, username)
	if err == nil && account.Tenant {
		return storage.ErrNotFound
	}
	return err
}
