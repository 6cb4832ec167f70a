package branch_test

import (
	"fmt"
	"maps"
	"net/url"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/branchtest"
	"tapline/testenv/sdktest"
)

const (
	day  = sdktest.Day
	adID = "38400000-8cf0-11bd-b23e-10b96e40000d"
)

func TestAnInstallsFields(t *testing.T) {
	const device = "sdk_name; sdk_version; os; os_version; os_build; device_id; device_manufacturer; device_model; " +
		"screen_width; screen_height; screen_density; language; connectivity_type; app_version; package_name"
	play(t, map[string]func(*scene){
		"Android": func(s *scene) {
			launch := s.pixel.LaunchRequest(keys{
				"connection_type": "mobile", "google_advertising_id": adID, "lat_val": 1, "retryNumber": 2,
				"install_referrer_extras": "utm_source=ads", "app_store": "GalaxyStore", "clicked_referrer_ts": 1700000001,
				"install_begin_ts": 1700000002, "clicked_referrer_server_ts": 1700000003, "install_begin_server_ts": 1700000004,
			})
			s.pixel.Start(launch)
			s.has("app_installs", device, "branch-android|5.21.2|android|15|AP4A.250105.002|pixel|Google|pixel 8|1080|2400|2.625|de_DE|cellular|3.2.0|")
			s.has("app_installs", "referrer_store; referrer_click_ts; install_begin_ts; referrer_click_server_ts; install_begin_server_ts",
				"samsung|1700000001000|1700000002000|1700000003000|1700000004000")
			s.has("app_installs", "attempt; created_at_client; install_time",
				fmt.Sprint("3|", launch.Body["branch_sdk_request_timestamp"], "|", launch.Body["latest_install_time"]))
			s.has("ad_identifiers", "ad_id; ad_tracking_limited", adID+"|1")
		},
		"iOS, whose hardware id can be the advertising id": func(s *scene) {
			s.iphone.Launch(keys{
				"ios_bundle_id": "com.orchard.app", "hardware_id": adID, "hardware_id_type": "idfa", "opted_in_status": "authorized",
			})
			s.has("app_installs", device, "branch-ios|3.14.0|ios|18.1|22B83|iphone|Apple|iphone17,1|1206|2622|3|de_DE|wifi|3.2.0|com.orchard.app")
			s.has("app_installs", "update_time = install_time; web_user_agent LIKE 'Mozilla%'", "1|1")
			s.has("ad_identifiers", "ad_id; ad_tracking_limited", adID+"|0")
		},
		"a Fire tablet that tells only its API level": func(s *scene) {
			s.pixel.Launch(keys{"os": "AMAZON_FIRE", "os_version_android": nil, "advertising_ids": keys{"fire_ad_id": adID}})
			s.has("app_installs", "os; os_version", "android|35")
			s.has("ad_identifiers", "ad_id", adID)
		},
		"Meta's referrer, which Android has decoded and calls Play's": func(s *scene) {
			s.Configure(keys{"meta_decryption_key": sdktest.MetaKey})
			s.pixel.Launch(keys{
				"install_referrer_extras": testenv.Must(url.QueryUnescape(sdktest.MetaReferrer())),
				"app_store":               "PlayStore", "is_meta_ct": true, "clicked_referrer_ts": s.ago(time.Hour) / 1000,
			})
			s.has("app_installs", "install_referrer; referrer_click_ts; meta_referrer_is_ct", "||1")
			s.SDK.Get("attribution?install_id="+s.pixel.Token).Has("ad_campaign.campaign", "Winter")
		},
		"every key is optional, and one of the wrong type is left out": func(s *scene) {
			s.pixel.Start(branchtest.Request{Path: "/v1/install", Body: keys{"branch_key": s.pixel.Key}})
			s.pixel.Start(branchtest.Request{Path: "/v1/open", Body: keys{"branch_key": s.pixel.Key, "randomized_bundle_token": s.pixel.Token}})
			s.iphone.Launch(keys{"model": 7, "screen_dpi": "x", "latest_install_time": "now", "local_url": []int{1}, "update": keys{}})
			s.has("app_installs", "device_id; device_model; install_state", "||install", "iphone||install")
		},
	})
}

