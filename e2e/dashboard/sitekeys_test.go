package dashboard_test

import (
	"net/http"
	"testing"

	"tapline/testenv/nodetest"
)

func siteKeyID(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.Owner.Post("site-keys", `{"name":"Shop","origins":["https://shop.example","https://www.shop.example"]}`).Field("id")
}

func TestAnOwnerManagesSiteKeys(t *testing.T) {
	_, account, owner := orchard(t)
	const list = "/dashboard/orchard/settings/site-keys"
	owner.post(list, "name", "Shop", "origins", "shop.example").marks("origins")
	created := owner.post(list, "name", "Shop", "origins", "https://shop.example\r\nhttp://localhost:3000").follow()
	key := account.Owner.Get("site-keys")
	created.says(http.StatusOK, `data-site-key="`+key.Field("data.0.key"), "https://shop.example, http://localhost:3000")
	one := list + "/" + key.Field("data.0.id")
	owner.post(one, "name", "Shop", "origins", "https://new.example").follow().says(http.StatusOK, "https://new.example").omits("localhost:3000")
	owner.post(one + "/revoke").follow().omits("dtg_site_")
}
