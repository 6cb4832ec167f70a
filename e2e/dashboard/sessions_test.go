package dashboard_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/node/frame/auth"
)

const sessionCookie = "tapline_session"

func (c *client) token() string { return c.cookies[sessionCookie].Value }

func TestTheTokenRotatesAndTheOldOneLastsFifteenSeconds(t *testing.T) {
	n, _, owner := orchard(t)
	old := owner.fork()
	n.Advance(30 * time.Second)
	if owner.wantSignedIn(true); owner.token() != old.token() {
		t.Fatal("the token rotated within a minute")
	}
	n.Advance(31 * time.Second)
	if owner.wantSignedIn(true); owner.token() == old.token() {
		t.Fatal("the token did not rotate")
	}

	n.Advance(10 * time.Second)
	tab := old.fork()
	if tab.wantSignedIn(true); tab.token() != owner.token() {
		t.Error("a request with the old token was not given the new one")
	}
	n.Advance(6 * time.Second)
	owner.wantSignedIn(true)
	old.wantSignedIn(false)
	owner.wantSignedIn(false)
}

func TestATokenFromManyRotationsAgoEndsTheSession(t *testing.T) {
	n, _, owner := orchard(t)
	old := owner.fork()
	for range 3 {
		n.Advance(2 * time.Minute)
		owner.wantSignedIn(true)
	}
	old.wantSignedIn(false)
	owner.wantSignedIn(false)
}

func TestRequestsThatRaceAgreeOnTheNextToken(t *testing.T) {
	n, _, owner := orchard(t)
	n.Advance(time.Hour)
	tabs := make([]*client, 8)
	var racing sync.WaitGroup
	for i := range tabs {
		tabs[i] = owner.fork()
		racing.Go(func() { tabs[i].get("/dashboard/me") })
	}
	racing.Wait()
	n.Advance(30 * time.Second)
	for _, tab := range tabs {
		tab.wantSignedIn(true)
	}
	if got := n.Count(`SELECT generation FROM login_sessions`); got != 1 {
		t.Errorf("the token rotated %d times", got)
	}
}

func TestAnAlteredTokenIsRefusedAndEndsNothing(t *testing.T) {
	n, _, owner := orchard(t)
	n.Advance(time.Hour)
	owner.wantSignedIn(true)
	for _, token := range []string{strings.Replace(owner.token(), ".1.", ".0.", 1), strings.Replace(owner.token(), ".1.", ".2.", 1), "nonsense"} {
		other := newClient(n)
		other.cookies[sessionCookie] = &http.Cookie{Name: sessionCookie, Value: token}
		other.wantSignedIn(false)
	}
	owner.wantSignedIn(true)
}

func TestASessionLastsADayOrAWeekIfRemembered(t *testing.T) {
	n, _, owner := orchard(t)
	owner.post("/dashboard/me/password", "password", password).Want(http.StatusSeeOther)
	remembered := newClient(n)
	remembered.signIn(" Orchard@Example.com", password, "remember", "true").Want(http.StatusSeeOther)
	if plain, kept := owner.cookies[sessionCookie], remembered.cookies[sessionCookie]; plain.MaxAge != 0 || kept.MaxAge < 7*86400-60 || !kept.HttpOnly || kept.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookies are %v and %v", plain, kept)
	}
	n.Advance(23 * time.Hour)
	owner.wantSignedIn(true)
	n.Advance(time.Hour)
	owner.wantSignedIn(false)
	n.Advance(6*24*time.Hour - time.Hour)
	remembered.wantSignedIn(true)
	n.Advance(time.Hour)
	remembered.wantSignedIn(false)
}

func TestTheCookieIsLockedToItsHostOverHTTPS(t *testing.T) {
	_, _, owner := orchard(t, "PUBLIC_BASE_URL=https://links.example")
	if cookie := owner.cookies["__Host-"+sessionCookie]; cookie == nil || !cookie.Secure {
		t.Errorf("the cookies are %v", owner.cookies)
	}
	owner.with("Host", "links.example").wantSignedIn(true)
	owner.with("Host", "go.orchard.example").get("/dashboard/me").Want(http.StatusNotFound)
}