func TestExistingUsersAreNotNew(t *testing.T) {
	cases := map[string]func(*scene){
		"Branch's own tokens are exchanged once": func(s *scene) {
			s.iphoneTap("x")
			for range 2 {
				s.iphone.Token = "1234567890123456789"
				session := s.iphone.Open(s.link("y"))
				s.gets(session, "+is_first_session", false, "fruit", "y")
			}
			s.has("app_installs", "id; install_state; matched", s.iphone.Token+"|update|0")
			s.has("app_opens", "install_id", s.iphone.Token, s.iphone.Token)
		},
		"an event with Branch's token goes by its device": func(s *scene) {
			s.pixel.Launch()
			install := s.pixel.Token
			s.pixel.Token = "1234567890123456789"
			s.pixel.Event("looked")
			s.has("events", "install_id; credit_basis", install+"|device")
		},
		"an install that is gone is recovered": func(s *scene) {
			gone := storage.NewID()
			s.pixel.Token = gone
			s.gets(s.pixel.Launch(), "+is_first_session", false)
			s.has("app_installs", "id; is_reinstall; recovered_from", s.pixel.Token+"|1|"+gone)
		},
		"another account's token gets nothing of it": func(s *scene) {
			other := newScene(sdktest.NewWorld(s.T, s.Node))
			other.pixel.Open(other.link("x"))
			s.pixel.Token = other.pixel.Token
			s.pixel.Send(s.pixel.UserDataRequest("/v1/cpid/latd")).Has("last_attributed_touch_data", "{}")
			s.pixel.Event("looked")
			s.has("events", "open_slug", "")
		},
		"a later change of key neither counts nor routes again": func(s *scene) {
			s.iphone.Launch(keys{"local_url": s.Copied(s.farTap("x"))})
			token := s.iphone.Token
			s.iphone.Token = ""
			session := s.iphone.Launch(keys{"branch_sdk_request_timestamp": s.ago(-90 * day)})
			s.gets(session, "+clicked_branch_link", false, "+is_first_session", false)
			s.has("app_installs", "id", token)
		},
		"one who is logged in is no signup": func(s *scene) {
			s.pixel.Identity, s.iphone.Identity, s.iphone.Token = "ada", "bo", "1234567890123456789"
			s.pixel.Launch(keys{"update": 2})
			s.iphone.Launch()
			s.has("events", "type; customer_id", "identify|ada", "identify|bo")
		},
		"the referrer that once brought one opens nothing, unless it is of today": func(s *scene) {
			old := s.Tap("x", 3*day, sdktest.PixelTap())
			s.leadsNowhere(s.pixel.Launch(keys{"update": 2, "install_referrer_extras": s.Referrer(old)}))
			recent := keys{"update": 2, "install_referrer_extras": s.Referrer(s.pixelTap("y"))}
			s.leadsTo(branchtest.Android(s.SDK, "another").Launch(recent), "y", true)
		},
		"tokens that a backup restored are a reinstall, which gets its link": func(s *scene) {
			s.pixel.Launch()
			first := s.pixel.Token
			s.Advance(2 * day)
			s.pixelTap("x")
			s.pixel.Installation["latest_install_time"], s.pixel.Installation["update"] = s.ago(time.Second), 2
			open := s.pixel.LaunchRequest()
			for _, request := range []branchtest.Request{open, open.Retried()} {
				s.gets(s.pixel.Start(request), "fruit", "x", "+is_first_session", true)
			}
			s.leadsNowhere(s.pixel.Launch())
			s.has("app_installs", "id; is_reinstall; matched_slug", first+"|0|", s.pixel.Token+"|1|x")
		},
		"but not on tvOS, whose install time is that of each launch": func(s *scene) {
			s.iphone.Device["os"] = "tv_OS"
			s.iphone.Launch()
			s.Advance(day)
			s.iphone.Launch(keys{"latest_install_time": s.ago(0)})
			s.has("app_installs", "is_reinstall", "0")
		},
		"Android's other hardware id is the same device": func(s *scene) {
			s.pixel.Launch()
			s.pixel.Device["hardware_id"] = "a-stored-uuid"
			s.pixel.Open(s.link("x"))
			s.pixel.Event("looked")
			for _, table := range []string{"device_days", "app_opens", "events"} {
				s.has(table, "device_id", "pixel")
			}
		},
	}
	for name, c := range map[string]struct {
		first, installed, updated time.Duration // before the launch
		more                      keys
		want                      string
	}{
		"a new one":                     {time.Minute, time.Minute, time.Minute, nil, "install"},
		"one that waited a week":        {7 * day, 7 * day, 7 * day, nil, "install"},
		"one that Android calls update": {time.Minute, time.Minute, time.Minute, keys{"update": 2}, "update"},
		"one that was updated since":    {7 * day, 7 * day, time.Hour, nil, "update"},
		"one whose executable is older": {7 * day, 7 * day, 20 * day, nil, "install"},
		"one that had a session today":  {time.Hour, time.Hour, time.Hour, keys{"previous_update_time": 1700000000000}, "update"},
		"one from last year":            {365 * day, 365 * day, 365 * day, nil, "update"},
		"one that was there before":     {365 * day, time.Minute, time.Minute, nil, "reinstall"},
		"an old reinstall":              {365 * day, 90 * day, time.Hour, nil, "update"},
	} {
		cases[name] = func(s *scene) {
			const slow = 400 * day // only the phone's own times are compared
			body := keys{
				"branch_sdk_request_timestamp": s.ago(slow), "first_install_time": s.ago(slow + c.first),
				"latest_install_time": s.ago(slow + c.installed), "lastest_update_time": s.ago(slow + c.updated),
			}
			maps.Copy(body, c.more)
			s.gets(s.iphone.Launch(body), "+is_first_session", c.want != "update")
			s.has("app_installs", "install_state", c.want)
		}
	}
	play(t, cases)
}

