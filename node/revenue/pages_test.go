package revenue_test

import (
	"net/http"
	"testing"

	"tapline/testenv/pagetest"
)

func TestStoreNotificationsAndTheCurrency(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	app := "apps/" + account.Owner.Get("apps").Field("data.0.id")
	page := "/dashboard/orchard/" + app + "/stores"
	owner.Get(page).Says(http.StatusOK, "Switch on")
	first := owner.Post(page).Follow().Says(http.StatusOK, "None has come yet").Find(`(/api/v1/store/apple/\w+)`)
	account.Owner.Post(first, `{"signedPayload":"a.b.c"}`).Want(http.StatusUnauthorized)
	owner.Post(page, "play_service_account", "nobody").Marks("play_service_account")
	owner.Post(page, "play_service_account", "push@orchard.example").Follow().Says(http.StatusOK, first, "rejected")
	owner.Post(page+"/rotate").Follow().Says(http.StatusOK, "push@orchard.example").Omits(first)
	owner.Post(page+"/disable").Follow().Says(http.StatusOK, "Switch on")

	owner.Post("/dashboard/orchard/settings/currency", "currency", "XXX").Marks("currency")
	owner.Post("/dashboard/orchard/settings/currency", "currency", "USD").Follow().Says(http.StatusOK, "Revenue is now in USD")
	account.Owner.Get("settings/currency").Has("currency", "USD")
}
