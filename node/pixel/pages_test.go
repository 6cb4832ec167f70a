package pixel_test

import (
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
)

func TestAnOwnerManagesSiteKeys(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	const list = "/dashboard/orchard/settings/site-keys"
	owner.Post(list, "name", "Shop", "origins", "shop.example").Marks("origins")
	created := owner.Post(list, "name", "Shop", "origins", "https://shop.example\r\nhttp://localhost:3000").Follow()
	key := account.Owner.Get("site-keys")
	created.Says(http.StatusOK, `data-site-key="`+key.Field("data.0.key"), "https://shop.example, http://localhost:3000")
	one := list + "/" + key.Field("data.0.id")
	owner.Post(one, "name", "Shop", "origins", "https://new.example").Follow().Says(http.StatusOK, "https://new.example").
		Omits("localhost:3000")
	owner.Post(one + "/revoke").Follow().Omits("dtg_site_")
}
