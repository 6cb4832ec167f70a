package api_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/api/signing"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/testenv/nodetest"
)

func TestSigningVectors(t *testing.T) {
	n, acme := nodetest.Acme(t)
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
		{"POST", "temp-links", `{"device_id":"7c1e55a09b3d42f6","os":"android"}`,
			"fd957458da230eddf2917ea14395bfd993dac080cfbaf83bc9b5f131b835345d", 201},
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
	n, acme := nodetest.Acme(t)
	n.Visitor().Get("links").WantError(401, "missing_api_key")
	n.Visitor().With("Authorization", "Basic "+acme.Owner.Key).Get("links").WantError(401, "missing_api_key")
	n.Visitor().WithKey("dtg_"+strings.Repeat("0", 32)).Get("links").WantError(401, "invalid_api_key")
	plain := n.Visitor().With("Authorization", "Bearer "+acme.Owner.Key)
	plain.Post("links", `{"slug":"a"}`).Want(201)
	plain.With(signing.TimestampHeader, "1").Get("links").Want(200)
	plain.With(signing.SignatureHeader, "v1=0").Get("links").WantError(401, "invalid_signature")
	acme.Owner.With(signing.TimestampHeader, "").Get("links").WantError(401, "invalid_signature")
	acme.Owner.With(signing.TimestampHeader, strconv.FormatInt(n.Clock().Unix()-5, 10)).Get("links").WantError(401, "invalid_signature")
	for _, skew := range []time.Duration{-60 * 365 * 24 * time.Hour, -31 * time.Minute, 31 * time.Minute, 365 * 24 * time.Hour} {
		skewed := acme.Owner
		skewed.Clock = func() time.Time { return n.Clock().Add(skew) }
		skewed.Get("links").Want(200)
	}
}

func TestAnSDKKeyHasOnlyItsScopes(t *testing.T) {
	n, acme := nodetest.Acme(t)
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
