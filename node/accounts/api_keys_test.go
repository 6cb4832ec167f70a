package accounts_test

import (
	"testing"
	"time"

	"tapline/testenv/nodetest"
)

func TestARevokedKeyStopsAtOnce(t *testing.T) {
	for _, cache := range []string{"60", "0"} {
		t.Run("cached for "+cache, func(t *testing.T) {
			n, acme := nodetest.Acme(t, "SDK_AUTH_CACHE_SECONDS="+cache)
			acme.SDK.Get("sdk-config").Want(200)
			id := acme.Owner.Get("sdk-keys").Has("data.0.name", "App key").Has("data.0.key", acme.SDK.Key).Field("data.0.id")
			n.NewAccount("other").Owner.Delete("sdk-keys/"+id).WantError(404, "not_found")
			acme.Owner.Delete("sdk-keys/"+id).Want(200).Has("success", true)
			acme.SDK.Get("sdk-config").WantError(401, "revoked_api_key")
			acme.Owner.Get("sdk-keys").Has("data", "[]")

			fresh := n.Visitor().WithKey(acme.Owner.Post("account/regenerate-key", nil).Want(200).Field("api_key"))
			acme.Owner.Get("account").WantError(401, "invalid_api_key")
			fresh.Get("account").Want(200).Has("username", "acme")
		})
	}
}

func TestAtMostTwentySDKKeysAreActive(t *testing.T) {
	_, acme := nodetest.Acme(t)
	acme.Owner.Post("sdk-keys", `{"name":" "}`).WantInvalid("name is required")
	acme.Owner.Post("sdk-keys", `{"name":"a","links_write":"yes"}`).WantInvalid("links_write")
	var last string
	for range 19 {
		last = acme.Owner.Post("sdk-keys", `{"name":"a"}`).Want(201).Has("scopes", `["sdk","temp_links","links:read"]`).Field("id")
	}
	acme.Owner.Post("sdk-keys", `{"name":"a"}`).WantError(409, "conflict")
	acme.Owner.Delete("sdk-keys/" + last).Want(200)
	acme.Owner.Post("sdk-keys", `{"name":"a"}`).Want(201)
}

func TestAKeysUseIsNotedHourly(t *testing.T) {
	n, acme := nodetest.Acme(t)
	useAfter := func(d time.Duration) string {
		n.Advance(d)
		acme.SDK.Get("sdk-config").Want(200)
		n.Settle()
		return acme.Owner.Get("sdk-keys").Field("data.0.last_used_at")
	}
	acme.Owner.Get("sdk-keys").Has("data.0.last_used_at", "null")
	generation := n.DB.Generation()
	first, soon, later := useAfter(0), useAfter(30*time.Minute), useAfter(31*time.Minute)
	if first == "null" || soon != first || later <= first {
		t.Errorf("the last use went from %s to %s to %s", first, soon, later)
	}
	if n.Count(`SELECT count(*) FROM users WHERE last_active_at >= created_at + 3600000`) != 1 {
		t.Error("the account's activity was not noted")
	}
	if n.DB.Generation() != generation {
		t.Error("noting a use emptied the caches")
	}
}
