package settings

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/frame/hosts"
)

var hostAndPort = regexp.MustCompile(`^[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?$`)

// Hosts is the names that the deployment goes by.
type Hosts struct {
	PublicBaseURL       string `env:"PUBLIC_BASE_URL" help:"Where the world reaches Tapline. Default: http://localhost, on the port of HTTP_ADDR."`
	RootDomain          string `env:"ROOT_DOMAIN" help:"Links are served on <username>.<this domain>."`
	LinkURLMode         string `env:"LINK_URL_MODE" help:"How links are printed: subdomain or path. Default: subdomain once ROOT_DOMAIN is set."`
	WebURL              string `env:"WEB_URL" help:"The dashboard's address. Default: PUBLIC_BASE_URL."`
	UnknownHostRedirect string `env:"UNKNOWN_HOST_REDIRECT" help:"Where a link of an unknown account leads. Default: a 404."`
}

func (h *Hosts) complete(*Settings) error {
	h.PublicBaseURL, h.WebURL = strings.TrimRight(h.PublicBaseURL, "/"), strings.TrimRight(h.WebURL, "/")
	h.RootDomain = strings.ToLower(h.RootDomain)
	return errors.Join(
		checkOrigin("PUBLIC_BASE_URL", h.PublicBaseURL),
		checkURL("WEB_URL", h.WebURL),
		checkURL("UNKNOWN_HOST_REDIRECT", h.UnknownHostRedirect),
		demand(h.RootDomain == "" || hostAndPort.MatchString(h.RootDomain),
			"ROOT_DOMAIN must be a bare domain, such as links.example.com"),
		demand(h.LinkURLMode == "" || h.LinkURLMode == "path" || h.LinkURLMode == "subdomain",
			"LINK_URL_MODE must be subdomain or path"),
	)
}

// Resolve returns the names of a node that listens on port.
func (h *Hosts) Resolve(port string) *hosts.Hosts {
	base, _ := url.Parse(cmp.Or(h.PublicBaseURL, "http://localhost:"+port)) // complete has checked it
	resolved := &hosts.Hosts{Base: *base, Root: cmp.Or(h.RootDomain, "localhost:"+port), LinkScheme: "https"}
	resolved.Subdomains = h.LinkURLMode != "path" && hosts.Name(resolved.Root) != "localhost"
	resolved.Web = cmp.Or(h.WebURL, base.String())
	if h.PublicBaseURL != "" || !resolved.Subdomains {
		resolved.LinkScheme = base.Scheme
	}
	return resolved
}

// checkURL passes an empty URL.
func checkURL(name, text string) error {
	return demand(text == "" || routing.WebHost(text) != "", "%s must be an http or https URL", name)
}

func checkOrigin(name, text string) error {
	parsed, err := url.Parse(text)
	return demand(text == "" || err == nil && routing.WebHost(text) != "" && text == parsed.Scheme+"://"+parsed.Host,
		"%s must be an http or https URL with no path, such as https://links.example.com", name)
}
