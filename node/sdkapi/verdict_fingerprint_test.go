package sdkapi_test

import (
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

func TestFingerprint(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	high := func(w *sdktest.World, phone object, tap clicks.Tap, collapsed any) {
		w.T.Helper()
		verdict := w.Credited(w.Install(phone), tap, "fingerprint", "high")
		w.Stored(verdict, "match_details ->> 'probability' BETWEEN 0.8 AND 1 AND match_score >= 80", 1)
		w.Stored(verdict, "collapsed_from", collapsed)
	}
	english := func(tap clicks.Tap) clicks.Tap {
		tap.Lang = "en"
		return tap
	}
	sdktest.Run(t, map[string]func(*sdktest.World){
		"model, OS and language agree after 20 hours": func(w *sdktest.World) {
			high(w, sdktest.Pixel, w.Tap("x", 20*time.Hour, sdktest.PixelTap()), "null")
		},
		"but not past the short window on cellular, for another model, an update or a recovery": func(w *sdktest.World) {
			w.Configure(object{"low_entropy_window_hours": 2})
			w.Tap("x", 20*time.Hour, sdktest.PixelTap())
			w.Stored(w.Organic(w.Install(sdktest.Pixel, object{"connectivity_type": "cellular"}), "null", installs.TapsExcluded), "match_details -> 'excluded'", `{"past_window":1}`)
			w.Stored(w.Organic(w.Install(sdktest.Pixel, object{"device_model": "Pixel 9"}), "null", installs.TapsExcluded),
				"match_details -> 'excluded'", `{"other_model":1}`)
			w.Stored(w.Organic(w.Install(sdktest.Pixel, object{"install_state": "update"}), "null", installs.Skipped),
				"match_details ->> 'fingerprint_skipped'", "update")
			w.Organic(w.Install(sdktest.Pixel, object{"recovered_from": "an-old-id"}), "null", installs.Skipped)
			w.Configure(object{"probabilistic_match": false})
			w.Organic(w.Install(sdktest.Pixel), "null", installs.Skipped)
		},
		"the model does not outweigh another OS and language": func(w *sdktest.World) {
			tap := english(sdktest.PixelTap())
			tap.OSMajor = new(int64(14))
			w.Tap("x", 20*time.Hour, tap)
			w.Organic(w.Install(sdktest.Pixel), "low", installs.Mismatch)
		},
		"a fresh tap on another OS is another phone's": func(w *sdktest.World) {
			w.Tap("x", time.Second, sdktest.BareIPhoneTap())
			w.Organic(w.Install(sdktest.IPhone, object{"os_version": "17.6"}), "low", installs.Mismatch)
		},
		"a bare tap of 40 minutes": func(w *sdktest.World) {
			high(w, sdktest.IPhone, w.Tap("x", 40*time.Minute, sdktest.BareIPhoneTap()), "null")
		},
		"a bare tap of 150 minutes is held to the short window": func(w *sdktest.World) {
			w.Configure(object{"low_entropy_window_hours": 2})
			tap := w.Tap("x", 150*time.Minute, sdktest.BareIPhoneTap())
			w.Stored(w.Organic(w.Install(sdktest.IPhone), "null", installs.TapsExcluded), "candidate_count", 0)
			w.Configure(object{"low_entropy_window_hours": nil})
			w.Credited(w.Install(sdktest.IPhone, object{"device_id": "second"}), tap, "fingerprint", "high")
		},
		"a screen keeps the wide window": func(w *sdktest.World) {
			w.Configure(object{"low_entropy_window_hours": 2})
			tap := w.Tap("x", 150*time.Minute, sdktest.BareIPhoneTap())
			w.Beacon(sdktest.ScreenBeacon(tap))
			high(w, sdktest.IPhone, tap, "null")
		},
		"another language only routes, and leaves the tap free": func(w *sdktest.World) {
			tap := w.Tap("x", 40*time.Minute, english(sdktest.BareIPhoneTap()))
			w.Routed(w.Install(sdktest.IPhone), tap)
			w.Credited(w.Install(sdktest.IPhone, object{"device_id": "second", "language": "en_GB"}), tap, "fingerprint", "high")
		},
		"a proof takes its tap from a guess, with what that earned": func(w *sdktest.World) {
			tap := w.Tap("x", 5*time.Minute, sdktest.BareIPhoneTap())
			guessed := w.Credited(w.Install(sdktest.IPhone), tap, "fingerprint", "high")
			w.Owner.Post("events", sdktest.Batch("iphone", guessed.Field("install_id"), `{"type":"conversion","revenue":5}`)).Want(200)
			owner := w.Install(sdktest.IPhone, object{"device_id": "owner", "clipboard_url": w.Copied(tap)})
			w.Credited(owner, tap, "clipboard", "guaranteed").Has("fraud_flags", "[]")
			w.Stored(w.Organic(w.Pull(guessed), "null", installs.TapsExcluded), "match_details ->> 'displaced'", 1)
			w.Stored(guessed, "SELECT count(*) FROM events WHERE install_id = app_installs.id AND matched_slug IS NULL", 1)
			w.Organic(w.Install(object{"device_id": "third", "clipboard_url": w.Copied(tap)}), "null", installs.ClickReused)
		},
		"a claim does too, and the guess goes to the next tap": func(w *sdktest.World) {
			owner := w.Install(object{"os": "ios", "device_id": "owner", "install_state": "update"})
			older := w.Tap("x", 9*time.Minute, sdktest.BareIPhoneTap())
			newer := w.Tap("x", 5*time.Minute, sdktest.BareIPhoneTap())
			guessed := w.Credited(w.Install(sdktest.IPhone), newer, "fingerprint", "high")
			w.Credited(w.Claim(owner, object{"clipboard_url": w.Copied(newer)}), newer, "clipboard", "guaranteed")
			w.Credited(w.Pull(guessed), older, "fingerprint", "high")
		},
		"an address alone only routes": func(w *sdktest.World) {
			tap := w.Tap("x", time.Minute, sdktest.BareIPhoneTap())
			w.Routed(w.Install(object{"os": "ios"}), tap)
		},
		"another language and no OS version": func(w *sdktest.World) {
			w.Tap("x", 40*time.Minute, clicks.Tap{DeviceType: "ios", Lang: "en"})
			w.Organic(w.Install(sdktest.IPhone), "low", installs.Mismatch)
		},
		"a screen tells two phones apart": func(w *sdktest.World) {
			smaller := sdktest.ScreenBeacon(w.Tap("x", 10*time.Minute, sdktest.BareIPhoneTap()))
			smaller.ScreenWidth = new(int64(393))
			w.Beacon(smaller)
			tap := w.Tap("y", 40*time.Minute, sdktest.BareIPhoneTap())
			w.Beacon(sdktest.ScreenBeacon(tap))
			high(w, sdktest.IPhone, tap, "null")
		},
		"two bare taps on different links": func(w *sdktest.World) {
			w.Tap("x", 40*time.Minute, sdktest.BareIPhoneTap())
			newer := w.Tap("y", 30*time.Minute, sdktest.BareIPhoneTap())
			w.Stored(w.Routed(w.Install(sdktest.IPhone), newer), "candidate_count", 2)
		},
		"many bare taps on different links": func(w *sdktest.World) {
			for _, slug := range []string{"a", "b", "c", "d", "e", "f"} {
				w.Owner.Post("links", object{"slug": slug, "target": "https://shop.example"}).Want(201)
				w.Tap(slug, 5*time.Minute, sdktest.BareIPhoneTap())
			}
			verdict := w.Install(sdktest.IPhone, object{"connectivity_type": "cellular"})
			w.Stored(w.Organic(verdict, "low", installs.Ambiguous), "candidate_count", 6)
		},
		"taps beyond the pool are rivals": func(w *sdktest.World) {
			for i := range 300 {
				w.Record(w.NewTap([]string{"x", "y"}[min(i/50, 1)], time.Minute+time.Duration(i)*time.Millisecond, sdktest.BareIPhoneTap()))
			}
			w.Settle()
			w.Install(sdktest.IPhone).Has("matched", false)
		},
		"what was learned is kept, but not from a reinstall": func(w *sdktest.World) {
			for _, device := range []string{"first", "second", "second"} {
				w.Install(sdktest.IPhone, object{"device_id": device})
			}
			w.Advance(time.Hour)
			w.Tap("x", time.Minute, sdktest.BareIPhoneTap())
			w.Stored(w.Install(sdktest.IPhone), "json_array(match_details -> 'learned_from', match_details -> 'crowd')", "[2,3]")
		},
		"two bare taps on one link": func(w *sdktest.World) {
			newer := w.Tap("x", 30*time.Minute, sdktest.BareIPhoneTap())
			w.Tap("x", 40*time.Minute, sdktest.BareIPhoneTap())
			high(w, sdktest.IPhone, newer, 2)
		},
		"one phone taps two links": func(w *sdktest.World) {
			w.Tap("x", 11*time.Minute, sdktest.PixelTap())
			high(w, sdktest.Pixel, w.Tap("y", 10*time.Minute, sdktest.PixelTap()), "null")
		},
		"a reinstall is routed to its first tap, within the window": func(w *sdktest.World) {
			tap := w.Tap("x", 20*time.Hour, sdktest.PixelTap())
			w.Install(sdktest.Pixel).Has("is_reinstall", false)
			w.Advance(2 * sdktest.Day)
			w.Routed(w.Install(sdktest.Pixel), tap).Has("is_reinstall", true)
			w.Advance(5 * sdktest.Day)
			w.Organic(w.Install(sdktest.Pixel), "null", installs.NoTaps)
		},
		"each tap that is no candidate has its reason": func(w *sdktest.World) {
			second := w.Owner.Post("apps", object{"name": "Cider", "android_package": "com.orchard.cider"}).Want(201).Field("id")
			w.Owner.Post("links", object{"slug": "cider", "app_id": second}).Want(201)
			w.Tap("cider", time.Hour, sdktest.PixelTap())
			w.Tap("x", time.Hour, sdktest.BareIPhoneTap())
			w.Install(object{"install_referrer": w.Referrer(w.Tap("x", time.Hour, sdktest.PixelTap()))})
			w.SDK.Post("clicks", object{"slug": "x", "click_id": w.Tap("x", time.Hour, sdktest.PixelTap()).ID}).Want(200)
			w.SDK.Post("clicks", object{"slug": "x", "platform": "android", "device_model": "Pixel 8"}).Want(200)
			w.Tap("x", 25*time.Hour, sdktest.PixelTap())
			w.Tap("x", time.Hour, clicks.Tap{DeviceType: "android", Network: clicks.Network{IPRaw: sdktest.Elsewhere}})
			verdict := w.Organic(w.Install(sdktest.Pixel, object{"package_name": "com.orchard.app"}), "null", installs.TapsExcluded)
			w.Stored(verdict, "match_details -> 'excluded'", `{"opened_app":1,"other_app":1,"other_platform":1,"taken":1}`)
		},
		"a busy address is flagged": func(w *sdktest.World) {
			for range 99 {
				w.Record(w.NewTap("x", 50*time.Minute, sdktest.BareIPhoneTap()))
			}
			for _, want := range []string{"[]", `["click_storm_ip"]`} {
				w.Install(object{"install_referrer": w.Referrer(w.Tap("x", time.Minute, sdktest.PixelTap()))}).Has("fraud_flags", want)
			}
			for range 3 {
				w.Install(object{"os": "android"}).Has("fraud_flags", "[]")
			}
			w.Install(object{"os": "android"}).Has("fraud_flags", `["install_velocity_ip"]`)
			w.Install(object{"os": "android", "connectivity_type": "cellular"}).Has("fraud_flags", "[]")
		},
	})
}
