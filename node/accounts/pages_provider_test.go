package accounts_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"tapline/testenv/fakeoidc"
	"tapline/testenv/pagetest"
)

func leaveFor(c *pagetest.Client, next string) pagetest.Page {
	return c.Post("/dashboard/sign-in-with?next="+url.QueryEscape(next), "provider", "oidc")
}

func signIn(p *fakeoidc.Provider, c *pagetest.Client, subject, email string) pagetest.Page {
	return c.With("Sec-Fetch-Mode", "navigate").Get(p.Approve(leaveFor(c, ""), subject, email, nil))
}

func TestAProviderSignsInOnlyThoseWhoConnectedIt(t *testing.T) {
	p := fakeoidc.New(t)
	n, _, owner := pagetest.Orchard(t, p.Settings()...)
	c := pagetest.NewClient(n)
	c.Get("/dashboard/sign-in").Says(http.StatusOK, "Continue with Corp")
	signIn(p, c, "one", "orchard@example.com").Says(http.StatusConflict, "has a login already")
	signIn(p, c, "two", "stranger@example.com").Says(http.StatusForbidden, "Signups are closed")
	c.WantSignedIn(false)

	owner.Get(p.Approve(owner.Post("/dashboard/me/connect/oidc"), "one", "other@example.com", nil)).Follow().
		Says(http.StatusOK, "Disconnect")
	signIn(p, c, "one", "renamed@example.com").Follow().Says(http.StatusOK, "orchard@example.com")

	owner.Post("/dashboard/me/disconnect/oidc").Says(http.StatusConflict, "Set a password first")
	owner.Post("/dashboard/me/password", "password", pagetest.Password).Want(http.StatusSeeOther)
	owner.Post("/dashboard/me/disconnect/oidc").Want(http.StatusSeeOther)
	signIn(p, c, "one", "renamed@example.com").Want(http.StatusForbidden)
}

func TestAProvidersAnswerIsChecked(t *testing.T) {
	p := fakeoidc.New(t)
	n, _, _ := pagetest.Orchard(t, p.Settings("OPEN_SIGNUPS=true", "LOG_LEVEL=error")...)
	c := pagetest.NewClient(n)
	back := func(overrides map[string]any) string {
		return p.Approve(leaveFor(c, ""), "one", "new@example.com", overrides)
	}
	for claim, value := range map[string]any{"nonce": "another", "aud": "another", "iss": "http://127.0.0.1:1", "exp": 1} {
		c.Get(back(map[string]any{claim: value})).Want(http.StatusBadGateway)
	}
	c.Get(back(map[string]any{"email_verified": false})).WantError(http.StatusForbidden, "email_unverified")
	c.Get(back(nil) + "x").Want(http.StatusBadRequest)
	pagetest.NewClient(n).Get(back(nil)).Want(http.StatusBadRequest)
	late := back(nil)
	n.Advance(11 * time.Minute)
	c.Get(late).Want(http.StatusBadRequest)
	c.WantSignedIn(false)

	c.Get(back(nil)).Follow().Says(http.StatusOK, "You will sign in as new@example.com")
	c.Post("/dashboard/sign-up", "username", "meadow").Follow().Says(http.StatusOK, "Get started")
	signIn(p, pagetest.NewClient(n), "one", "new@example.com").Follow().Says(http.StatusOK, "meadow")
}

func TestAnInviteeJoinsThroughAProvider(t *testing.T) {
	p := fakeoidc.New(t)
	n, _, owner := pagetest.Orchard(t, p.Settings()...)
	link, _ := url.Parse(pagetest.Invite(owner, "new@example.com", "member"))
	c := pagetest.NewClient(n)
	c.Get(p.Approve(leaveFor(c, link.RequestURI()), "two", "other@example.com", nil)).WantError(http.StatusForbidden, "invite_other_email")
	c.Get(p.Approve(leaveFor(c, link.RequestURI()), "one", "new@example.com", nil)).Follow().Says(http.StatusOK, "You have joined orchard")
	if got := n.Count(`SELECT count(*) FROM people`); got != 2 {
		t.Errorf("there are %d people", got)
	}
}
