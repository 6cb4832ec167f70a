package branchlink_test

import (
	"encoding/base64"
	"testing"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/storage/links"
)

// Whatever a long link holds, it leads nowhere that it may not, and says the same when it is written again.
func FuzzLongLink(f *testing.F) {
	f.Add("tags=a&tags=A&stage=1&source=ios", `{"$deeplink_path":"/a","$ios_url":"https://a.example","~id":1}`)
	f.Add("channel=%FF+&type=1&duration=-1", "{\"a\":\"\x01\\\"\",\"$og_title\":[]}")
	f.Fuzz(func(t *testing.T, query, data string) {
		nowhere := func(string) bool { return false }
		request := branchlink.ReadLong(routing.ReadQuery(query + "&data=" + base64.StdEncoding.EncodeToString([]byte(data))))
		settings := request.Settings(nowhere)
		if settings.Target != "" || settings.RedirectURL != "" || settings.FallbackURL != "" || len(settings.RoutingRules) > 0 {
			t.Errorf("it leads somewhere: %+v", settings)
		}
		again := branchlink.ReadLong(routing.ReadQuery(request.LongURL("")))
		kept, _ := links.CarriedBy(settings.AsQuery())
		for _, other := range []links.Settings{again.Settings(nowhere), kept} {
			if branchlink.Fingerprint(other) != branchlink.Fingerprint(settings) {
				t.Errorf("%+v became %+v", settings, other)
			}
		}
	})
}
