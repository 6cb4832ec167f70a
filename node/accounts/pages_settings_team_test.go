package accounts_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakemail"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

const settings = "/dashboard/orchard/settings"

func TestAnInvitationWorksOnceForOneAddress(t *testing.T) {
	box := fakemail.New(t)
	n, _, owner := pagetest.Orchard(t, box.Settings...)
	owner.Post(settings+"/invites", "email", "orchard@example.com", "role", "viewer").Marks("email")
	owner.Post(settings+"/invites", "email", "new@example.com", "role", "king").Marks("role")
	link := pagetest.Invite(owner, "New@example.com", "viewer")
	if mailed := box.Link("new@example.com"); mailed != link {
		t.Fatalf("the mail has %s, and the page %s", mailed, link)
	}
	owner.Post(link).Says(http.StatusForbidden, "another email address")

	viewer := pagetest.NewClient(n)
	viewer.Post(link, "password", "weak").Marks("password")
	viewer.Post(link, "password", pagetest.Password).Follow().Says(http.StatusOK, "with the viewer role")
	pagetest.NewClient(n).Get(link).Says(http.StatusConflict, "has been used")

	n.NewAccount("grove")
	grove := pagetest.Enter(t, n, auth.Recipient{Username: "grove"})
	link = pagetest.Invite(owner, "grove@example.com", "member")
	pagetest.NewClient(n).Post(link, "password", pagetest.Password).Want(http.StatusConflict) // the link is no way into a login that exists
	grove.Post(link).Follow().Says(http.StatusOK, "with the member role", `href="/dashboard/grove"`)
	grove.Post(settings + "/leave").Want(http.StatusSeeOther)
	grove.Get("/dashboard/orchard/links").Want(http.StatusNotFound)
}

func TestInvitationsExpireAreRevokedAndAreLimited(t *testing.T) {
	n, _, owner := pagetest.Orchard(t)
	revoked := pagetest.Invite(owner, "a@example.com", "viewer")
	owner.Post(owner.Get(settings + "/team").Find(`action="([^"]+/revoke)"`)).Want(http.StatusSeeOther)
	pagetest.NewClient(n).Get(revoked).Want(http.StatusNotFound)
	var last string
	for i := range 20 {
		last = pagetest.Invite(owner, fmt.Sprintf("%d@example.com", i), "viewer")
	}
	owner.Post(settings+"/invites", "email", "more@example.com", "role", "viewer").Says(http.StatusConflict, "at most 20")
	n.Advance(7 * 24 * time.Hour)
	pagetest.NewClient(n).Get(last).Want(http.StatusGone)
}

func TestARoleCountsFromTheNextRequest(t *testing.T) {
	n, account, holder := pagetest.Orchard(t)
	second, person := pagetest.Teammate(t, n, account.ID, "second@example.com", accounts.Owner)
	wayBack := pagetest.Invite(second, "again@example.com", "owner")
	second.Post(settings+"/team/1/role", "role", "viewer").Says(http.StatusConflict, "always stays its owner")
	second.Post(settings + "/team/1/remove").Want(http.StatusConflict)
	holder.Post(settings + "/leave").Want(http.StatusConflict)

	holder.Post(fmt.Sprintf("%s/team/%d/role", settings, person.ID), "role", "viewer").Want(http.StatusSeeOther)
	second.Get(settings + "/keys").Want(http.StatusForbidden)
	pagetest.NewClient(n).Get(wayBack).Want(http.StatusNotFound)
	holder.Post(fmt.Sprintf("%s/team/%d/remove", settings, person.ID)).Want(http.StatusSeeOther)
	second.Get("/dashboard/orchard/links").Want(http.StatusNotFound)
	second.Get("/dashboard").Says(http.StatusOK, "You are not on any team")
}

func TestAViewerSeesNoMetadataCustomersOrKeys(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	account.Owner.Put("links/pears", `{"metadata":{"coupon":"HIDDEN"}}`).Want(http.StatusOK)
	referral := account.SDK.Post("referral-links", `{"customer_id":"HIDDEN"}`).Field("slug")
	viewer, _ := pagetest.Teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	for path, hidden := range map[string]string{
		"links/pears/settings": "HIDDEN", "links?kind=referral": "HIDDEN", "links/" + referral: "HIDDEN",
		"apps/" + account.Owner.Get("apps").Field("data.0.id"): account.SDK.Key,
	} {
		owner.Get("/dashboard/orchard/"+path).Says(http.StatusOK, hidden)
		viewer.Get("/dashboard/orchard/" + path).Says(http.StatusOK).Omits(hidden)
	}
}

