package taps_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// site is a node with the account orchard, whose app is in both stores.
type site struct {
	*nodetest.Node
	owner apitest.Client
	app   string // its id
	// These call the account's own host.
	visitor, phone, laptop apitest.Client
}

func start(t *testing.T, settings ...string) site {
	t.Helper()
	s := site{Node: nodetest.Start(t, append([]string{"ROOT_DOMAIN=links.example"}, settings...)...)}
	account := s.NewAccountWithApp("orchard")
	s.owner, s.app = account.Owner, account.AppID
	s.visitor = s.Visitor().With("Host", "orchard.links.example")
	s.phone, s.laptop = s.visitor.With("User-Agent", apitest.IPhone), s.visitor.With("User-Agent", apitest.Desktop)
	return s
}

func (s site) link(slug string, fields object) {
	fields["slug"] = slug
	s.owner.Post("links", fields).Want(http.StatusCreated)
}

func (s site) shop(slugs ...string) {
	for _, slug := range slugs {
		s.link(slug, object{"fallback_url": "https://shop.example/" + slug})
	}
}

// wantRows compares a query's one column, with its rows joined by spaces.
func (s site) wantRows(t *testing.T, query, want string) {
	t.Helper()
	s.Settle()
	if got := strings.Join(nodetest.Rows[string](s.Node, query), " "); got != want {
		t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

func wantRedirect(t *testing.T, r apitest.Response, location string) {
	t.Helper()
	if got := r.Want(http.StatusFound).Header.Get("Location"); got != location {
		t.Errorf("led to %s, want %s", got, location)
	}
}

func wantPage(t *testing.T, r apitest.Response, status int, parts ...string) {
	t.Helper()
	if r.Want(status); r.Header.Get("Cache-Control") != "no-store" || !strings.HasPrefix(r.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("headers: %v", r.Header)
	}
	for _, part := range parts {
		if !strings.Contains(r.Body, part) {
			t.Errorf("no %s in %s", part, r.Body)
		}
	}
}