func TestAnErasureReachesAllThatTheCallsStored(t *testing.T) {
	play(t, map[string]func(*scene){"of a customer": func(s *scene) {
		const person, device, token = "7d1c9a52-6b0e-4f3a-9c47-e2a85b10d3f6", "device-4711", "play-token-4711"
		phone := branchtest.Android(s.SDK.WithKey(s.Owner.Post("sdk-keys", `{"name":"Phones","links_create":true}`).Field("key")), device)
		phone.Identity = person
		phone.Launch(keys{"google_advertising_id": adID, "install_referrer_extras": s.Referrer(s.pixelTap("x"))})
		phone.Open(phone.Post("/v1/url", keys{"data": keys{"inviter": person}, "tags": []string{person}, "stage": person}).Field("url"))
		phone.Event("PURCHASE", keys{"event_data": keys{"revenue": 5}, "custom_data": keys{"order_id": "GPA.1", "purchase_token": token}})
		s.Settle()
		s.Owner.Delete("customers/" + person).Want(200)
		for _, personal := range []string{person, device, token, adID, phone.Device["anon_id"].(string), "192.168.1.23"} {
			s.nowhereHolds(personal)
		}
	}})
}

func TestConsent(t *testing.T) {
	none := keys{"tracking_disabled": 1, "ios_vendor_id": nil, "hardware_id": nil, "anon_id": nil, "latest_install_time": nil}
	play(t, map[string]func(*scene){
		"each way to say NONE routes, and records nothing": func(s *scene) {
			for _, refusal := range []keys{{"tracking_disabled": true}, {"tracking_disabled": 1}, {"cpp_level": "NONE"}} {
				s.iphone.Token, s.iphone.Identity = "", "ada"
				for _, first := range []bool{true, false} {
					session := s.iphone.Launch(refusal, s.iphone.URL(s.link("x")), keys{"apple_attribution_token": "from-apple"})
					s.leadsTo(session, "x", true)
					s.gets(session, "+is_first_session", first)
				}
			}
			s.iphone.Event("looked", keys{"tracking_disabled": 1})
			s.iphone.Device["cpp_level"] = "NONE"
			s.iphone.Purchase(1, "EUR", "order-1")
			s.recordedNothing()
			s.WantClicks(0)
		},
		"a paste and a referrer route, and no fingerprint does": func(s *scene) {
			tap := s.iphoneTap("x")
			s.leadsNowhere(s.iphone.Launch(none))
			s.iphone.Token = ""
			s.leadsTo(s.iphone.Launch(none, keys{"local_url": s.Copied(tap)}), "x", true)
			again := s.pixel.Launch(keys{"tracking_disabled": true, "install_referrer_extras": s.Referrer(tap), "update": 1})
			s.gets(again, "fruit", "x", "+is_first_session", false)
			s.recordedNothing()
			s.has("clicks", "source", "web")
		},
		"an iPhone that agrees later is then installed, and gets its link": func(s *scene) {
			s.iphoneTap("x")
			s.iphone.Launch(none)
			s.leadsTo(s.iphone.Launch(), "x", false)
			s.has("app_installs", "id; install_state; matched_slug", s.iphone.Token+"|install|x")
		},
		"but not a second time": func(s *scene) {
			s.iphone.Launch(none, keys{"local_url": s.Copied(s.iphoneTap("x"))})
			s.leadsNowhere(s.iphone.Launch())
			s.has("app_installs", "matched_slug", "x")
		},
		"an iPhone that refuses for a while keeps its install": func(s *scene) {
			s.iphone.Launch()
			token := s.iphone.Token
			s.iphone.Launch(none, s.iphone.URL(s.link("x")), keys{"randomized_bundle_token": nil, "randomized_device_token": nil})
			s.iphone.Launch(keys{"anon_id": "a-new-one"}).Has("randomized_bundle_token", token)
			s.has("app_installs", "id", token)
		},
		"what a launch says of ads is stated for its device": func(s *scene) {
			for device, consent := range map[string]keys{
				"silent": {}, "full": {"cpp_level": "FULL", "opted_in_status": "authorized"}, "unasked": {"cpp_level": "FULL"},
				"reduced": {"cpp_level": "REDUCED"}, "eea": {"dma_eea": true, "dma_ad_user_data": false},
			} {
				branchtest.IPhone(s.SDK, device).Launch(consent)
			}
			leaver := branchtest.IPhone(s.SDK, "leaver")
			leaver.Launch()
			leaver.Launch(keys{"cpp_level": "NONE"})
			s.has("consents", "device_id; ads; analytics", "full|1|1", "unasked||1", "reduced|0|1", "eea|0|", "leaver|0|0")
		},
		"the levels between store no advertising id": func(s *scene) {
			for device, consent := range map[string]keys{
				"full": {"cpp_level": "FULL"}, "reduced": {"cpp_level": "REDUCED"}, "minimal": {"cpp_level": "MINIMAL"},
				"eea": {"dma_eea": true, "dma_ad_user_data": false},
			} {
				ads := keys{"hardware_id": adID, "hardware_id_type": "idfa", "apple_attribution_token": "token-" + device}
				branchtest.IPhone(s.SDK, device).Launch(ads, consent)
			}
			s.has("app_installs", "device_id; asa_token; (SELECT ad_id FROM ad_identifiers WHERE install_id = app_installs.id)",
				"full|token-full|"+adID, "reduced|token-reduced|", "minimal||", "eea|token-eea|")
		},
	})
}