func TestSigningOutEndsTheStoredSession(t *testing.T) {
	n, _, owner := orchard(t)
	copied, elsewhere := owner.fork(), enter(t, n, auth.Recipient{Username: "orchard"})
	owner.post("/dashboard/sign-out").follow().says(http.StatusOK, "You are signed out")
	copied.wantSignedIn(false)

	again := enter(t, n, auth.Recipient{Username: "orchard"})
	again.post(again.get("/dashboard/me").find(`action="(/dashboard/me/sessions/[^"]+)"`)).Want(http.StatusSeeOther)
	elsewhere.wantSignedIn(false)
	again.wantSignedIn(true)
}

func TestALoginLinkWorksOnceWithinAnHour(t *testing.T) {
	n, _, _ := orchard(t)
	link := func() string {
		made, err := n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})
		if err != nil {
			t.Fatal(err)
		}
		return made.URL
	}
	replaced, used := link(), link()
	newClient(n).do(http.MethodHead, used, nil)
	newClient(n).get(used).follow().says(http.StatusOK, "orchard@example.com")
	newClient(n).get(used).Want(http.StatusGone)
	newClient(n).get(replaced).Want(http.StatusGone)
	late := link()
	n.Advance(time.Hour)
	newClient(n).get(late).Want(http.StatusGone)
	for _, nobody := range []auth.Recipient{{Username: "nobody"}, {Email: "nobody@example.com"}} {
		if _, err := n.Accounts.NewLoginLink(t.Context(), nobody); err == nil {
			t.Errorf("%+v was given a link", nobody)
		}
	}
}

func TestChangingThePasswordNeedsTheOldOneAndEndsOtherSessions(t *testing.T) {
	n, _, owner := orchard(t)
	owner.post("/dashboard/me/password", "password", "short").marks("password")
	owner.post("/dashboard/me/password", "password", password).Want(http.StatusSeeOther)
	other := enter(t, n, auth.Recipient{Username: "orchard"})
	n.Advance(16 * time.Minute)
	owner.post("/dashboard/me/password", "current_password", "wrong", "password", "Another1").marks("current_password").omits("Another1")
	owner.post("/dashboard/me/password", "current_password", password, "password", "Another1").Want(http.StatusSeeOther)
	other.wantSignedIn(false)
	owner.wantSignedIn(true)
	newClient(n).signIn("orchard@example.com", "Another1").Want(http.StatusSeeOther)
}

func TestSigningInIsLimitedAndLeadsOnlyToTheDashboard(t *testing.T) {
	n, _, owner := orchard(t, "SIGN_IN_RATE_LIMIT=2")
	owner.post("/dashboard/me/password", "password", password).Want(http.StatusSeeOther)
	n.SetClock(n.Clock().Truncate(time.Minute).Add(time.Minute))
	guesser := newClient(n).with("X-Forwarded-For", "203.0.113.9")
	for _, email := range []string{"orchard@example.com", "nobody@example.com"} {
		guesser.signIn(email, "").says(http.StatusBadRequest, "The email address or the password is wrong", `value="`+email+`"`)
	}
	guesser.signIn("orchard@example.com", password).says(http.StatusTooManyRequests, "Wait a minute")

	answer := newClient(n).post("/dashboard/sign-in?next=/dashboard/orchard/apps", "email", "orchard@example.com", "password", password)
	if got := answer.Header.Get("Location"); got != "/dashboard/orchard/apps" {
		t.Errorf("signing in led to %q", got)
	}
	for _, next := range []string{"https://elsewhere.example/", "//elsewhere.example/", "/dashboard/../r/orchard/pears"} {
		newClient(n).get("/dashboard/sign-in?next="+next).says(http.StatusOK, `action="/dashboard/sign-in?next=%2Fdashboard"`)
	}
}
