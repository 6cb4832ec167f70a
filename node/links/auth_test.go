package links_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/api/signing"
	"tapline/storage"
	"tapline/storage/accounts"
)

func TestSigningVectors(t *testing.T) {
	n, acme := start(t)
	const key = "dtg_pub_00112233445566778899aabbccddeeff"
	n.Write(func(tx *storage.Tx) error {
		_, err := accounts.AddKey(tx, acme.ID, accounts.Key{
			Kind: accounts.SDKKey, Hash: accounts.HashKey(key), Scopes: []accounts.Scope{accounts.ScopeSDK, accounts.ScopeTempLinks},
		})
		return err
	})
	n.SetClock(time.Unix(1800000000, 0))
	client := n.Visitor().With("Authorization", "Bearer "+key).With(signing.TimestampHeader, "1800000000")
	for _, v := range []struct {
		method, path, body, signature string
		status                        int
	}{
		{"POST", "temp-links", `{"device_id":"7c1e55a09b3d42f6","os":"android"}`, "fd957458da230eddf2917ea14395bfd993dac080cfbaf83bc9b5f131b835345d", 201},
		{"POST", "referral-links", `{"customer_id":"kunde-ü7"}`, "23b18895f35ca042424632a5a58d4f9b8adcb146529e611a426e29d9934d60e8", 201},
		{"GET", "sdk-config", "", "4ba1f6b7a81956d6675c2911b334e0f9516caf883205d4ee83d84ad58a2fc25f", 200},
		{"GET", "sdk-config", "a GET signs no body", "4ba1f6b7a81956d6675c2911b334e0f9516caf883205d4ee83d84ad58a2fc25f", 200},
		{"DELETE", "temp-links/none", "", "4ba1f6b7a81956d6675c2911b334e0f9516caf883205d4ee83d84ad58a2fc25f", 404},
	} {
		client.With(signing.SignatureHeader, "v1="+v.signature).Do(v.method, v.path, v.body).Want(v.status)
		for _, wrong := range []string{v.signature, "v1=" + strings.ToUpper(v.signature), "v1= " + v.signature} {
			client.With(signing.SignatureHeader, wrong).Do(v.method, v.path, v.body).WantError(401, "invalid_signature")
		}
	}
}

func TestKeysAndSignaturesAreChecked(t *testing.T) {
	n, acme := start(t)
	n.Visitor().Get("links").WantError(401, "missing_api_key")
	n.Visitor().With("Authorization", "Basic "+acme.Owner.Key).Get("links").WantError(401, "missing_api_key")
	n.Visitor().WithKey("dtg_"+strings.Repeat("0", 32)).Get("links").WantError(401, "invalid_api_key")
	acme.Owner.With(signing.SignatureHeader, "").Get("links").WantError(401, "signature_required")
	acme.Owner.With(signing.TimestampHeader, "").Get("links").WantError(401, "signature_required")
	acme.Owner.With(signing.TimestampHeader, "1.5").Get("links").WantError(401, "stale_timestamp")
	acme.Owner.With(signing.TimestampHeader, strconv.FormatInt(n.Clock().Unix()-5, 10)).Get("links").WantError(401, "invalid_signature")
	for skew, status := range map[time.Duration]int{-31: 401, -29: 200, 29: 200, 31: 401} {
		skewed := acme.Owner
		skewed.Clock = func() time.Time { return n.Clock().Add(skew * time.Minute) }
		skewed.Get("links").Want(status)
	}
}

func TestAnSDKKeyHasOnlyItsScopes(t *testing.T) {
	n, acme := start(t)
	acme.SDK.Get("links/a").Want(404)
	for _, route := range []string{
		"POST links", "POST links/bulk", "PUT links/upsert", "PUT links/a", "DELETE links/a", "POST links/a/restore",
		"POST link-templates", "PUT link-templates/a", "DELETE link-templates/a",
	} {
		method, path, _ := strings.Cut(route, " ")
		acme.SDK.Do(method, path, "{").WantError(403, "insufficient_scope").Has("error.required_scope", "links:write")
	}
	writer := n.Visitor().WithKey(acme.Owner.Post("sdk-keys", `{"name":"Writer","links_write":true}`).Want(201).Field("key"))
	writer.Post("links", `{"slug":"a"}`).Want(201)
	for _, route := range []string{
		"GET apps", "POST apps", "PUT apps/a", "GET account", "PUT account", "POST account/regenerate-key", "POST account/test-environment",
		"POST account/test-environment/regenerate-key", "GET sdk-keys", "POST sdk-keys", "DELETE sdk-keys/a",
		"DELETE links/a?permanent=true", "DELETE temp-links/a?permanent=true",
	} {
		method, path, _ := strings.Cut(route, " ")
		writer.Do(method, path, nil).WantError(403, "account_key_required")
	}
}

func TestARevokedKeyStopsAtOnce(t *testing.T) {
	for _, cache := range []string{"60", "0"} {
		t.Run("cached for "+cache, func(t *testing.T) {
			n, acme := start(t, "SDK_AUTH_CACHE_SECONDS="+cache)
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
	_, acme := start(t)
	wantInvalid(t, acme.Owner.Post("sdk-keys", `{"name":" "}`), "name is required")
	wantInvalid(t, acme.Owner.Post("sdk-keys", `{"name":"a","links_write":"yes"}`), "links_write")
	var last string
	for range 19 {
		last = acme.Owner.Post("sdk-keys", `{"name":"a"}`).Want(201).Has("scopes", `["sdk","temp_links","links:read"]`).Field("id")
	}
	acme.Owner.Post("sdk-keys", `{"name":"a"}`).WantError(409, "conflict")
	acme.Owner.Delete("sdk-keys/" + last).Want(200)
	acme.Owner.Post("sdk-keys", `{"name":"a"}`).Want(201)
}

func TestAKeysUseIsNotedHourly(t *testing.T) {
	n, acme := start(t)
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
