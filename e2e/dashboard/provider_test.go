package dashboard_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"
)

var providerKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// provider is an OpenID Connect provider on loopback. It checks PKCE.
type provider struct {
	url    string
	grants sync.Map // by code
}

type grant struct{ challenge, claims string }

func newProvider(t *testing.T) *provider {
	key, err := providerKey()
	if err != nil {
		t.Fatal(err)
	}
	p, mux := &provider{}, http.NewServeMux()
	discovery := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "key", Algorithm: oidc.RS256}}}
	mux.Handle("/", discovery)
	mux.HandleFunc("GET /auth", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }) // a browser stays where it is
	mux.HandleFunc("POST /token", func(w http.ResponseWriter, r *http.Request) {
		found, _ := p.grants.LoadAndDelete(r.FormValue("code"))
		granted, _ := found.(grant)
		if _, secret, _ := r.BasicAuth(); secret != "secret" || granted.challenge != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":"unused","id_token":%q}`, oidctest.SignIDToken(key, "key", oidc.RS256, granted.claims))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	p.url = server.URL
	discovery.SetIssuer(server.URL)
	return p
}

func (p *provider) settings(more ...string) []string {
	return append(more, "OIDC_ISSUER="+p.url, "OIDC_CLIENT_ID=tapline", "OIDC_CLIENT_SECRET=secret", "OIDC_NAME=Corp", "SIGN_IN_RATE_LIMIT=0")
}

// approve is the person's visit to the provider. It returns the way back.
func (p *provider) approve(leaving page, subject, email string, overrides map[string]any) string {
	address, _ := url.Parse(strings.TrimPrefix(leaving.Want(http.StatusOK).Header.Get("Refresh"), "0; url="))
	asked, code := address.Query(), rand.Text()
	claims := map[string]any{
		"iss": p.url, "aud": "tapline", "sub": subject, "email": email, "email_verified": true,
		"nonce": asked.Get("nonce"), "exp": time.Now().Add(time.Hour).Unix(),
	}
	maps.Copy(claims, overrides)
	encoded, _ := json.Marshal(claims)
	p.grants.Store(code, grant{asked.Get("code_challenge"), string(encoded)})
	return asked.Get("redirect_uri") + "?code=" + code + "&state=" + asked.Get("state")
}

func (c *client) leaveFor(next string) page {
	return c.post("/dashboard/sign-in-with?next="+url.QueryEscape(next), "provider", "oidc")
}

func (p *provider) signIn(c *client, subject, email string) page {
	return c.with("Sec-Fetch-Mode", "navigate").get(p.approve(c.leaveFor(""), subject, email, nil))
}

func TestAProviderSignsInOnlyThoseWhoConnectedIt(t *testing.T) {
	p := newProvider(t)
	n, _, owner := orchard(t, p.settings()...)
	c := newClient(n)
	c.get("/dashboard/sign-in").says(http.StatusOK, "Continue with Corp")
	p.signIn(c, "one", "orchard@example.com").says(http.StatusConflict, "has a login already")
	p.signIn(c, "two", "stranger@example.com").says(http.StatusForbidden, "Signups are closed")
	c.wantSignedIn(false)

	owner.get(p.approve(owner.post("/dashboard/me/connect/oidc"), "one", "other@example.com", nil)).follow().says(http.StatusOK, "Disconnect")
	p.signIn(c, "one", "renamed@example.com").follow().says(http.StatusOK, "orchard@example.com")

	owner.post("/dashboard/me/disconnect/oidc").says(http.StatusConflict, "Set a password first")
	owner.post("/dashboard/me/password", "password", password).Want(http.StatusSeeOther)
	owner.post("/dashboard/me/disconnect/oidc").Want(http.StatusSeeOther)
	p.signIn(c, "one", "renamed@example.com").Want(http.StatusForbidden)
}

func TestAProvidersAnswerIsChecked(t *testing.T) {
	p := newProvider(t)
	n, _, _ := orchard(t, p.settings("OPEN_SIGNUPS=true", "LOG_LEVEL=error")...)
	c := newClient(n)
	back := func(overrides map[string]any) string {
		return p.approve(c.leaveFor(""), "one", "new@example.com", overrides)
	}
	for claim, value := range map[string]any{"nonce": "another", "aud": "another", "iss": "http://127.0.0.1:1", "exp": 1} {
		c.get(back(map[string]any{claim: value})).Want(http.StatusBadGateway)
	}
	c.get(back(map[string]any{"email_verified": false})).WantError(http.StatusForbidden, "email_unverified")
	c.get(back(nil) + "x").Want(http.StatusBadRequest)
	newClient(n).get(back(nil)).Want(http.StatusBadRequest)
	late := back(nil)
	n.Advance(11 * time.Minute)
	c.get(late).Want(http.StatusBadRequest)
	c.wantSignedIn(false)

	c.get(back(nil)).follow().says(http.StatusOK, "You will sign in as new@example.com")
	c.post("/dashboard/sign-up", "username", "meadow").follow().says(http.StatusOK, "Get started")
	p.signIn(newClient(n), "one", "new@example.com").follow().says(http.StatusOK, "meadow")
}

func TestAnInviteeJoinsThroughAProvider(t *testing.T) {
	p := newProvider(t)
	n, _, owner := orchard(t, p.settings()...)
	link, _ := url.Parse(invite(owner, "new@example.com", "member"))
	c := newClient(n)
	c.get(p.approve(c.leaveFor(link.RequestURI()), "two", "other@example.com", nil)).WantError(http.StatusForbidden, "invite_other_email")
	c.get(p.approve(c.leaveFor(link.RequestURI()), "one", "new@example.com", nil)).follow().says(http.StatusOK, "You have joined orchard")
	if got := n.Count(`SELECT count(*) FROM people`); got != 2 {
		t.Errorf("there are %d people", got)
	}
}
