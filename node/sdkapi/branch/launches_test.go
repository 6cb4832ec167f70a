package branch_test

import (
	"net/url"
	"testing"
	"time"

	"tapline/testenv"
	"tapline/testenv/branchtest"
	"tapline/testenv/sdktest"
)

func TestTheLaunchSequences(t *testing.T) {
	play(t, map[string]func(*scene){
		"Android's first launch brings the referrer, and then its queued events": func(s *scene) {
			tap := s.pixelTap("x")
			decodedOnce := testenv.Must(url.QueryUnescape(s.Referrer(tap)))
			first := s.pixel.Launch(keys{"install_referrer_extras": decodedOnce, "app_store": "PlayStore"})
			s.leadsTo(first, "x", true)
			s.gets(first, "+is_first_session", true, "+click_timestamp", float64(tap.ClickedAt/1000), "~referring_link", s.link("x"))
			s.pixel.Event("COMPLETE_TUTORIAL")
			s.has("app_installs", "id; match_source; matched_click_id", s.pixel.Token+"|referrer|"+tap.ID)
			s.has("events", "event_name; matched_slug; install_id", "COMPLETE_TUTORIAL|x|"+s.pixel.Token)

			next := s.pixel.Launch()
			s.leadsNowhere(next)
			s.gets(next, "+is_first_session", false)
			next.Has("randomized_device_token", first.Field("randomized_bundle_token"))
			s.has("device_days", "device_id; app_version; os", "pixel|3.2.0|android")
			s.has("app_opens", "slug")
		},
		"Android repeats a failed first launch under a new request id": func(s *scene) {
			s.pixelTap("x")
			launch := s.pixel.LaunchRequest()
			lost := s.pixel.Send(launch)
			s.pixel.Send(launch.Retried()).Has("data", lost.Field("data"))
			again := s.pixel.Launch()
			s.leadsTo(again, "x", false)
			s.gets(again, "+is_first_session", true)
			s.has("app_installs", "id; is_reinstall", lost.Field("randomized_bundle_token")+"|0")
		},
		"with no anon_id a retry is known by its request id": func(s *scene) {
			launch := s.pixel.LaunchRequest(keys{"anon_id": nil})
			s.pixel.Start(launch)
			s.pixel.Start(launch.Retried())
			s.has("app_installs", "attempt", "1")
		},
		"an organic install": func(s *scene) {
			first := s.pixel.Launch(keys{"install_referrer_extras": "utm_source=google-play&utm_medium=organic"})
			s.leadsNowhere(first)
			s.gets(first, "+is_first_session", true, "+non_branch_link", nil)
		},
		"iOS with no paste has only the fingerprint": func(s *scene) {
			s.iphoneTap("x")
			s.leadsTo(s.iphone.Launch(), "x", false)
			s.has("app_installs", "match_source; matched_slug", "fingerprint|x")
		},
		"iOS with a paste": func(s *scene) {
			s.leadsTo(s.iphone.Launch(keys{"local_url": s.Copied(s.farTap("y"))}), "y", true)
			s.has("app_installs", "match_source; matched_slug", "clipboard|y")
			s.has("app_opens", "slug")
		},
		"iOS's paste button claims the install, and is no open": func(s *scene) {
			copied := s.Copied(s.farTap("y"))
			s.leadsNowhere(s.iphone.Launch())
			paste := s.iphone.LaunchRequest(keys{"local_url": copied, "universal_link_url": copied})
			for _, request := range []branchtest.Request{paste, paste.Retried()} {
				second := s.iphone.Start(request)
				s.leadsTo(second, "y", true)
				s.gets(second, "+is_first_session", false)
			}
			s.has("app_installs", "match_source; matched_slug; claim_source", "clipboard|y|paste_control")
			s.has("app_opens", "slug")
			s.has("clicks", "source", "web")
		},
		"a pasted link with no click still leads to its screen": func(s *scene) {
			s.iphone.Launch()
			s.leadsTo(s.iphone.Launch(keys{"local_url": s.link("x"), "universal_link_url": s.link("x")}), "x", true)
			s.has("app_installs", "matched", "0")
		},
		"a referrer that came late is claimed, and told once": func(s *scene) {
			s.pixel.Launch()
			referrer := keys{"install_referrer_extras": s.Referrer(s.farTap("x"))}
			late := s.pixel.LaunchRequest(referrer)
			s.leadsTo(s.pixel.Start(late), "x", true)
			s.leadsTo(s.pixel.Start(late.Retried()), "x", true)
			s.leadsNowhere(s.pixel.Launch(referrer))
			s.has("app_installs", "matched_slug; claim_source", "x|late_referrer")
		},
		"an Apple token that came late does not send the app to its link again": func(s *scene) {
			s.iphoneTap("x")
			s.iphone.Launch()
			s.leadsNowhere(s.iphone.Launch(keys{"apple_attribution_token": "from-apple"}))
			s.has("app_installs", "asa_token; asa_status; matched_slug", "from-apple|pending|x")
		},
		"a second install brings the token that the first lacked": func(s *scene) {
			s.iphone.Send(s.iphone.LaunchRequest())
			s.iphone.Launch(keys{"apple_attribution_token": "from-apple"})
			s.has("app_installs", "asa_token", "from-apple")
		},
		"a warm open by link counts once, and iOS's plain open after it not at all": func(s *scene) {
			s.iphone.Launch()
			open := s.iphone.LaunchRequest(s.iphone.URL(s.link("x")+"?utm_source=mail"), keys{"initial_referrer": "https://mail.example"})
			s.leadsTo(s.iphone.Start(open), "x", true)
			s.gets(s.iphone.Start(open.Retried()), "fruit", "x", "~channel", "mail", "+is_first_session", false)
			s.leadsNowhere(s.iphone.Launch())
			s.has("app_opens", "slug; device_id; install_id; app_version", "x|iphone|"+s.iphone.Token+"|3.2.0")
			s.has("clicks", "source; os; launch_referrer; sdk_name", "mobile_app|iOS 18.1|https://mail.example|branch-ios")
		},
		"a URL on an install is an open, and comes before the deferred link": func(s *scene) {
			referrer := keys{"install_referrer_extras": s.Referrer(s.pixelTap("x"))}
			s.pixel.Send(s.pixel.LaunchRequest(referrer, s.pixel.URL(s.link("y")))) // its answer is lost
			first := s.pixel.Launch(referrer, s.pixel.URL(s.link("y")))
			s.leadsTo(first, "y", true)
			s.gets(first, "+is_first_session", true)
			s.has("app_installs", "matched_slug", "x")
			s.has("app_opens", "slug; install_id", "y|"+s.pixel.Token)
		},
		"a login travels on the next event or open, and makes one signup": func(s *scene) {
			s.pixel.Launch()
			s.pixel.Identity = "ada"
			s.pixel.Event("LOGIN")
			s.pixel.Launch().Has("identity", "ada")
			s.Settle()
			s.pixel.Launch()
			s.has("events", "type; event_name; customer_id", "identify||ada", "lead|signup|ada", "custom|LOGIN|ada")
		},
		"after a logout no stored identity comes back, and events are nobody's": func(s *scene) {
			for _, phone := range []*branchtest.Phone{s.iphone, s.pixel} {
				phone.Identity = " ada "
				phone.Launch()
				phone.Identity = ""
				phone.Launch() // branchtest.Faults compares the identity with the request's
				phone.Event("looked")
			}
			s.pixel.Launch(keys{"identity": "bnc_no_value"})
			s.has("events", "type; customer_id", "identify|ada", "identify|ada", "lead|ada", "custom|", "custom|")
		},
	})
}

