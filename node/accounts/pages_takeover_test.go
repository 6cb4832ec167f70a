package accounts_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/fakefiles"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

func TestWhoeverClaimedAnAddressDoesNotBecomeTheOperator(t *testing.T) {
	testenv.Slow(t, "hashes many passwords")
	n, _, owner := pagetest.Orchard(t)
	const email = "ops@example.com"
	invitation := owner.Post("/dashboard/orchard/settings/invites", "email", email, "role", "viewer").Follow().Secret()
	claimant := pagetest.NewClient(n)
	claimant.Post(invitation, "password", pagetest.Password).Want(http.StatusSeeOther)
	claimant.WantSignedIn(true)

	pagetest.Enter(t, n, auth.Recipient{Email: email, Operator: true}).Get("/dashboard/admin/messages").Want(http.StatusOK)
	claimant.WantSignedIn(false)
	claimant.SignIn(email, pagetest.Password).Want(http.StatusBadRequest)
}

func TestALinkIntoAnAccountConfirmsNoAddress(t *testing.T) {
	n, _, _ := pagetest.Orchard(t, "OPEN_SIGNUPS=1")
	pagetest.NewClient(n).Post("/dashboard/sign-up", "username", "claimant", "email", "ops@example.com", "password",
		pagetest.Password).Want(http.StatusSeeOther)
	pagetest.Enter(t, n, auth.Recipient{Username: "claimant"}).WantSignedIn(true)
	if nodetest.Rows[bool](n, `SELECT confirmed FROM people WHERE email = 'ops@example.com'`)[0] {
		t.Error("the address is confirmed")
	}
}

func TestASessionThatEndedMidRequestSetsNoPassword(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	browser, person := pagetest.Teammate(t, n, account.ID, "member@example.com", accounts.Member)
	session := auth.SessionRef{PersonID: person.ID,
		ID: nodetest.Rows[string](n, `SELECT id FROM login_sessions WHERE person_id = ?`, person.ID)[0]}
	browser.Post("/dashboard/sign-out").Want(http.StatusSeeOther)
	if err := n.Auth.SetPassword(t.Context(), session, pagetest.Password); err == nil {
		t.Error("the password was set")
	}
}

func TestADeletedLoginLeavesNoInvitation(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	leaver, _ := pagetest.Teammate(t, n, account.ID, "leaver@example.com", accounts.Owner)
	invitation := leaver.Post("/dashboard/orchard/settings/invites", "email", "again@example.com", "role", "owner").Follow().Secret()
	leaver.Post("/dashboard/me/delete").Want(http.StatusSeeOther)
	pagetest.NewClient(n).Get(invitation).Want(http.StatusNotFound)
}

func TestALimitedClientDoesNotUseUpAnAddressesResets(t *testing.T) {
	n, _, _ := pagetest.Orchard(t, "RESET_RATE_LIMIT=1", "MAIL_RATE_LIMIT=1", "EMAIL_FROM=tapline@example.com",
		"RESEND_API_KEY=key", "RESEND_URL="+fakefiles.Start(t).URL)
	n.SetClock(n.Clock().Truncate(time.Minute))
	ask := func(from, email string) pagetest.Page {
		return pagetest.NewClient(n).With("X-Forwarded-For", from).Post("/dashboard/forgot-password", "email", email)
	}
	ask("198.51.100.7", "one@example.com").Want(http.StatusSeeOther)
	ask("198.51.100.7", "two@example.com").Want(http.StatusTooManyRequests)
	ask("203.0.113.5", "two@example.com").Want(http.StatusSeeOther)
}
