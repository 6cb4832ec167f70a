package dashboard_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/testenv/nodetest"
)

// mailbox stands in for Resend.
type mailbox struct {
	t        *testing.T
	settings []string
	mails    chan struct{ To, Text string }
}

func newMailbox(t *testing.T) mailbox {
	box := mailbox{t: t, mails: make(chan struct{ To, Text string }, 16)}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var mail struct{ To, Text string }
		_ = json.NewDecoder(r.Body).Decode(&mail)
		box.mails <- mail
	}))
	t.Cleanup(server.Close)
	box.settings = []string{"RESEND_API_KEY=re_test", "RESEND_URL=" + server.URL, "EMAIL_FROM=tapline@example.com"}
	return box
}

// link returns the one in the next mail, which must be to an address.
func (m mailbox) link(to string) string {
	m.t.Helper()
	select {
	case mail := <-m.mails:
		if mail.To != to {
			m.t.Fatalf("a mail went to %s, and not to %s", mail.To, to)
		}
		return regexp.MustCompile(`http\S+`).FindString(mail.Text)
	case <-time.After(30 * time.Second):
		m.t.Fatal("no mail came")
		return ""
	}
}

func TestTheSetupLinkWorksOnce(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "OPEN_SIGNUPS=true", "SIGN_IN_RATE_LIMIT=0")
	link, owner := n.Accounts.SetupLink(t.Context()), newClient(n)
	form := []string{"username", "Orchard", "email", "Owner@example.com", "password", password}
	owner.get("/dashboard").follow().says(http.StatusOK, "not set up yet")
	owner.post("/dashboard/setup?token=guess", form...).Want(http.StatusForbidden)
	owner.post("/dashboard/sign-up", form...).Want(http.StatusForbidden)
	owner.post(link, "username", "api", "email", "owner@example.com", "password", password).marks("username").says(http.StatusBadRequest, `value="owner@example.com"`)
	owner.post(link, "username", "orchard", "email", "owner@example.com", "password", "Short123").marks("password")

	key := owner.post(link, form...).follow().says(http.StatusOK, "Get started").secret()
	n.Visitor().WithKey(key).Get("links").Want(http.StatusOK)
	owner.get("/dashboard/orchard/start").omits(key)
	owner.get("/dashboard/admin/messages").Want(http.StatusOK)

	owner.post("/dashboard/orchard/settings/delete", "username", "orchard").Want(http.StatusSeeOther)
	newClient(n).post(link, "username", "second", "email", "second@example.com", "password", password).says(http.StatusConflict, "set up already")
	if again := n.Accounts.SetupLink(t.Context()); again != "" {
		t.Errorf("there is still a setup link: %s", again)
	}
}

func TestSetupIsLimitedAndCanBeScripted(t *testing.T) {
	t.Parallel()
	const token = "a token that the operator chose"
	n := nodetest.Start(t, "BOOTSTRAP_TOKEN="+token, "SIGN_IN_RATE_LIMIT=2")
	n.SetClock(n.Clock().Truncate(time.Minute).Add(time.Minute))
	body := `{"username":"orchard","email":"owner@example.com","password":"` + password + `"}`
	guesser := newClient(n).with("X-Forwarded-For", "203.0.113.9")
	guesser.get("/dashboard/setup?token=guess").Want(http.StatusForbidden)
	guesser.do(http.MethodPost, "/api/admin/bootstrap", body).Want(http.StatusForbidden)
	guesser.get("/dashboard/setup?token=guess").Want(http.StatusTooManyRequests)

	script := n.Visitor().With("X-Bootstrap-Token", token)
	key := script.Post("/api/admin/bootstrap", body).Want(http.StatusCreated).Has("username", "orchard").Field("api_key")
	n.Visitor().WithKey(key).Get("apps").Want(http.StatusOK)
	script.Post("/api/admin/bootstrap", body).Want(http.StatusConflict)
}