func TestWhatOpensTheApp(t *testing.T) {
	const pattern = `^(?i)((http|https):\/\/).*[\/|?|#].*\b(password|o?auth|o?auth.?token|access|access.?token)\b`
	play(t, map[string]func(*scene){
		"each key that holds a URL": func(s *scene) {
			s.pixel.Launch()
			scheme := "shop://item?dtg_l=" + url.QueryEscape(s.Username+"/x")
			for _, arrival := range []keys{
				{"android_app_link_url": s.link("x"), "external_intent_uri": s.link("x")},
				{"universal_link_url": s.link("x")},
				{"push_identifier": s.link("x")},
				{"external_intent_uri": scheme},
				{"external_intent_uri": s.link("x") + "?link_click_id=7", "link_identifier": "7"},
				{"android_app_link_url": "bnc_no_value", "external_intent_uri": scheme},
			} {
				s.leadsTo(s.pixel.Launch(arrival), "x", true)
			}
			s.has("app_opens", "count(*)", "6")
		},
		"a scheme URL that follows a tap is that tap": func(s *scene) {
			s.pixel.Launch()
			tap := s.pixelTap("x")
			s.leadsTo(s.pixel.Open("shop://open?"+s.Referrer(tap)), "x", true)
			s.has("clicks", "source", "mobile_app")
			s.has("app_opens", "click_id", tap.ID)
		},
		"the screen is the platform's, or the URL's": func(s *scene) {
			s.Owner.Put("links/x", keys{"ios_deep_link_path": "ios/x", "android_deep_link_path": "android/x"}).Want(200)
			s.gets(s.pixel.Open(s.link("x")), "$deeplink_path", "android/x")
			s.gets(s.iphone.Open(s.link("x")), "$deeplink_path", "ios/x")
			s.gets(s.pixel.Open(s.link("x")+"?dec_deeplink=cart"), "$deeplink_path", "cart", "$android_deeplink_path", "cart")
		},
		"a link cannot forge a key or start a validator": func(s *scene) {
			s.Owner.Put("links/x", keys{"metadata": keys{
				"fruit": "x", "+match_guaranteed": true, "+non_branch_link": "x", "+is_first_session": 7, "bnc_validate": true,
			}}).Want(200)
			s.iphoneTap("x")
			s.leadsTo(s.iphone.Launch(), "x", false)
		},
		"a foreign URL goes back to the app and nowhere else": func(s *scene) {
			other := sdktest.NewWorld(s.T, s.Node)
			for _, foreign := range []string{
				"https://login.example/oauth?access_token=hush-hush", "shop://auth#access_token=hush-hush",
				"https://" + other.Username + ".links.example/x?hush-hush", s.link("unknown?hush-hush"), "hush-hush %zz",
			} {
				s.iphone.Token = "" // on an install, and then on an open
				for range 2 {
					session := s.iphone.Launch(keys{"external_intent_uri": foreign, "local_url": foreign, "initial_referrer": foreign})
					s.leadsNowhere(session)
					s.gets(session, "+non_branch_link", foreign)
				}
			}
			s.iphone.Launch(s.iphone.URL(s.link("x")), keys{"initial_referrer": "https://mail.example/reset/hush-hush?t=hush-hush"})
			s.has("clicks", "launch_referrer", "https://mail.example")
			s.nowhereHolds("hush-hush")
		},
		"iOS reports a link with a word of the skip list, and Android only the pattern": func(s *scene) {
			s.Owner.Post("links", keys{"slug": "early-access", "metadata": keys{"fruit": "early"}}).Want(201)
			s.leadsTo(s.iphone.Launch(keys{"external_intent_uri": s.link("early-access")}), "early", true)
			s.gets(s.pixel.Launch(keys{"external_intent_uri": pattern}), "+clicked_branch_link", false, "+non_branch_link", nil)
		},
		"a paused or expired link starts a plain session": func(s *scene) {
			s.Owner.Put("links/x", keys{"disabled": true}).Want(200)
			s.Exec(`UPDATE links SET expires_at = ? WHERE user_id = ? AND slug = 'y'`, s.ago(time.Hour), s.ID)
			for _, slug := range []string{"x", "y"} {
				s.gets(s.pixel.Open(s.link(slug)), "+clicked_branch_link", false, "+non_branch_link", nil)
			}
			s.has("app_opens", "slug")
			s.has("device_days", "device_id", "pixel")
		},
	})
}
