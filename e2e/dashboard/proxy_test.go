package dashboard_test

import (
	"net/http"
	"testing"

	"tapline/node/frame/auth"
	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestTheDashboardNamesTheSettingForAProxy(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "TRUSTED_PROXIES=")
	owner.Get("/dashboard/orchard/links").Says(http.StatusOK).Omits("TRUSTED_PROXIES")
	n.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", "203.0.113.7").Get("/r/orchard/pears")
	id := account.SDK.With("X-Forwarded-For", "198.51.100.9").Post("app-installs", `{"os":"android","os_version":"15"}`).
		Has("matched", false).Field("install_id")

	operator := auth.Recipient{Username: "orchard", Operator: true}
	owner.Get("/dashboard/orchard/overview").Says(http.StatusOK, "add 127.0.0.1 to TRUSTED_PROXIES")
	owner.Get("/dashboard/orchard/installs/"+id).Says(http.StatusOK, "the install came through a proxy")
	pagetest.Enter(t, n, operator).Get("/dashboard/admin/nodes").Says(http.StatusOK, "add 127.0.0.1 to TRUSTED_PROXIES")
}
