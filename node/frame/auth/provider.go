package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"tapline/jobs/fetch"
	"tapline/node/settings"
	"tapline/storage/accounts"
)

var providerLimits = fetch.Limits{Timeout: 10 * time.Second, MaxBytes: 1 << 20}

// Provider is an OpenID Connect provider, used by the code flow with PKCE.
type Provider struct {
	Key    string // google or oidc, in the callback's path
	Name   string
	Issuer string

	client     oauth2.Config // without its endpoints
	discovered atomic.Pointer[oidc.Provider]
}

// Providers returns those that the settings name. Google is left out when offline.
func Providers(s settings.Dashboard, webURL string, offline bool) (all []*Provider) {
	add := func(key, name, issuer, id, secret string) {
		if id != "" {
			all = append(all, &Provider{Key: key, Name: name, Issuer: issuer, client: oauth2.Config{
				ClientID: id, ClientSecret: secret, Scopes: []string{oidc.ScopeOpenID, "email"},
				RedirectURL: webURL + "/api/auth/" + key + "/callback",
			}})
		}
	}
	if !offline {
		add("google", "Google", "https://accounts.google.com", s.GoogleClientID, s.GoogleClientSecret)
	}
	add("oidc", s.OIDCName, s.OIDCIssuer, s.OIDCClientID, s.OIDCClientSecret)
	return all
}

// Attempt is what a browser keeps while it is at the provider.
type Attempt struct{ State, Nonce, Verifier string }

// Claims are what a provider says of a person.
type Claims struct {
	accounts.Identity
	Email string // "" unless the provider has verified it
}

// Start returns the provider's sign-in page.
func (p *Provider) Start(ctx context.Context) (url string, attempt Attempt, err error) {
	client, _, err := p.discover(withClient(ctx))
	attempt = Attempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier()}
	return client.AuthCodeURL(attempt.State, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)), attempt, err
}

// Finish trades the code that the browser brought back.
func (p *Provider) Finish(ctx context.Context, attempt Attempt, code string) (Claims, error) {
	ctx = withClient(ctx)
	client, provider, err := p.discover(ctx)
	if err != nil {
		return Claims{}, err
	}
	tokens, err := client.Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok { // its body may quote the code
		return Claims{}, fmt.Errorf("the token endpoint answered %d %s", refused.Response.StatusCode, refused.ErrorCode)
	} else if err != nil {
		return Claims{}, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: client.ClientID}).Verify(ctx, raw)
	if err != nil {
		return Claims{}, err
	} else if token.Nonce != attempt.Nonce || token.Subject == "" {
		return Claims{}, errors.New("the ID token has another nonce, or no subject")
	}
	var said struct {
		Email    string `json:"email"`
		Verified any    `json:"email_verified"` // some providers send a string
	}
	claims := Claims{Identity: accounts.Identity{Issuer: p.Issuer, Subject: token.Subject}}
	if err = token.Claims(&said); said.Verified == true || said.Verified == "true" {
		claims.Email = FoldEmail(said.Email)
	}
	return claims, err
}

// discover asks at first use, so that a provider that is down cannot stop a node from starting.
func (p *Provider) discover(ctx context.Context) (client oauth2.Config, provider *oidc.Provider, err error) {
	if provider = p.discovered.Load(); provider == nil {
		if provider, err = oidc.NewProvider(ctx, p.Issuer); err != nil {
			return client, nil, err
		}
		p.discovered.Store(provider)
	}
	client = p.client
	client.Endpoint = provider.Endpoint()
	return client, provider, nil
}

func withClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, providerLimits.Client())
}
