package branch_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tapline/node/decisions/branchsdk"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/testenv/apitest"
	"tapline/testenv/branchtest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

func TestWhichKeysAreTaken(t *testing.T) {
	launch := func(s *scene, key string) apitest.Response {
		return s.pixel.Send(s.pixel.LaunchRequest(keys{"branch_key": key}))
	}
	play(t, map[string]func(*scene){
		"only an SDK key's digits": func(s *scene) {
			server := s.Owner.Post("server-keys", keys{"name": "shop", "access": "write"}).Field("key")
			for _, key := range []string{
				"", s.SDK.Key, "key_live_hcnegAumkH7Kv18M8AOHhfgiohpXq5tB", "key_live_" + strings.Repeat("0", 32),
				branchsdk.Key(s.Owner.Key), branchsdk.Key(server), s.pixel.Key + "0",
			} {
				launch(s, key).Want(http.StatusUnauthorized)
			}
			s.recordedNothing()
		},
		"one that was adopted from AdTo": func(s *scene) {
			key := "adto_pub_" + strings.Repeat("ab", 16)
			_, err := s.Issuer.AdoptKey(s.T.Context(), change.Operator.In(s.ID), key, auth.Grants{})
			s.Must(err)
			launch(s, branchsdk.Key(key)).Want(http.StatusOK)
			s.has("app_installs", "device_id", "pixel")
		},
		"key_test_ never reaches live data": func(s *scene) {
			test := branchsdk.Key(s.Owner.Post("account/test-environment", nil).Field("sdk_key"))
			launch(s, test).Want(http.StatusOK)
			launch(s, strings.Replace(test, "live", "test", 1)).Want(http.StatusOK)
			launch(s, strings.Replace(s.pixel.Key, "live", "test", 1)).Want(http.StatusUnauthorized)
			s.recordedNothing()
		},
		"a revoked one shows on the app's page": func(s *scene) {
			made := s.Owner.Post("sdk-keys", keys{"name": "old"})
			launch(s, branchsdk.Key(made.Field("key"))).Want(http.StatusOK)
			s.Owner.Delete("sdk-keys/" + made.Field("id"))
			launch(s, branchsdk.Key(made.Field("key"))).Want(http.StatusUnauthorized)
			s.has("(SELECT * FROM sdk_calls WHERE kind = 'refused')", "route; code", "POST /branch/v1/install|revoked_api_key")
		},
	})
}

func TestWhatIsNotServed(t *testing.T) {
	play(t, map[string]func(*scene){
		"every failure has Branch's shape": func(s *scene) {
			for _, c := range []struct {
				method, path, body string
				want               int
			}{
				{"GET", "/sdk/uriskiplist_v1.json", "", 404},
				{"GET", "/v1/app-link-settings/" + s.pixel.Key, "", 404},
				{"GET", "/v1/open", "", 404},
				{"PUT", "/v1/url", "{}", 404},
				{"POST", "/", "nonsense", 404},
				{"POST", "/v1/open", "branch_key=" + s.pixel.Key, 400},
				{"POST", "/v1/open", "[]", 400},
				{"POST", "/v1/open", "", 401},
				{"POST", "/v1/open", strings.Repeat(" ", 256<<10+1), 413},
			} {
				answer := s.pixel.Client.Do(c.method, "/branch"+c.path, c.body).Want(c.want)
				if faults := branchtest.Faults(branchtest.Request{Path: c.path}, answer); faults != nil {
					s.T.Errorf("%s %s: %q", c.method, c.path, faults)
				}
			}
		},
		"an unknown route and an unread version are noted, and the version is served": func(s *scene) {
			s.iphone.Launch()
			s.iphone.Post("/v1/qr-code", keys{"sdk": nil}).Want(http.StatusOK) // as iOS sends it
			s.pixel.Device["sdk"] = "android6.0.0-beta.0"
			s.pixel.Post("/v3/events/open").Want(http.StatusNotFound)
			s.leadsTo(s.pixel.Open(s.link("x")), "x", true)
			s.has("(SELECT * FROM sdk_calls WHERE kind LIKE 'un%')", "kind; sdk_name; sdk_version; route",
				"unknown_route|branch-android|6.0.0-beta.0|POST /branch/v3/events/open", "unread_version|branch-android|6.0.0-beta.0|")
		},
		"the set-up page is told of each kind of call": func(s *scene) {
			s.pixel.Identity = "ada"
			s.pixel.Open(s.link("x"))
			s.pixel.Purchase(1, "USD", "t1")
			s.has("(SELECT DISTINCT user_id, kind FROM sdk_calls WHERE sdk_name = 'branch-android')", "kind",
				"any", "install", "open", "identify", "event", "purchase")
		},
		"an apiUrl that lacks /branch is told so, and noted": func(s *scene) {
			launch := s.iphone.LaunchRequest()
			s.iphone.Client.Post("/v1/install", launch.Body).Want(http.StatusNotFound).
				Has("error.code", 404).Has("error.message", "The SDK's apiUrl must end in /branch")
			s.has("(SELECT * FROM sdk_calls WHERE sdk_name = 'branch-ios')", "kind; route", "unknown_route|POST /v1/install")
		},
		"an apiUrl may end in a slash": func(s *scene) {
			s.iphone.Client.Post("/branch//v1/install", s.iphone.LaunchRequest().Body).Want(http.StatusOK)
		},
		"a link named branch keeps its paths": func(s *scene) {
			s.Owner.Post("links", keys{"slug": "branch", "target": "https://shop.example/stores", "forward_path": true}).Want(201)
			s.Visitor().With("Host", s.Username+".links.example").Get("/branch/berlin").LeadsTo("https://shop.example/stores/berlin")
		},
		"the document leaves these routes out": func(s *scene) {
			if strings.Contains(s.Visitor().Get("/openapi.json").Want(http.StatusOK).Body, "v1/install") {
				s.T.Error("/openapi.json describes Branch's routes")
			}
		},
	})
}

func TestLimitsByDeviceAndByAddress(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "RATE_LIMIT_DEVICE=2", "RATE_LIMIT_IP=3")
	s := newScene(sdktest.NewWorld(t, n))
	n.NextMinute()
	s.pixel.Identity = "ada"
	s.pixel.Launch()
	s.pixel.Launch() // a launch is one call, however many routes it runs
	s.pixel.Send(s.pixel.LaunchRequest()).Want(http.StatusTooManyRequests)
	for range 20 {
		s.pixel.Event("looked")
	}
	s.pixel.Send(s.pixel.EventRequest("PURCHASE")).Want(http.StatusServiceUnavailable) // which iOS keeps

	n.NextMinute()
	for i := range 30 {
		branchtest.Android(s.SDK, fmt.Sprint("invented-", i)).Event("looked")
	}
	s.iphone.Send(s.iphone.LaunchRequest()).Want(http.StatusTooManyRequests)
	branchtest.IPhone(s.SDK.With("X-Forwarded-For", sdktest.Elsewhere), "far").Launch()
}
