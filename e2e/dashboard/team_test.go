package dashboard_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const settings = "/dashboard/orchard/settings"

func invite(owner *client, email, role string) (link string) {
	owner.T.Helper()
	return owner.post(settings+"/invites", "email", email, "role", role).follow().secret()
}

func TestAnInvitationWorksOnceForOneAddress(t *testing.T) {
	box := newMailbox(t)
	n, _, owner := orchard(t, box.settings...)
	owner.post(settings+"/invites", "email", "orchard@example.com", "role", "viewer").marks("email")
	owner.post(settings+"/invites", "email", "new@example.com", "role", "king").marks("role")
	link := invite(owner, "New@example.com", "viewer")
	if mailed := box.link("new@example.com"); mailed != link {
		t.Fatalf("the mail has %s, and the page %s", mailed, link)
	}
	owner.post(link).says(http.StatusForbidden, "another email address")

	viewer := newClient(n)
	viewer.post(link, "password", "weak").marks("password")
	viewer.post(link, "password", password).follow().says(http.StatusOK, "with the viewer role")
	newClient(n).get(link).says(http.StatusConflict, "has been used")

	n.NewAccount("grove")
	grove := enter(t, n, auth.Recipient{Username: "grove"})
	link = invite(owner, "grove@example.com", "member")
	newClient(n).post(link, "password", password).Want(http.StatusConflict) // the link is no way into a login that exists
	grove.post(link).follow().says(http.StatusOK, "with the member role", `href="/dashboard/grove"`)
	grove.post(settings + "/leave").Want(http.StatusSeeOther)
	grove.get("/dashboard/orchard/links").Want(http.StatusNotFound)
}

func TestInvitationsExpireAreRevokedAndAreLimited(t *testing.T) {
	n, _, owner := orchard(t)
	revoked := invite(owner, "a@example.com", "viewer")
	owner.post(owner.get(settings + "/team").find(`action="([^"]+/revoke)"`)).Want(http.StatusSeeOther)
	newClient(n).get(revoked).Want(http.StatusNotFound)
	var last string
	for i := range 20 {
		last = invite(owner, fmt.Sprintf("%d@example.com", i), "viewer")
	}
	owner.post(settings+"/invites", "email", "more@example.com", "role", "viewer").says(http.StatusConflict, "at most 20")
	n.Advance(7 * 24 * time.Hour)
	newClient(n).get(last).Want(http.StatusGone)
}

func TestARoleCountsFromTheNextRequest(t *testing.T) {
	n, account, holder := orchard(t)
	second, person := teammate(t, n, account.ID, "second@example.com", accounts.Owner)
	wayBack := invite(second, "again@example.com", "owner")
	second.post(settings+"/team/1/role", "role", "viewer").says(http.StatusConflict, "always stays its owner")
	second.post(settings + "/team/1/remove").Want(http.StatusConflict)
	holder.post(settings + "/leave").Want(http.StatusConflict)

	holder.post(fmt.Sprintf("%s/team/%d/role", settings, person.ID), "role", "viewer").Want(http.StatusSeeOther)
	second.get(settings + "/keys").Want(http.StatusForbidden)
	newClient(n).get(wayBack).Want(http.StatusNotFound)
	holder.post(fmt.Sprintf("%s/team/%d/remove", settings, person.ID)).Want(http.StatusSeeOther)
	second.get("/dashboard/orchard/links").Want(http.StatusNotFound)
	second.get("/dashboard").says(http.StatusOK, "You are not on any team")
}

func TestAViewerSeesNoMetadataCustomersOrKeys(t *testing.T) {
	n, account, owner := orchard(t)
	account.Owner.Put("links/pears", `{"metadata":{"coupon":"HIDDEN"}}`).Want(http.StatusOK)
	referral := account.SDK.Post("referral-links", `{"customer_id":"HIDDEN"}`).Field("slug")
	viewer, _ := teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	for path, hidden := range map[string]string{
		"links/pears/settings": "HIDDEN", "links?kind=referral": "HIDDEN", "links/" + referral: "HIDDEN",
		"apps/" + account.Owner.Get("apps").Field("data.0.id"): account.SDK.Key,
	} {
		owner.get("/dashboard/orchard/"+path).says(http.StatusOK, hidden)
		viewer.get("/dashboard/orchard/" + path).says(http.StatusOK).omits(hidden)
	}
}

