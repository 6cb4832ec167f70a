package accounts_test

import (
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
)

func TestAKeyThatAppsHaveCanBeAllowedShortLinks(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	const page, allowed = "/dashboard/orchard/settings/keys", `SELECT count(*) FROM api_keys WHERE scopes LIKE '%links:create%'`
	const notice = "Branch's SDKs get an error in place of a short link"
	setup := "/dashboard/orchard/apps/" + account.AppID + "?sdk=branch-ios"
	owner.Get(setup).Says(http.StatusOK, notice)
	before := owner.Get(page).Says(http.StatusOK, "Allow short links").Omits("Makes short links")
	after := before.Form("short-links").Send().Follow().Says(http.StatusOK, "Makes short links", "Stop short links")
	n.WantCount(1, allowed)
	owner.Get(setup).Says(http.StatusOK, "branch.json").Omits(notice)
	after.Form("short-links").Send().Follow().Says(http.StatusOK, "Allow short links")
	n.WantCount(0, allowed)
	n.WantCount(2, `SELECT count(*) FROM audit_events WHERE action = 'sdk_key.updated'`)
}
