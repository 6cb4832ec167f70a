package privacy

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

const uuid = "0b9d2c3e-6f41-4a57-9c1d-52e8a7f0b6d4"

// granted knows a name as a customer's id, and anywhere if it may be unique.
func granted(text string) scrubber {
	if text = normalize(text); mayBeUnique(text) {
		return scrubberOf(name{asCustomer, text}, name{anywhere, text})
	}
	return scrubberOf(name{asCustomer, text})
}

func TestScrubbingTakesANameAndLeavesTheRest(t *testing.T) {
	for _, c := range []struct{ name, column, text, want string }{
		{"alice", "link_params", `{"campaign":"spring","referrer":"alice"}`, `{"campaign":"spring"}`},
		{"alice", "link_params", `{"deep_link":"/profile/alice?tab=1"}`, `{"deep_link":"/profile/?tab=1"}`},
		{"alice", "launch_referrer", `https://x.example/i?a=1&dec_referrer=alice#top`, `https://x.example/i?a=1&dec_referrer=#top`},
		{"alice", "install_referrer", `u=https%3A%2F%2Fx%3Fref%3Dalice&k=1`, `u=https%3A%2F%2Fx%3Fref%3D&k=1`},
		{"alice", "metadata", `{"friend":["bob","alice"],"n":1.50}`, `{"friend":["bob",null],"n":1.50}`},
		{"alice", "metadata", `{"raw":"{\"user\":\"\\u0061lice\"}"}`, `{"raw":"{}"}`},
		{"alice", "data", `{"event":{"customer_id":"alice","metadata":{"invited_by":"alice"}}}`,
			`{"event":{"customer_id":null,"metadata":{}}}`},
		{uuid, "data", `{"link":{"tags":["` + uuid + `","vip"]}}`, `{"link":{"tags":["vip"]}}`},
		{"42", "metadata", `{"user_id":42,"quantity":42}`, `{"quantity":42}`},
		{"42", "launch_referrer", `https://x.example/users/42/page/42`, `https://x.example/users//page/42`},
		{"team/leaver 1", "forwarded_query", `{"next":"/a?user=team%2Fleaver+1"}`, `{"next":"/a?user="}`},
		{"auth0|5f1c2b", "metadata", `{"auth0|5f1c2b":true,"b":"<b>"}`, `{"b":"<b>"}`},
		{"Ann+x@Example.com", "utm_campaign", `ann x@example.com`, ``},
		{"ann+x@example.com", "og_title", `Ann (ann+x@example.com) invites you.`, `Ann () invites you.`},
		{"ann@example.com", "launch_referrer", `a?b=c%3FE%3DANN%2540example.com`, `a?b=c%3FE%3D`},
		{"+49 170 1234567", "forwarded_query", `{"t":"0049 (170) 123-4567"}`, `{}`},
		{"zoë-ünique", "metadata", `{"ref":"zo%C3%AB-%C3%BCnique"}`, `{}`},
		{"+491701234567", "metadata", `{"note":"Call +491701234567."}`, `{"note":"Call ."}`},
		{uuid, "og_image_url", `https://cdn.example/avatar_` + uuid + `.png`, `https://cdn.example/avatar_.png`},
		{uuid, "external_id", `invite-` + uuid, ``},
	} {
		if got := granted(c.name).column(c.column, c.text); got != c.want {
			t.Errorf("%s without %s is %s, want %s", c.text, c.name, got, c.want)
		}
		if !bytes.Contains(fold(nil, c.text), fold(nil, normalize(c.name))) {
			t.Errorf("a search for %s would pass over %s", c.name, c.text)
		}
	}
}

func TestScrubbingLeavesWhatOnlyLooksLikeAName(t *testing.T) {
	for _, c := range []struct{ name, column, text string }{
		{"alice", "metadata", `{"b": "malice", "a": "alice2", "book": "alice in wonderland"}`},
		{"alice-7f3a", "link_params", `{"referrer":"alice-7f3a-2"}`},
		{"bob@example.com", "metadata", `{"a":"jim.bob@example.com","b":"bob@example.com.au"}`},
		{"42", "forwarded_query", `{"page":"42","users":"42"}`},
		{"1", "metadata", `{"mobile":1,"invite":"1"}`},
		{"facebook", "utm_source", `facebook`},
		{"facebook", "link_params", `{"campaign":"facebook"}`},
		{"premium", "metadata", `{"plan":"premium"}`},
		{"google.com", "referrer", `google.com`},
		{"organic", "install_referrer", `organic`},
		{"120210000456789", "utm_campaign", `120210000456789`},
		{"ios", "target", `https://example.com/install/ios?order_by=ios`},
		{uuid, "routing_rules", `[{"target":"https://example.com/p/` + uuid + `"}]`},
		{"android", "data", `{"device":{"os":"android"}}`},
		{"pricing", "target", `https://example.com/pricing`},
		{"00000000-0000-0000-0000-000000000000", "metadata", `{"a":"","b":0,"c":"0000000"}`},
		{"alice", "metadata", strings.Repeat("a=%25", 20_000)},
	} {
		if got := granted(c.name).column(c.column, c.text); got != c.text {
			t.Errorf("%.80s without %s became %.80s", c.text, c.name, got)
		}
	}
}

// Whatever an app sent, its metadata must stay JSON.
func FuzzScrubbing(f *testing.F) {
	f.Add("ann@example.com", `{"a":["x?e=ann%40example.com",1]}`)
	f.Add("alice-7f3a", `{"a":"%\\u/alice-7f3a%"}`)
	f.Fuzz(func(t *testing.T, name, text string) {
		clean := granted(name).column("metadata", text)
		if strings.HasPrefix(text, "{") && clean != "" && json.Valid([]byte(text)) && !json.Valid([]byte(clean)) {
			t.Errorf("%q without %q is %q", text, name, clean)
		}
	})
}
