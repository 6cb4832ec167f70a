// Package hosts knows the deployment's host names, and how links are printed.
package hosts

import (
	"net/url"
	"strings"

	"tapline/storage/accounts"
)

// Hosts is fixed for the life of a node.
type Hosts struct {
	Base       url.URL // PUBLIC_BASE_URL, with no path
	Root       string  // ROOT_DOMAIN, in lower case, with its port if it has one
	Subdomains bool    // links are printed as <username>.<root>
	LinkScheme string  // of those subdomains
	Web        string  // the dashboard's address, with no final slash
}

// LinkURL is a link's canonical URL.
func (h *Hosts) LinkURL(account accounts.Account, slug string) string {
	if h.Subdomains {
		return h.LinkScheme + "://" + h.AccountHost(account.Username) + "/" + slug
	}
	return h.Base.String() + "/r/" + account.Username + "/" + slug
}

// AccountHost is the subdomain that serves an account's links.
func (h *Hosts) AccountHost(username string) string { return username + "." + h.Root }

// Username returns the account that a Host header names, or "" if it names none.
func (h *Hosts) Username(host string) string {
	name := Name(host)
	label, root, _ := strings.Cut(name, ".")
	if root != Name(h.Root) || h.isService(name) {
		return ""
	}
	return label
}

// IsOwn reports whether a host is one of the deployment's.
func (h *Hosts) IsOwn(host string) bool {
	name := Name(host)
	return name == Name(h.Root) || h.isService(name) || h.Username(name) != ""
}

func (h *Hosts) isService(name string) bool {
	_, web, _ := strings.Cut(h.Web, "://")
	web, _, _ = strings.Cut(web, "/")
	return name == Name(h.Base.Host) || name == Name(web)
}

// Name is a host as it is compared: in lower case, with no port or final dot.
func Name(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}
