package dashboard_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/nodetest"
)

func TestWhoeverClaimedAnAddressDoesNotBecomeTheOperator(t *testing.T) {
	n, _, owner := orchard(t)
	const email = "ops@example.com"
	invitation := owner.post("/dashboard/orchard/settings/invites", "email", email, "role", "viewer").follow().secret()
	claimant := newClient(n)
	claimant.post(invitation, "password", password).Want(http.StatusSeeOther)
	claimant.wantSignedIn(true)

	enter(t, n, auth.Recipient{Email: email, Operator: true}).get("/dashboard/admin/messages").Want(http.StatusOK)
	claimant.wantSignedIn(false)
	claimant.signIn(email, password).Want(http.StatusBadRequest)
}

func TestALinkIntoAnAccountConfirmsNoAddress(t *testing.T) {
	n, _, _ := orchard(t, "OPEN_SIGNUPS=1")
	newClient(n).post("/dashboard/sign-up", "username", "claimant", "email", "ops@example.com", "password", password).Want(http.StatusSeeOther)
	enter(t, n, auth.Recipient{Username: "claimant"}).wantSignedIn(true)
	if nodetest.Rows[bool](n, `SELECT confirmed FROM people WHERE email = 'ops@example.com'`)[0] {
		t.Error("the address is confirmed")
	}
}

func TestASessionThatEndedMidRequestSetsNoPassword(t *testing.T) {
	n, account, _ := orchard(t)
	browser, person := teammate(t, n, account.ID, "member@example.com", accounts.Member)
	session := auth.SessionRef{PersonID: person.ID, ID: nodetest.Rows[string](n, `SELECT id FROM login_sessions WHERE person_id = ?`, person.ID)[0]}
	browser.post("/dashboard/sign-out").Want(http.StatusSeeOther)
	if err := n.Auth.SetPassword(t.Context(), session, password); err == nil {
		t.Error("the password was set")
	}
}

func TestADeletedLoginLeavesNoInvitation(t *testing.T) {
	n, account, _ := orchard(t)
	leaver, _ := teammate(t, n, account.ID, "leaver@example.com", accounts.Owner)
	invitation := leaver.post("/dashboard/orchard/settings/invites", "email", "again@example.com", "role", "owner").follow().secret()
	leaver.post("/dashboard/me/delete").Want(http.StatusSeeOther)
	newClient(n).get(invitation).Want(http.StatusNotFound)
}

func TestALimitedClientDoesNotUseUpAnAddressesResets(t *testing.T) {
	n, _, _ := orchard(t, "RESET_RATE_LIMIT=1", "MAIL_RATE_LIMIT=1", "EMAIL_FROM=tapline@example.com", "RESEND_API_KEY=key", "RESEND_URL="+listener(t))
	n.SetClock(n.Clock().Truncate(time.Minute))
	ask := func(from, email string) page {
		return newClient(n).with("X-Forwarded-For", from).post("/dashboard/forgot-password", "email", email)
	}
	ask("198.51.100.7", "one@example.com").Want(http.StatusSeeOther)
	ask("198.51.100.7", "two@example.com").Want(http.StatusTooManyRequests)
	ask("203.0.113.5", "two@example.com").Want(http.StatusSeeOther)
}

// listener returns the URL of a server that finds nothing.
func listener(t *testing.T) string {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	return server.URL
}
