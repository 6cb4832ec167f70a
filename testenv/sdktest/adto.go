package sdktest

import (
	"net/url"
	"regexp"
	"strings"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/secret"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// AdTo returns an account's SDK as flutter_adto 1.2.0 calls: with an adopted key of AdTo's, and none of DecTog's names.
func AdTo(n *nodetest.Node, account nodetest.Account) apitest.Client {
	t, key := account.SDK.T, "adto_pub_"+secret.RandomHex(16)
	t.Helper()
	if _, err := n.Issuer.AdoptKey(t.Context(), change.Operator.In(account.ID), key, auth.Grants{}); err != nil {
		t.Fatal(err)
	}
	return account.SDK.WithKey(key).SigningAsAdTo().
		With("X-Adto-Sdk", "flutter_adto/1.2.0").With("User-Agent", "AdtoSDK/1.2.0 (android)")
}

// SpeakAdTo makes the world's SDK flutter_adto, and has Referrer and Copied use its tags.
func (w *World) SpeakAdTo() { w.SDK, w.tags = AdTo(w.Node, w.Account), "adto_" }

var adToClickTag = regexp.MustCompile(`[?&]adto_(click|l)=[^&#\s]`)

// AdToSendsPaste reports whether flutter_adto would report one of the account's URLs, from the pasteboard.
func AdToSendsPaste(text string) bool { return len(text) <= 2048 && adToClickTag.MatchString(text) }

// AdToClick is the body that flutter_adto posts to clicks when an app URL opens it, or nil if it ignores the URL.
func AdToClick(appURL, platform string) map[string]any {
	appURL, _, _ = strings.Cut(appURL, "#")
	_, text, _ := strings.Cut(appURL, "?")
	query, _ := url.ParseQuery(text) // a bad pair is left out
	_, slug, named := strings.Cut(query.Get("adto_l"), "/")
	if !named {
		return nil
	}
	params := object{}
	for key := range query {
		if strings.HasPrefix(key, "adto_") {
			params[key] = query.Get(key)
		}
	}
	body := object{"slug": slug, "platform": platform, "device_type": "mobile", "is_mobile_app": true, "link_params": params}
	if id := query.Get("adto_click"); id != "" {
		body["click_id"] = id
	}
	return body
}
