package links_test

import (
	"strings"
	"testing"

	"tapline/node/frame/change"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestAnAppIsChangedInPart(t *testing.T) {
	_, acme := nodetest.Acme(t)
	fingerprint := strings.Repeat(":ab", 32)[1:]
	path := "apps/" + acme.Owner.Post("apps", `{"name":" Orchard ","ios_app_scheme":"orchard://","ios_bundle_id":"com.my-orchard.app",
		"android_sha256_fingerprints":["`+fingerprint+`"],"fraud_block_rules":["emulator","emulator"],"reengagement_window_hours":720,
		"probabilistic_match":false,"xiaomi_store_url":"https://global.app.mi.com/details?id=a"}`).Want(201).
		Has("name", "Orchard").Has("ios_app_scheme", "orchard").Has("android_sha256_fingerprints.0", strings.ToUpper(fingerprint)).
		Has("fraud_block_rules", `["emulator"]`).Has("oem_store_referrers", true).Has("read_clipboard_on_install", "null").Field("id")
	acme.Owner.Put(path, `{"name":" ","ios_app_scheme":"","fraud_block_rules":[],"reengagement_window_hours":null}`).Want(200).
		Has("name", "Orchard").Has("ios_app_scheme", "null").Has("fraud_block_rules", "[]").Has("reengagement_window_hours", "null").
		Has("probabilistic_match", false).Has("ios_bundle_id", "com.my-orchard.app")
	acme.Owner.Post("apps", `{"name":"Second"}`).Want(201)
	acme.Owner.Get("apps").Has("data.0.name", "Orchard").Has("data.1.name", "Second")
}

func TestStrictFraudModeSetsTheInstallRules(t *testing.T) {
	_, acme := nodetest.Acme(t)
	path := "apps/" + acme.Owner.Post("apps", `{"name":"Orchard","fraud_block_rules":["referral_same_device","emulator"]}`).Field("id")
	acme.Owner.Put(path, `{"strict_fraud_mode":true}`).
		Has("fraud_block_rules", `["emulator","impossible_speed","click_injection","installer_mismatch",`+
			`"signing_cert_mismatch","install_velocity_ip","click_storm_ip","stale_referrer","stale_clipboard","stale_meta","referral_same_device"]`)
	acme.Owner.Put(path, `{"strict_fraud_mode":false}`).Has("fraud_block_rules", `["referral_same_device"]`)
	acme.Owner.Put(path, `{"strict_fraud_mode":true,"fraud_block_rules":["emulator"]}`).Has("fraud_block_rules", `["emulator"]`)
}

func TestBadAppsAreRefused(t *testing.T) {
	_, acme := nodetest.Acme(t)
	acme.Owner.Post("apps", `{}`).WantInvalid("name is required")
	for field, values := range map[string][]string{
		"ios_bundle_id": {`"orchard"`}, "android_package": {`"com.1a"`, `"com.a-b"`}, "ios_team_id": {`"abcde12345"`, `"ABC"`},
		"android_sha256_fingerprints": {`["AB:CD"]`, `"AB"`, `[null]`}, "fraud_block_rules": {`["click_reuse"]`, `["unknown"]`},
		"ios_store_url": {`"https://apps.apple.com.evil.example/"`}, "android_store_url": {`"https://notplay.google.com/"`},
		"huawei_store_url": {`"https://huawei.com"`}, "samsung_store_url": {`"https://samsung.com"`},
		"xiaomi_store_url": {`"https://mi.com"`},
		"vivo_store_url":   {`"vivo"`}, "ios_app_scheme": {`"HTTPS"`, `"1a"`}, "android_app_scheme": {`"javascript://"`, `"a b"`},
		"fallback_url": {`"x"`}, "og_title": {`"` + strings.Repeat("a", 151) + `"`}, "mmp_pid": {`"a b"`},
		"mmp_handoff": {`1`}, "strict_fraud_mode": {`"on"`},
		"low_entropy_window_hours": {`0`}, "deterministic_window_hours": {`721`}, "reengagement_window_hours": {`1.5`, `"2"`},
	} {
		for _, value := range values {
			acme.Owner.Post("apps", `{"name":"a","`+field+`":`+value+`}`).WantInvalid(field)
		}
	}
	acme.Owner.Get("apps").Has("data", "[]")
}

func TestALinkBelongsToTheOldestAppUnlessItSays(t *testing.T) {
	n, acme := nodetest.Acme(t)
	first, second := acme.Owner.Post("apps", apitest.App).Field("id"), acme.Owner.Post("apps", `{"name":"Second"}`).Field("id")
	acme.Owner.Post("links", `{"slug":"a"}`).Has("app_id", first)
	acme.Owner.Post("links", `{"slug":"b","app_id":"`+second+`"}`).Has("app_id", second)
	if _, err := n.Commands.DeleteApp(t.Context(), change.Change{Actor: change.Actor{AccountID: acme.ID}, Key: second}); err != nil {
		t.Fatal(err)
	}
	acme.Owner.Get("links").Has("data.0.app_id", "null").Has("data.1.app_id", first)
}

func TestLinkHostsAreThoseThatLinksArePrintedOn(t *testing.T) {
	for settings, host := range map[string]string{
		"PUBLIC_BASE_URL=https://go.example LINK_URL_MODE=path":                           "go.example",
		"PUBLIC_BASE_URL=https://go.example":                                              "go.example",
		"PUBLIC_BASE_URL=https://go.example ROOT_DOMAIN=links.example LINK_URL_MODE=path": "go.example",
		"PUBLIC_BASE_URL=https://acme.links.example ROOT_DOMAIN=links.example":            "acme.links.example",
	} {
		t.Run(settings, func(t *testing.T) {
			_, acme := nodetest.Acme(t, strings.Fields(settings)...)
			acme.Owner.Post("links", `{"slug":"a"}`).Has("url", "https://"+host+"/r/acme/a")
			acme.SDK.Get("sdk-config").Has("link_hosts", `["`+host+`"]`)
		})
	}
}

func TestSDKConfigSelectsAnApp(t *testing.T) {
	_, acme := nodetest.Acme(t, "ROOT_DOMAIN=links.example")
	acme.SDK.Get("sdk-config").Want(200).Has("app_id", "null").Has("username", "acme").Has("environment", "live").
		Has("link_hosts", `["acme.links.example"]`).Has("oem_store_referrers", true).Has("cache_seconds", 3600)
	first := acme.Owner.Post("apps", apitest.App).Field("id")
	second := acme.Owner.Post("apps", `{"name":"b","ios_bundle_id":"com.b.ios","android_package":"com.b.android"}`).Field("id")
	for name, id := range map[string]string{"": first, "com.unknown": first, "com.b.ios": second, "com.b.android": second} {
		acme.SDK.Get("sdk-config?package="+name).Want(200).Has("app_id", id)
	}
}

func TestTheClipboardIsReadOnlyIfAPageCanFillIt(t *testing.T) {
	_, acme := nodetest.Acme(t)
	app := "apps/" + acme.Owner.Post("apps", apitest.App).Field("id")
	other := acme.Owner.Post("apps", `{"name":"b"}`).Field("id")
	template := acme.Owner.Post("link-templates", `{"name":"t","ios_tap_to_store":true}`).Field("id")
	for _, step := range [][3]string{
		{"links/upsert", `{"slug":"other","ios_tap_to_store":true,"app_id":"` + other + `"}`, "false"},
		{"links/upsert", `{"slug":"a","mobile_interstitial":true}`, "null"},
		{"links/a", `{"mobile_interstitial":null}`, "false"},
		{"links/a", `{"template_id":"` + template + `"}`, "null"},
		{"links/a", `{"ios_tap_to_store":false}`, "false"},
		{app, `{"ios_tap_to_store":true}`, "null"},
		{app, `{"read_clipboard_on_install":false}`, "false"},
		{app, `{"read_clipboard_on_install":true}`, "true"},
	} {
		acme.Owner.Put(step[0], step[1]).Field("id")
		acme.SDK.Get("sdk-config").Has("read_clipboard_on_install", step[2])
	}
}
