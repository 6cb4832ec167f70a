package links

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"tapline/storage/links"
)

func FuzzAnAssociationFileListsOnlyAnAppThatItNames(f *testing.F) {
	f.Add([]byte(`{"applinks":{"details":[{"appIDs":["TEAM.a.b"],"components":[{"/":"*"}]}]}}`))
	f.Add([]byte(`[{"target":{"package_name":"a.b","sha256_cert_fingerprints":["AA","BB"]}}]`))
	f.Add([]byte(`[{"target":{"package_name":"c.d","sha256_cert_fingerprints":["AA","BB"]}},null]`))
	app := links.App{}
	app.IOSTeamID, app.IOSBundleID, app.AndroidPackage = "TEAM", "a.b", "a.b"
	app.AndroidFingerprints = []string{"AA", "BB"}
	f.Fuzz(func(t *testing.T, body []byte) {
		var texts []any
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			texts = append(texts, token)
		}
		names := func(text any) bool { return json.Valid(body) && slices.Contains(texts, text) }
		if appleLists(body, app) && !names("TEAM.a.b") {
			t.Error("it passes for Apple")
		}
		if googleLists(body, app) && (!names("a.b") || !names("AA") || !names("BB")) {
			t.Error("it passes for Google")
		}
	})
}
