package postback_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"tapline/node/decisions/postback"
	"tapline/storage/postbacks"
	"tapline/testenv"
)

type object = map[string]any

func sample(t testing.TB, name string, changes object) []byte {
	var body object
	if err := json.Unmarshal([]byte(testenv.ReadSample(t, "paid/apple/"+name+".json")), &body); err != nil {
		t.Fatal(err)
	}
	maps.Copy(body, changes)
	return testenv.Must(json.Marshal(body))
}

func TestTheBuiltInKeysAreApples(t *testing.T) {
	built := map[string][]byte{}
	for id, key := range postback.Apple {
		built[id] = testenv.Must(x509.MarshalPKIXPublicKey(key))
	}
	if got, want := testenv.Must(json.Marshal(built)), sample(t, "public-keys", nil); string(got) != string(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func describe(p postbacks.Postback, refused postback.Refusal) string {
	if refused != "" {
		return string(refused)
	}
	return strings.Join([]string{p.Network, p.Source, p.Kind, string(p.Interaction), "012"[p.Period:][:1], string(p.Value), p.Standing}, " ")
}

func TestApplesExamples(t *testing.T) {
	const first = "6aafb7a5-0170-41b5-bbe4-fe71dedf1e30"
	for _, c := range []struct {
		name    string
		changes object
		want    string
	}{
		{"skan-2.1", nil, "com.example 42 redownload click 0 20 won"},
		{"skan-3.0-win", nil, "example123.skadnetwork 42 redownload click 0 20 won"},
		{"skan-3.0-loss", nil, "example123.skadnetwork 42 redownload click 0  lost"},
		{"skan-4.0", nil, "com.example 5239 download click 0 63 won"},
		{"adattributionkit-development", nil, "development.adattributionkit 1234 re-engagement click 0 24 development"},

		// What a version does not sign is not read.
		{"skan-2.1", object{"did-win": false, "fidelity-type": 0, "postback-sequence-index": 1, "source-identifier": "77"},
			"com.example 42 redownload click 0 20 won"},
		{"skan-4.0", object{"ad-interaction-type": "view", "campaign-id": 1}, "com.example 5239 download click 0 63 won"},
		{"skan-4.0", object{"conversion-value": 0}, "com.example 5239 download click 0 0 won"},
		{"skan-4.0", object{"conversion-value": 64, "coarse-conversion-value": "vast"}, "com.example 5239 download click 0  won"},
		{"skan-4.0", object{"conversion-value": nil, "coarse-conversion-value": "low"}, "com.example 5239 download click 0 low won"},

		{"skan-3.0-loss", object{"did-win": true}, "bad_signature"},
		{"skan-4.0", object{"postback-sequence-index": 1}, "bad_signature"},
		{"skan-4.0", object{"transaction-id": strings.ToUpper(first)}, "bad_signature"},
		{"skan-4.0", object{"app-id": 1}, "bad_signature"},
		{"skan-4.0", object{"attribution-signature": nil}, "bad_signature"},
		{"skan-4.0", object{"transaction-id": first + "\u2063false"}, "malformed"},
		{"skan-4.0", object{"app-id": "525463029"}, "malformed"},
		{"skan-4.0", object{"version": "2.0"}, "unsupported_version"},
		{"skan-4.0", object{"jws-string": "a.b.c"}, "malformed"},
		{"public-keys", nil, "malformed"},
	} {
		if got := describe(postback.Apple.Read(sample(t, c.name, c.changes))); got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.name, c.changes, got, c.want)
		}
	}
}

func TestWhatTheExamplesLack(t *testing.T) {
	key := testenv.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	own := postback.Keys{postback.ProductionKey: &key.PublicKey}
	skan := func(signed, fields string) []byte {
		digest := sha256.Sum256([]byte(strings.ReplaceAll(signed, " ", "\u2063")))
		signature := base64.StdEncoding.EncodeToString(testenv.Must(ecdsa.SignASN1(rand.Reader, key, digest[:])))
		return []byte(`{"ad-network-id":"n","app-id":7,"transaction-id":"t","redownload":false,
			"attribution-signature":"` + signature + `",` + fields + `}`)
	}
	kit := func(keyID, fields string) []byte {
		options := (&jose.SignerOptions{}).WithHeader("kid", keyID)
		signer := testenv.Must(jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, options))
		jws := testenv.Must(signer.Sign([]byte(`{"postback-identifier":"p","advertised-item-identifier":10738027756,
			"ad-network-identifier":"n","source-identifier":"05",` + fields + `}`)))
		return []byte(`{"ad-interaction-type":"view","jws-string":"` + testenv.Must(jws.CompactSerialize()) + `"}`)
	}
	const download = `"did-win":true,"conversion-type":"download"`
	for _, c := range []struct {
		keys postback.Keys
		body []byte
		want string
	}{
		{own, skan("2.2 n 9 7 t false 0 0", `"version":"2.2","campaign-id":9,"source-app-id":0,"fidelity-type":0`), "n 9 download view 0  won"},
		{own, skan("4.0 n 05 7 t false 1 true 2", `"version":"4.0","source-identifier":"05","fidelity-type":1,"did-win":true,
			"postback-sequence-index":2,"coarse-conversion-value":"high"`), "n 05 download click 2 high won"},
		{own, kit(postback.ProductionKey, download), "n 05 download view 0  won"},
		{own, kit(postback.ProductionKey, `"did-win":false,"conversion-type":"redownload"`), "n 05 redownload view 0  lost"},
		{own, kit(postback.ProductionKey, download+`,"postback-sequence-index":3`), "malformed"},
		{own, kit("another", download), "unknown_key"},
		{postback.Apple, kit(postback.ProductionKey, download), "bad_signature"},
	} {
		if got := describe(c.keys.Read(c.body)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.body, got, c.want)
		}
	}
}

func FuzzNoChangeToAnExampleMakesAnotherPostback(f *testing.F) {
	signed := map[postbacks.Postback]bool{}
	signedPart := func(p postbacks.Postback) postbacks.Postback {
		p.Value, p.Interaction = "", ""
		return p
	}
	for _, name := range []string{"skan-2.1", "skan-3.0-win", "skan-3.0-loss", "skan-4.0", "adattributionkit-development"} {
		p, _ := postback.Apple.Read(sample(f, name, nil))
		signed[signedPart(p)] = true
		f.Add(sample(f, name, nil))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if p, refused := postback.Apple.Read(body); refused == "" && !signed[signedPart(p)] {
			t.Errorf("Apple never signed %+v", p)
		}
	})
}
