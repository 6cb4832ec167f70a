package hosts

import (
	"net/url"
	"slices"

	"tapline/storage/accounts"
)

// Custom is the accounts' own domains at one moment. Nothing changes it once it is shared.
type Custom struct {
	Owners    map[string]string  // a host that serves links, to its account's username
	Serving   map[int64][]string // an account's hosts, the canonical one first
	Canonical map[int64]string
	Waiting   map[string]bool // hosts that their DNS records could make active
}

var noCustom Custom

// Custom returns the custom domains that this replica knows.
func (h *Hosts) Custom() *Custom {
	if h.directory == nil {
		return &noCustom
	}
	return h.directory.current()
}

// LinkHosts returns the hosts of an account's links: its canonical domain, its other
// domains, and then its subdomain or, if it has none, the host that accounts share.
func (h *Hosts) LinkHosts(account accounts.Account) []string {
	printed, _ := url.Parse(h.SharedURL(account, "")) // made of checked parts
	return slices.Concat(h.Custom().Serving[account.ID], []string{printed.Host})
}

// AppOrigins returns where an account's links begin, on each host whose
// association files list its apps. The shared host's list no tenant's.
func (h *Hosts) AppOrigins(account accounts.Account) (origins []url.URL) {
	for _, domain := range h.Custom().Serving[account.ID] {
		origins = append(origins, url.URL{Scheme: "https", Host: domain, Path: "/"})
	}
	if h.Subdomains || !account.Tenant {
		printed, _ := url.Parse(h.SharedURL(account, "")) // made of checked parts
		origins = append(origins, *printed)
	}
	return origins
}

// Owner returns the username whose links a host serves, or "". It is the one
// place where a host becomes an account.
func (h *Hosts) Owner(host string) (username string, custom bool) {
	if username = h.Username(host); username != "" {
		return username, false
	}
	username = h.Custom().Owners[Name(host)]
	return username, username != ""
}