func TestKeysAreCreatedRevokedAndReplaced(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	owner.Post(settings+"/keys", "name", " ").Marks("name")
	owner.Post(owner.Get(settings + "/keys").Omits(account.Owner.Key).Find(`action="([^"]+/revoke)"`)).Want(http.StatusSeeOther)
	account.SDK.Get("links").Want(http.StatusUnauthorized)
	sdk := owner.Post(settings+"/keys", "name", "Beta", "links_write", "true").Follow().Find(`(dtg_pub_\w{32})`)
	n.Visitor().WithKey(sdk).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)

	key := owner.Post(settings + "/account-key").Follow().Secret()
	n.Visitor().WithKey(key).Get("apps").Want(http.StatusOK)
	account.Owner.Get("apps").Want(http.StatusUnauthorized)
}

func TestSettingsAreSavedAndATestEnvironmentSharesTheTeam(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	owner.Post(settings+"/retention", "retention_days", "soon").Marks("retention_days")
	owner.Post(settings+"/retention", "retention_days", "30").Follow().Says(http.StatusOK, `value="30"`)
	owner.Post(settings+"/hosts", "allowed_redirect_hosts", "https://shop.example").Marks("allowed_redirect_hosts")
	owner.Post(settings+"/hosts", "allowed_redirect_hosts", "Shop.example\r\n*.orchard.example").Follow().
		Says(http.StatusOK, "shop.example\n*.orchard.example")

	viewer, _ := pagetest.Teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	owner.Post(settings+"/test-environment").Follow().Says(http.StatusOK, "Test environment.")
	viewer.Get("/dashboard/t-orchard/apps").Says(http.StatusOK, "com.orchard.app")
	viewer.Get("/dashboard/t-orchard/settings/keys").Want(http.StatusForbidden)
}

func TestDeletingAnAccountLeavesNoRowOfIt(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	n, account, owner := pagetest.Orchard(t)
	kept := pagetest.NewTenant(t, n, "grove")
	phone := n.Visitor().With("User-Agent", apitest.Android)
	phone.Get("/r/orchard/pears").Want(http.StatusFound)
	phone.Get("/r/grove/of-grove").Want(http.StatusFound)
	account.SDK.Post("app-installs", `{"os":"android","device_id":"phone"}`)
	owner.Post(settings + "/test-environment").Want(http.StatusSeeOther)
	rows := func(condition string) (total int64) {
		for _, table := range n.Tables {
			if !table.Global {
				total += n.Count(fmt.Sprintf(`SELECT count(*) FROM %s WHERE %s %s %d`, table.Name, table.AccountColumn(), condition, kept.ID))
			}
		}
		return total
	}
	theirs := rows("=")

	owner.Post("/dashboard/me/delete").Says(http.StatusConflict, "Delete that account first")
	owner.Post(settings+"/delete", "username", "grove").Marks("username")
	owner.Post(settings+"/delete", "username", "orchard").Follow().Says(http.StatusOK, "The account orchard is deleted")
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

	owner.Post("/dashboard/me/delete").Follow().Says(http.StatusOK, "Your login is deleted")
	if left := nodetest.Rows[string](n, `SELECT email FROM people WHERE email LIKE 'orchard%'`); len(left) > 0 {
		t.Errorf("%s is left", left)
	}
}

func TestSignInsAndTeamChangesAreAudited(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	_, person := pagetest.Teammate(t, n, account.ID, "second@example.com", accounts.Viewer)
	pagetest.NewClient(n).SignIn("orchard@example.com", "wrong")
	pagetest.Invite(owner, "third@example.com", "member")
	owner.Post(fmt.Sprintf("%s/team/%d/role", settings, person.ID), "role", "member")
	owner.Post("/dashboard/orchard/links/pears" + "/state?to=paused")
	owner.Post("/dashboard/sign-out")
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
