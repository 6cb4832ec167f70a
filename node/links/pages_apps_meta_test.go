package links_test

import (
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
	"tapline/testenv/sdktest"
)

func TestMetasKeyIsSavedInTheFormAndNamesAnInstall(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	install := account.SDK.Post("app-installs", map[string]any{"os": "android", "install_referrer": sdktest.MetaReferrer()})
	page, form := "/dashboard/orchard/installs/"+install.Field("install_id"), "/dashboard/orchard/apps/"+account.AppID+"/settings"
	owner.Get(page).Says(http.StatusOK, "From Meta", "Save its decryption key")

	owner.Post(form, "name", "Orchard", "meta_decryption_key", "too short").Marks("meta_decryption_key")
	owner.Post(form, "name", "Orchard", "meta_decryption_key", sdktest.MetaKey).Follow()
	owner.Post(form, "name", "Orchard", "meta_decryption_key", "").Follow()
	owner.Get(form).Says(http.StatusOK, "A key is saved").Omits(sdktest.MetaKey)
	n.Settle()
	owner.Get(page).Says(http.StatusOK, "Winter", "Parents", "Sledge").Omits("Save its decryption key")
	owner.Get("/dashboard/orchard/installs?verdict=ad_campaign").Says(http.StatusOK, page)
	owner.Get("/dashboard/orchard/installs?verdict=organic").Omits(page)

	owner.Post(form, "name", "Orchard", "forget_meta_key", "true").Follow()
	owner.Get(form).Omits("A key is saved")
}
