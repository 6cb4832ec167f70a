package dashboard_test

import (
	"net/http"
	"testing"

	"tapline/node/frame/auth"
	"tapline/testenv/apitest"
)

func TestTheDashboardNamesTheSettingForAProxy(t *testing.T) {
	n, account, owner := orchard(t, "TRUSTED_PROXIES=")
	owner.get("/dashboard/orchard/links").says(http.StatusOK).omits("TRUSTED_PROXIES")
	n.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", "203.0.113.7").Get("/r/orchard/pears")
	id := account.SDK.With("X-Forwarded-For", "198.51.100.9").Post("app-installs", `{"os":"android","os_version":"15"}`).Has("matched", false).Field("install_id")

	operator := auth.Recipient{Username: "orchard", Operator: true}
	owner.get("/dashboard/orchard/overview").says(http.StatusOK, "add 127.0.0.1 to TRUSTED_PROXIES")
	owner.get("/dashboard/orchard/installs/"+id).says(http.StatusOK, "the install came through a proxy")
	enter(t, n, operator).get("/dashboard/admin/nodes").says(http.StatusOK, "add 127.0.0.1 to TRUSTED_PROXIES")
}
