package dashboard_test

import (
	"net/http"
	"testing"
)

func TestStoreNotificationsAndTheCurrency(t *testing.T) {
	_, account, owner := orchard(t)
	app := "apps/" + account.Owner.Get("apps").Field("data.0.id")
	page := "/dashboard/orchard/" + app + "/stores"
	owner.get(page).says(http.StatusOK, "Switch on")
	first := owner.post(page).follow().says(http.StatusOK, "None has come yet").find(`(/api/v1/store/apple/\w+)`)
	account.Owner.Post(first, `{"signedPayload":"a.b.c"}`).Want(http.StatusUnauthorized)
	owner.post(page, "play_service_account", "nobody").marks("play_service_account")
	owner.post(page, "play_service_account", "push@orchard.example").follow().says(http.StatusOK, first, "rejected")
	owner.post(page+"/rotate").follow().says(http.StatusOK, "push@orchard.example").omits(first)
	owner.post(page+"/disable").follow().says(http.StatusOK, "Switch on")

	owner.post("/dashboard/orchard/settings/currency", "currency", "XXX").marks("currency")
	owner.post("/dashboard/orchard/settings/currency", "currency", "USD").follow().says(http.StatusOK, "Revenue is now in USD")
	account.Owner.Get("settings/currency").Has("currency", "USD")
}