func TestSignupsAreClosedByDefault(t *testing.T) {
	n, _, _ := orchard(t)
	newClient(n).get("/dashboard/sign-in").omits("sign-up")
	newClient(n).post("/dashboard/sign-up", "username", "grove", "email", "grove@example.com", "password", password).says(http.StatusForbidden, "Signups are closed")
}

func TestASignupIsATenantAndNoOperator(t *testing.T) {
	n, _, _ := orchard(t, "OPEN_SIGNUPS=true")
	c := newClient(n)
	c.post("/dashboard/sign-up", "username", "orchard", "email", "grove@example.com", "password", password).marks("username")
	c.post("/dashboard/sign-up", "username", "grove", "email", "orchard@example.com", "password", password).marks("email")
	c.post("/dashboard/sign-up", "username", "meadow", "email", "grove@example.com", "password", password).follow().says(http.StatusOK, "Get started")
	c.get("/dashboard/admin/messages").Want(http.StatusForbidden)
	if got := n.Count(`SELECT count(*) FROM users WHERE tenant AND username = 'meadow'`); got != 1 {
		t.Error("the account is no tenant")
	}

	n.NewAccount("grove") // with the address that the signup claimed
	if _, err := n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "grove"}); err == nil {
		t.Error("an address that nobody confirmed was given an account")
	}
}

func TestAResetLinkSetsAPasswordOnceAndEndsEverySession(t *testing.T) {
	box := newMailbox(t)
	n, _, owner := orchard(t, box.settings...)
	n.SetClock(n.Clock().Truncate(time.Minute).Add(time.Minute))
	c := newClient(n)
	ask := func(email string) page { return c.post("/dashboard/forgot-password", "email", email) }
	if unknown, known := ask("nobody@example.com").follow(), ask("orchard@example.com").follow(); unknown.Body != known.Body {
		t.Error("the answer tells who has a login")
	}
	cancelled := box.link("orchard@example.com")
	ask("orchard@example.com")
	link := box.link("orchard@example.com")
	c.get(cancelled).Want(http.StatusGone)
	parsed, _ := url.Parse(link)
	c.get("/dashboard/enter?" + parsed.RawQuery).Want(http.StatusGone)

	c.post(link, "password", "weak").marks("password")
	c.post(link, "password", password).follow().says(http.StatusOK, "Your password is set")
	c.wantSignedIn(false)
	owner.wantSignedIn(false)
	c.post(link, "password", password).Want(http.StatusGone)
	c.signIn("orchard@example.com", password).Want(http.StatusSeeOther)

	ask("orchard@example.com")
	late := box.link("orchard@example.com")
	ask("orchard@example.com").Want(http.StatusTooManyRequests)
	ask("a-sixth@example.com").Want(http.StatusTooManyRequests)
	n.Advance(time.Hour)
	c.get(late).Want(http.StatusGone)
}

func TestContactMessagesReachTheOperatorAsText(t *testing.T) {
	n, _, operator := orchard(t, "CONTACT_RATE_LIMIT=3")
	n.SetClock(n.Clock().Truncate(time.Hour).Add(time.Hour))
	c := newClient(n)
	c.post("/dashboard/contact", "name", "Sender", "email", "no address", "message", "kept").marks("email").says(http.StatusBadRequest, "kept")
	c.post("/dashboard/contact", "name", "Sender", "email", "s@example.com", "message", "<b>bold</b>").Want(http.StatusSeeOther)
	n.Advance(10 * time.Minute)
	c.do(http.MethodPost, "/api/contact", `{"name":"Site","email":"s@example.com","message":"by the API"}`).Want(http.StatusCreated)
	c.do(http.MethodPost, "/api/contact", `{}`).WantError(http.StatusTooManyRequests, "rate_limited")

	inbox := operator.get("/dashboard/admin/messages").says(http.StatusOK, "<b>bold</b>", "by the API").omits("<b>bold")
	operator.post(inbox.find(`action="([^"]+/delete)"`)).follow().says(http.StatusOK, "bold").omits("by the API")
}