func TestKeysAreCreatedRevokedAndReplaced(t *testing.T) {
	n, account, owner := orchard(t)
	owner.post(settings+"/keys", "name", " ").marks("name")
	owner.post(owner.get(settings + "/keys").omits(account.Owner.Key).find(`action="([^"]+/revoke)"`)).Want(http.StatusSeeOther)
	account.SDK.Get("links").Want(http.StatusUnauthorized)
	sdk := owner.post(settings+"/keys", "name", "Beta", "links_write", "true").follow().find(`(dtg_pub_\w{32})`)
	n.Visitor().WithKey(sdk).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)

	key := owner.post(settings + "/account-key").follow().secret()
	n.Visitor().WithKey(key).Get("apps").Want(http.StatusOK)
	account.Owner.Get("apps").Want(http.StatusUnauthorized)
}

func TestSettingsAreSavedAndATestEnvironmentSharesTheTeam(t *testing.T) {
	n, account, owner := orchard(t)
	owner.post(settings+"/retention", "retention_days", "soon").marks("retention_days")
	owner.post(settings+"/retention", "retention_days", "30").follow().says(http.StatusOK, `value="30"`)
	owner.post(settings+"/hosts", "allowed_redirect_hosts", "https://shop.example").marks("allowed_redirect_hosts")
	owner.post(settings+"/hosts", "allowed_redirect_hosts", "Shop.example\r\n*.orchard.example").follow().says(http.StatusOK, "shop.example\n*.orchard.example")

	viewer, _ := teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	owner.post(settings+"/test-environment").follow().says(http.StatusOK, "Test environment.")
	viewer.get("/dashboard/t-orchard/apps").says(http.StatusOK, "com.orchard.app")
	viewer.get("/dashboard/t-orchard/settings/keys").Want(http.StatusForbidden)
}

func TestDeletingAnAccountLeavesNoRowOfIt(t *testing.T) {
	n, account, owner := orchard(t)
	kept := newTenant(t, n, "grove")
	phone := n.Visitor().With("User-Agent", apitest.Android)
	phone.Get("/r/orchard/pears").Want(http.StatusFound)
	phone.Get("/r/grove/of-grove").Want(http.StatusFound)
	account.SDK.Post("app-installs", `{"os":"android","device_id":"phone"}`)
	owner.post(settings + "/test-environment").Want(http.StatusSeeOther)
	rows := func(condition string) (total int64) {
		for _, table := range n.Tables {
			if !table.Global {
				total += n.Count(fmt.Sprintf(`SELECT count(*) FROM %s WHERE %s %s %d`, table.Name, table.AccountColumn(), condition, kept.ID))
			}
		}
		return total
	}
	theirs := rows("=")

	owner.post("/dashboard/me/delete").says(http.StatusConflict, "Delete that account first")
	owner.post(settings+"/delete", "username", "grove").marks("username")
	owner.post(settings+"/delete", "username", "orchard").follow().says(http.StatusOK, "The account orchard is deleted")
	phone.Get("/r/orchard/pears").Want(http.StatusNotFound)
	account.Owner.Get("links").Want(http.StatusUnauthorized)
	// The account and its test environment each leave a request for a vacuum, which belongs to no account.
	const requests = 2
	if got := n.Count(`SELECT count(*) FROM erasures WHERE user_id = 0 AND NOT vacuumed`); got != requests {
		t.Errorf("%d vacuums were requested", got)
	}
	apitest.Eventually(t, "the history to go", func() bool { return rows("!=") == requests })
	if got := rows("="); got < theirs {
		t.Errorf("another account has %d of its %d rows", got, theirs)
	}

	owner.post("/dashboard/me/delete").follow().says(http.StatusOK, "Your login is deleted")
	if left := nodetest.Rows[string](n, `SELECT email FROM people WHERE email LIKE 'orchard%'`); len(left) > 0 {
		t.Errorf("%s is left", left)
	}
}

func TestSignInsAndTeamChangesAreAudited(t *testing.T) {
	n, account, owner := orchard(t)
	_, person := teammate(t, n, account.ID, "second@example.com", accounts.Viewer)
	newClient(n).signIn("orchard@example.com", "wrong")
	invite(owner, "third@example.com", "member")
	owner.post(fmt.Sprintf("%s/team/%d/role", settings, person.ID), "role", "member")
	owner.post(pears + "/state?to=paused")
	owner.post("/dashboard/sign-out")
	got := nodetest.Rows[string](n, `SELECT concat_ws(' ', action, target, actor_type, actor_label) FROM audit_events
		WHERE ip_hash IS NOT NULL AND actor_type != 'account_key' ORDER BY seq`)
	want := []string{
		"auth.login orchard@example.com user orchard@example.com", "auth.login second@example.com user second@example.com",
		"auth.login_failed orchard@example.com anonymous", "invite.created third@example.com user orchard@example.com",
		"member.updated second@example.com user orchard@example.com", "link.updated pears user orchard@example.com",
		"auth.logout orchard@example.com user orchard@example.com",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the log holds %q", got)
	}
}
