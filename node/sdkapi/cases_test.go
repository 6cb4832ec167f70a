package sdkapi_test

import (
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

func TestLadder(t *testing.T) {
	run(t, map[string]func(*world){
		"a Play referrer earns one device its install": func(w *world) {
			tap := w.tap("x", 3*day, clicks.Tap{DeviceType: "android", Network: clicks.Network{IPRaw: elsewhere}})
			referrer := body{"install_referrer": w.referrer(tap)}
			first := w.credited(w.install(pixel, referrer, body{"install_attempt_id": "attempt-1"}), tap, "referrer", "guaranteed").
				Has("referrer_source", "google_play").Has("fraud_flags", "[]").Has("custom_params.fruit", "x").
				Has("link.metadata.fruit", "x").Has("link.url", "https://"+w.Username+".links.example/x").Has("click_params", "null")
			w.stored(first, "fp_shadow_agree", 0)

			w.install(pixel, referrer, body{"install_attempt_id": "attempt-2"}).Has("replayed", true).Has("install_id", first.Field("install_id"))

			w.tap("y", time.Hour, pixelTap())
			w.organic(w.install(pixel, referrer, body{"device_id": "second"}), "null", installs.ClickReused).Has("fraud_flags", `["click_reuse"]`)

			meta := w.tap("y", day, pixelTap())
			w.credited(w.install(pixel, referrer, body{"device_id": "third", "meta_referrer": "dtg_click=" + meta.ID}), meta, "referrer", "guaranteed").
				Has("referrer_source", "meta").Has("fraud_flags", "[]")
		},
		"the shadow agrees with the ladder": func(w *world) {
			tap := w.tap("x", time.Hour, pixelTap())
			verdict := w.install(pixel, body{"install_referrer": w.referrer(tap), "referrer_store": "huawei"}).Has("referrer_source", "huawei")
			w.stored(verdict, "json_array(fp_shadow_agree, fp_shadow_click_id, candidate_count, match_score)", `[1,"`+tap.ID+`",1,null]`)
			w.stored(verdict, "match_details ->> '$.signal_check.score'", 75)
		},
		"an unknown id of ours is synthesized at its own time": func(w *world) {
			tap := w.newTap("x", 3*time.Hour, pixelTap())
			w.credited(w.install(pixel, body{"install_referrer": w.referrer(tap)}), tap, "referrer", "guaranteed").Has("fraud_flags", "[]")
			if click := w.click(tap.ID); click.Origin != clicks.Synthesized || click.DeviceType != "android" || click.Metadata != `{"synthesized_from":"referrer"}` {
				w.t.Errorf("the click is %+v", click)
			}
			w.wantClicks(1)
		},
		"a tap that retention has deleted is credited, and not counted again": func(w *world) {
			tap := w.tap("x", 20*day, pixelTap())
			w.exec(`INSERT INTO rollup_state (user_id, through_day, frozen_through, building_day, revision, reengagement_hours)
				VALUES (?1, ?2, ?2, ?2, 0, 168)`, w.ID, reports.DayOf(tap.ClickedAt))
			w.exec(`DELETE FROM clicks WHERE id = ?`, tap.ID)
			w.credited(w.install(pixel, body{"install_referrer": w.referrer(tap)}), tap, "referrer", "guaranteed")
			w.wantClicks(1)
		},
		"an id that is not ours is flagged, and can be blocked": func(w *world) {
			w.install(pixel, body{"install_referrer": w.referrer(clicks.Tap{ID: "0123456789abcdef", LinkSlug: "x"})}).
				Has("matched", true).Has("fraud_flags", `["unverified_click"]`)
			w.configure(body{"fraud_block_rules": []string{"unverified_click"}})
			w.organic(w.install(body{"install_referrer": w.referrer(clicks.Tap{ID: "no", LinkSlug: "x"})}), "guaranteed", installs.Withheld)
			w.wantClicks(2)
		},
		"another account's link and click earn nothing": func(w *world) {
			other := newWorld(w.t, w.Node)
			w.organic(w.install(pixel, body{"install_referrer": other.referrer(other.tap("x", time.Hour, pixelTap()))}), "null", installs.ClickNotFound)
			w.wantClicks(0)
		},
		"a copied link is credited, and its text is not kept": func(w *world) {
			tap := w.tap("x", 6*day, bareIPhoneTap())
			verdict := w.credited(w.install(iphone, body{"clipboard_url": w.copied(tap)}), tap, "clipboard", "guaranteed").Has("referrer_source", "null")
			w.stored(verdict, "clipboard_slug", "x")
		},
		"a copied link of 9 days only routes, unless that is blocked": func(w *world) {
			tap := w.tap("x", 9*day, bareIPhoneTap())
			w.routed(w.install(iphone, body{"clipboard_url": w.copied(tap)}), tap).Has("fraud_flags", `["stale_clipboard"]`)
			w.configure(body{"fraud_block_rules": []string{"stale_clipboard"}})
			blocked := w.organic(w.install(iphone, body{"clipboard_url": w.copied(tap)}), "null", installs.StaleClick)
			w.stored(blocked, "blocked_by", `["stale_clipboard"]`)
			w.configure(body{"deterministic_window_hours": 240})
			w.credited(w.install(iphone, body{"clipboard_url": w.copied(tap)}), tap, "clipboard", "guaranteed")
		},
		"a stale Meta referrer leaves the decision to the fingerprint": func(w *world) {
			old, recent := w.tap("x", 3*day, pixelTap()), w.tap("y", time.Hour, pixelTap())
			verdict := w.install(pixel, body{"meta_referrer": w.referrer(old), "meta_referrer_ts": int64(w.Now().Add(-8 * day))})
			w.credited(verdict, recent, "fingerprint", "high").Has("fraud_flags", `["stale_meta"]`)
		},
		"a Play referrer of 45 days is credited and flagged": func(w *world) {
			tap := w.tap("x", 45*day, pixelTap())
			w.credited(w.install(pixel, body{"install_referrer": w.referrer(tap)}), tap, "referrer", "guaranteed").Has("fraud_flags", `["stale_referrer"]`)
		},
		"a blocked install consumes its click and cannot be claimed": func(w *world) {
			w.configure(body{"fraud_block_rules": []string{"impossible_speed"}})
			tap := w.tap("x", time.Hour, pixelTap())
			referrer := body{"install_referrer": w.referrer(tap)}
			verdict := w.install(pixel, referrer, body{"referrer_click_server_ts": int64(w.Now().Add(-6 * time.Second))})
			w.organic(verdict, "guaranteed", installs.Withheld).Has("referrer_source", "google_play").Has("fraud_flags", `["impossible_speed"]`)
			w.stored(verdict, "json_array(matched_click_id, matched_slug, match_source, blocked_by)", `["`+tap.ID+`","x","referrer","[\"impossible_speed\"]"]`)
			w.claim(verdict, referrer).Has("claim", "unchanged").Has("claim_reason", "already_deterministic").Has("matched", false)
			w.install(body{"device_id": "second"}, referrer).Has("fraud_flags", `["click_reuse"]`)
		},
		"a deleted link still matches, and one that is gone does not": func(w *world) {
			deleted, gone := w.tap("x", time.Hour, pixelTap()), w.tap("y", time.Hour, pixelTap())
			w.Owner.Delete("links/x").Want(200)
			w.exec(`DELETE FROM links WHERE seq = ?`, gone.LinkSeq)
			w.credited(w.install(body{"install_referrer": w.referrer(deleted)}), deleted, "referrer", "guaranteed")
			w.organic(w.install(body{"install_referrer": w.referrer(gone)}), "null", installs.LinkGone)
		},
	})
}

func TestFingerprint(t *testing.T) {
	high := func(w *world, phone body, tap clicks.Tap, score int, collapsed any) {
		w.t.Helper()
		verdict := w.credited(w.install(phone), tap, "fingerprint", "high")
		w.stored(verdict, "match_score", score)
		w.stored(verdict, "collapsed_from", collapsed)
	}
	english := func(tap clicks.Tap) clicks.Tap {
		tap.Lang = "en"
		return tap
	}
	run(t, map[string]func(*world){
		"model, OS and language agree after 20 hours": func(w *world) { high(w, pixel, w.tap("x", 20*time.Hour, pixelTap()), 75, "null") },
		"but not on cellular, for another model, an update or a recovery": func(w *world) {
			w.tap("x", 20*time.Hour, pixelTap())
			w.stored(w.organic(w.install(pixel, body{"connectivity_type": "cellular"}), "null", installs.TapsExcluded), "match_details -> 'excluded'", `{"past_window":1}`)
			w.stored(w.organic(w.install(pixel, body{"device_model": "Pixel 9"}), "null", installs.TapsExcluded), "match_details -> 'excluded'", `{"other_model":1}`)
			w.stored(w.organic(w.install(pixel, body{"install_state": "update"}), "null", installs.Skipped), "match_details ->> 'fingerprint_skipped'", "update")
			w.organic(w.install(pixel, body{"recovered_from": "an-old-id"}), "null", installs.Skipped)
			w.configure(body{"probabilistic_match": false})
			w.organic(w.install(pixel), "null", installs.Skipped)
		},
		"the model alone is enough": func(w *world) {
			tap := english(pixelTap())
			tap.OSMajor = new(int64(14))
			high(w, pixel, w.tap("x", 20*time.Hour, tap), 5, "null")
		},
		"a bare tap of 40 minutes": func(w *world) { high(w, iphone, w.tap("x", 40*time.Minute, bareIPhoneTap()), 35, "null") },
		"a bare tap of 150 minutes needs a longer window": func(w *world) {
			tap := w.tap("x", 150*time.Minute, bareIPhoneTap())
			w.stored(w.organic(w.install(iphone), "null", installs.TapsExcluded), "candidate_count", 0)
			w.configure(body{"low_entropy_window_hours": 3})
			high(w, iphone, tap, 35, "null")
		},
		"a screen keeps the wide window": func(w *world) {
			tap := w.tap("x", 150*time.Minute, bareIPhoneTap())
			w.beacon(screenBeacon(tap))
			high(w, iphone, tap, 50, "null")
		},
		"another language only routes, and leaves the tap free": func(w *world) {
			tap := w.tap("x", 40*time.Minute, english(bareIPhoneTap()))
			w.stored(w.routed(w.install(iphone), tap), "match_score", 10)
			w.credited(w.install(iphone, body{"device_id": "second", "language": "en_GB"}), tap, "fingerprint", "high")
		},
		"another language and no OS version": func(w *world) {
			w.tap("x", 40*time.Minute, clicks.Tap{DeviceType: "ios", Lang: "en"})
			w.stored(w.organic(w.install(iphone), "low", installs.Mismatch), "match_score", -5)
		},
		"a tap with a screen beats a newer bare one": func(w *world) {
			w.tap("x", 40*time.Minute, bareIPhoneTap())
			tap := w.tap("y", 150*time.Minute, bareIPhoneTap())
			w.beacon(screenBeacon(tap))
			high(w, iphone, tap, 50, "null")
		},
		"two bare taps on different links": func(w *world) {
			w.tap("x", 40*time.Minute, bareIPhoneTap())
			w.tap("y", 30*time.Minute, bareIPhoneTap())
			w.stored(w.organic(w.install(iphone), "low", installs.Ambiguous), "candidate_count", 2)
		},
		"two bare taps on one link": func(w *world) {
			newer := w.tap("x", 30*time.Minute, bareIPhoneTap())
			w.tap("x", 40*time.Minute, bareIPhoneTap())
			high(w, iphone, newer, 35, 2)
		},
		"one phone taps two links": func(w *world) {
			w.tap("x", 20*time.Hour, pixelTap())
			high(w, pixel, w.tap("y", 19*time.Hour, pixelTap()), 75, 2)
		},
		"a reinstall is routed to its first tap, within the window": func(w *world) {
			tap := w.tap("x", 20*time.Hour, pixelTap())
			w.install(pixel).Has("is_reinstall", false)
			w.Advance(2 * day)
			w.routed(w.install(pixel), tap).Has("is_reinstall", true)
			w.Advance(5 * day)
			w.organic(w.install(pixel), "null", installs.NoTaps)
		},
		"each tap that is no candidate has its reason": func(w *world) {
			second := w.Owner.Post("apps", body{"name": "Cider", "android_package": "com.orchard.cider"}).Want(201).Field("id")
			w.Owner.Post("links", body{"slug": "cider", "app_id": second}).Want(201)
			w.tap("cider", time.Hour, pixelTap())
			w.tap("x", time.Hour, bareIPhoneTap())
			w.install(body{"install_referrer": w.referrer(w.tap("x", time.Hour, pixelTap()))})
			w.SDK.Post("clicks", body{"slug": "x", "click_id": w.tap("x", time.Hour, pixelTap()).ID}).Want(200)
			w.SDK.Post("clicks", body{"slug": "x", "platform": "android", "device_model": "Pixel 8"}).Want(200)
			w.tap("x", 25*time.Hour, pixelTap())
			w.tap("x", time.Hour, clicks.Tap{DeviceType: "android", Network: clicks.Network{IPRaw: elsewhere}})
			verdict := w.organic(w.install(pixel, body{"package_name": "com.orchard.app"}), "null", installs.TapsExcluded)
			w.stored(verdict, "match_details -> 'excluded'", `{"opened_app":1,"other_app":1,"other_platform":1,"taken":1}`)
		},
		"a busy address is flagged": func(w *world) {
			for range 99 {
				w.record(w.newTap("x", 50*time.Minute, bareIPhoneTap()))
			}
			for _, want := range []string{"[]", `["click_storm_ip"]`} {
				w.install(body{"install_referrer": w.referrer(w.tap("x", time.Minute, pixelTap()))}).Has("fraud_flags", want)
			}
			for range 3 {
				w.install(body{"os": "android"}).Has("fraud_flags", "[]")
			}
			w.install(body{"os": "android"}).Has("fraud_flags", `["install_velocity_ip"]`)
			w.install(body{"os": "android", "connectivity_type": "cellular"}).Has("fraud_flags", "[]")
		},
	})
}

func TestClaims(t *testing.T) {
	run(t, map[string]func(*world){
		"a referrer replaces a fingerprint match, and frees its tap": func(w *world) {
			guessed := w.tap("x", 20*time.Hour, pixelTap())
			verdict := w.credited(w.install(pixel, body{"attempt": 3}), guessed, "fingerprint", "high")
			named := w.tap("y", 2*day, pixelTap())
			claimed := w.claim(verdict, body{"install_referrer": w.referrer(named), "claim_source": "late_referrer", "attempt": 2})
			w.credited(claimed, named, "referrer", "guaranteed").Has("claim", "upgraded")
			w.stored(claimed, "json_array(claim_source, claimed_at > 0, attempt, match_details ->> '$.before_claim.click_id')", `["late_referrer",1,3,"`+guessed.ID+`"]`)
			w.credited(w.install(pixel, body{"device_id": "second"}), guessed, "fingerprint", "high")
		},
		"a paste confirms the install's own tap": func(w *world) {
			tap := w.tap("x", time.Hour, bareIPhoneTap())
			w.credited(w.claim(w.install(iphone), body{"clipboard_url": w.copied(tap)}), tap, "clipboard", "guaranteed").Has("claim", "upgraded")
		},
		"rejections leave their flags, which outlast an upgrade": func(w *world) {
			taken, old, good := w.tap("x", 2*day, pixelTap()), w.tap("x", 9*day, pixelTap()), w.tap("y", 2*day, pixelTap())
			w.install(body{"device_id": "second", "install_referrer": w.referrer(taken)})
			verdict := w.install(pixel)
			for reason, report := range map[string]body{
				"no_signal":       {"install_referrer": "utm_source=google-play", "referrer_status": "organic"},
				"click_not_found": {"install_referrer": "dtg_click=0123456789abcdef"},
				"click_reuse":     {"install_referrer": w.referrer(taken)},
				"stale_click":     {"clipboard_url": w.copied(old)},
			} {
				w.claim(verdict, report).Has("claim", "rejected").Has("claim_reason", reason).Has("matched", false)
			}
			w.stored(verdict, "json_array(referrer_status, clipboard_slug)", `["organic","x"]`)
			w.claim(verdict, body{"install_referrer": w.referrer(good)}).Has("claim", "upgraded").Has("fraud_flags", `["stale_clipboard","click_reuse"]`)
		},
		"the device's earlier install answers for its click": func(w *world) {
			referrer := body{"install_referrer": w.referrer(w.tap("x", 2*day, pixelTap()))}
			first := w.install(pixel, referrer)
			w.claim(w.install(pixel), referrer).Has("claim", "unchanged").Has("replayed", true).Has("install_id", first.Field("install_id"))
		},
		"Apple's token waits for its exchange": func(w *world) {
			verdict := w.install(iphone).Has("apple_search_ads", "null")
			w.claim(verdict, body{"asa_token": "token"}).Has("claim_reason", "no_signal").
				Has("apple_search_ads", `{"status":"pending","attribution":null,"resolved_at":null}`)
			w.stored(verdict, "asa_token", "token")
		},
		"bad claims": func(w *world) {
			id := w.install(pixel).Field("install_id")
			w.SDK.Post("app-installs/"+id+"/claim", body{"claim_source": "guess"}).WantError(400, "invalid_request")
			newWorld(w.t, w.Node).SDK.Post("app-installs/"+id+"/claim", body{}).WantError(404, "not_found")
		},
	})
}
