package sdkapi_test

import (
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

func TestLadder(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a Play referrer earns one device its install": func(w *sdktest.World) {
			tap := w.Tap("x", 3*sdktest.Day, clicks.Tap{DeviceType: "android", Network: clicks.Network{IPRaw: sdktest.Elsewhere}})
			referrer := object{"install_referrer": w.Referrer(tap)}
			first := w.Credited(w.Install(sdktest.Pixel, referrer, object{"install_attempt_id": "attempt-1"}), tap,
				"referrer", "guaranteed").
				Has("referrer_source", "google_play").Has("fraud_flags", "[]").Has("custom_params.fruit", "x").
				Has("link.metadata.fruit", "x").Has("link.url", "https://"+w.Username+".links.example/x").Has("click_params", "null")
			w.Stored(first, "fp_shadow_agree", 0)

			w.Install(sdktest.Pixel, referrer, object{"install_attempt_id": "attempt-2"}).Has("replayed", true).
				Has("install_id", first.Field("install_id"))

			w.Tap("y", time.Hour, sdktest.PixelTap())
			w.Organic(w.Install(sdktest.Pixel, referrer, object{"device_id": "second"}), "null", installs.ClickReused).
				Has("fraud_flags", `["click_reuse"]`)

			meta := w.Tap("y", sdktest.Day, sdktest.PixelTap())
			w.Credited(w.Install(sdktest.Pixel, referrer, object{"device_id": "third", "meta_referrer": "dtg_click=" + meta.ID}), meta, "referrer", "guaranteed").
				Has("referrer_source", "meta").Has("fraud_flags", "[]")
		},
		"the shadow agrees with the ladder": func(w *sdktest.World) {
			tap := w.Tap("x", time.Hour, sdktest.PixelTap())
			verdict := w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(tap), "referrer_store": "huawei"}).
				Has("referrer_source", "huawei")
			w.Stored(verdict, "json_array(fp_shadow_agree, fp_shadow_click_id, candidate_count, match_score)", `[1,"`+tap.ID+`",1,null]`)
			w.Stored(verdict, "match_details ->> '$.signal_check.signals.model.result'", "agree")
		},
		"an unknown id of ours is synthesized at its own time": func(w *sdktest.World) {
			tap := w.NewTap("x", 3*time.Hour, sdktest.PixelTap())
			w.Credited(w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(tap)}), tap, "referrer",
				"guaranteed").Has("fraud_flags", "[]")
			if click := w.Click(tap.ID); click.Origin != clicks.Synthesized || click.DeviceType != "android" || click.Metadata != `{"synthesized_from":"referrer"}` {
				w.T.Errorf("the click is %+v", click)
			}
			w.WantClicks(1)
		},
		"a tap that retention has deleted is credited, and not counted again": func(w *sdktest.World) {
			tap := w.Tap("x", 20*sdktest.Day, sdktest.PixelTap())
			w.Exec(`INSERT INTO rollup_state (user_id, through_day, frozen_through, building_day, revision, reengagement_hours)
				VALUES (?1, ?2, ?2, ?2, 0, 168)`, w.ID, reports.DayOf(tap.ClickedAt))
			w.Exec(`DELETE FROM clicks WHERE id = ?`, tap.ID)
			w.Credited(w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(tap)}), tap, "referrer", "guaranteed")
			w.WantClicks(1)
		},
		"an id that is not ours is flagged, and can be blocked": func(w *sdktest.World) {
			w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(clicks.Tap{ID: "0123456789abcdef", LinkSlug: "x"})}).
				Has("matched", true).Has("fraud_flags", `["unverified_click"]`)
			w.Configure(object{"fraud_block_rules": []string{"unverified_click"}})
			w.Organic(w.Install(object{"install_referrer": w.Referrer(clicks.Tap{ID: "no", LinkSlug: "x"})}), "guaranteed",
				installs.Withheld)
			w.WantClicks(2)
		},
		"another account's link and click earn nothing": func(w *sdktest.World) {
			other := sdktest.NewWorld(w.T, w.Node)
			w.Organic(w.Install(sdktest.Pixel, object{"install_referrer": other.Referrer(other.Tap("x", time.Hour, sdktest.PixelTap()))}), "null", installs.ClickNotFound)
			w.WantClicks(0)
		},
		"a copied link is credited, and its text is not kept": func(w *sdktest.World) {
			tap := w.Tap("x", 6*sdktest.Day, sdktest.BareIPhoneTap())
			verdict := w.Credited(w.Install(sdktest.IPhone, object{"clipboard_url": w.Copied(tap)}), tap, "clipboard",
				"guaranteed").Has("referrer_source", "null")
			w.Stored(verdict, "clipboard_slug", "x")
		},
		"a copied link of 9 days only routes, unless that is blocked": func(w *sdktest.World) {
			tap := w.Tap("x", 9*sdktest.Day, sdktest.BareIPhoneTap())
			w.Routed(w.Install(sdktest.IPhone, object{"clipboard_url": w.Copied(tap)}), tap).Has("fraud_flags", `["stale_clipboard"]`)
			w.Configure(object{"fraud_block_rules": []string{"stale_clipboard"}})
			blocked := w.Organic(w.Install(sdktest.IPhone, object{"clipboard_url": w.Copied(tap)}), "null", installs.StaleClick)
			w.Stored(blocked, "blocked_by", `["stale_clipboard"]`)
			w.Configure(object{"deterministic_window_hours": 240})
			w.Credited(w.Install(sdktest.IPhone, object{"clipboard_url": w.Copied(tap)}), tap, "clipboard", "guaranteed")
		},
		"a stale Meta referrer leaves the decision to the fingerprint": func(w *sdktest.World) {
			old, recent := w.Tap("x", 3*sdktest.Day, sdktest.PixelTap()), w.Tap("y", time.Hour, sdktest.PixelTap())
			verdict := w.Install(sdktest.Pixel,
				object{"meta_referrer": w.Referrer(old), "meta_referrer_ts": int64(w.Now().Add(-8 * sdktest.Day))})
			w.Credited(verdict, recent, "fingerprint", "high").Has("fraud_flags", `["stale_meta"]`)
		},
		"a Play referrer of 45 days is credited and flagged": func(w *sdktest.World) {
			tap := w.Tap("x", 45*sdktest.Day, sdktest.PixelTap())
			w.Credited(w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(tap)}), tap, "referrer",
				"guaranteed").Has("fraud_flags", `["stale_referrer"]`)
		},
		"a blocked install consumes its click and cannot be claimed": func(w *sdktest.World) {
			w.Configure(object{"fraud_block_rules": []string{"impossible_speed"}})
			tap := w.Tap("x", time.Hour, sdktest.PixelTap())
			referrer := object{"install_referrer": w.Referrer(tap)}
			verdict := w.Install(sdktest.Pixel, referrer, object{"referrer_click_server_ts": int64(w.Now().Add(-6 * time.Second))})
			w.Organic(verdict, "guaranteed", installs.Withheld).Has("referrer_source", "google_play").
				Has("fraud_flags", `["impossible_speed"]`)
			w.Stored(verdict, "json_array(matched_click_id, matched_slug, match_source, blocked_by)",
				`["`+tap.ID+`","x","referrer","[\"impossible_speed\"]"]`)
			w.Claim(verdict, referrer).Has("claim", "unchanged").Has("claim_reason", "already_deterministic").Has("matched", false)
			w.Install(object{"device_id": "second"}, referrer).Has("fraud_flags", `["click_reuse"]`)
		},
		"a deleted link still matches, and one that is gone does not": func(w *sdktest.World) {
			deleted, gone := w.Tap("x", time.Hour, sdktest.PixelTap()), w.Tap("y", time.Hour, sdktest.PixelTap())
			w.Owner.Delete("links/x").Want(200)
			w.Exec(`DELETE FROM links WHERE seq = ?`, gone.LinkSeq)
			w.Credited(w.Install(object{"install_referrer": w.Referrer(deleted)}), deleted, "referrer", "guaranteed")
			w.Organic(w.Install(object{"install_referrer": w.Referrer(gone)}), "null", installs.LinkGone)
		},
	})
}

func TestClaims(t *testing.T) {
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a referrer replaces a fingerprint match, and frees its tap": func(w *sdktest.World) {
			guessed := w.Tap("x", 20*time.Hour, sdktest.PixelTap())
			verdict := w.Credited(w.Install(sdktest.Pixel, object{"attempt": 3}), guessed, "fingerprint", "high")
			named := w.Tap("y", 2*sdktest.Day, sdktest.PixelTap())
			claimed := w.Claim(verdict, object{"install_referrer": w.Referrer(named), "claim_source": "late_referrer", "attempt": 2})
			w.Credited(claimed, named, "referrer", "guaranteed").Has("claim", "upgraded")
			w.Stored(claimed, "json_array(claim_source, claimed_at > 0, attempt, match_details ->> '$.before_claim.click_id')", `["late_referrer",1,3,"`+guessed.ID+`"]`)
			w.Credited(w.Install(sdktest.Pixel, object{"device_id": "second"}), guessed, "fingerprint", "high")
		},
		"a paste confirms the install's own tap": func(w *sdktest.World) {
			tap := w.Tap("x", time.Hour, sdktest.BareIPhoneTap())
			w.Credited(w.Claim(w.Install(sdktest.IPhone), object{"clipboard_url": w.Copied(tap)}), tap, "clipboard",
				"guaranteed").Has("claim", "upgraded")
		},
		"rejections leave their flags, which outlast an upgrade": func(w *sdktest.World) {
			taken, old, good := w.Tap("x", 2*sdktest.Day, sdktest.PixelTap()),
				w.Tap("x", 9*sdktest.Day, sdktest.PixelTap()), w.Tap("y", 2*sdktest.Day, sdktest.PixelTap())
			w.Install(object{"device_id": "second", "install_referrer": w.Referrer(taken)})
			verdict := w.Install(sdktest.Pixel)
			for reason, report := range map[string]object{
				"no_signal":       {"install_referrer": "utm_source=google-play", "referrer_status": "organic"},
				"click_not_found": {"install_referrer": "dtg_click=0123456789abcdef"},
				"click_reuse":     {"install_referrer": w.Referrer(taken)},
				"stale_click":     {"clipboard_url": w.Copied(old)},
			} {
				w.Claim(verdict, report).Has("claim", "rejected").Has("claim_reason", reason).Has("matched", false)
			}
			w.Stored(verdict, "json_array(referrer_status, clipboard_slug)", `["organic","x"]`)
			w.Claim(verdict, object{"install_referrer": w.Referrer(good)}).Has("claim", "upgraded").
				Has("fraud_flags", `["stale_clipboard","click_reuse"]`)
		},
		"the device's earlier install answers for its click": func(w *sdktest.World) {
			referrer := object{"install_referrer": w.Referrer(w.Tap("x", 2*sdktest.Day, sdktest.PixelTap()))}
			first := w.Install(sdktest.Pixel, referrer)
			w.Claim(w.Install(sdktest.Pixel), referrer).Has("claim", "unchanged").Has("replayed", true).
				Has("install_id", first.Field("install_id"))
		},
		"Apple's token waits for its exchange": func(w *sdktest.World) {
			verdict := w.Install(sdktest.IPhone).Has("apple_search_ads", "null")
			w.Claim(verdict, object{"asa_token": "token"}).Has("claim_reason", "no_signal").
				Has("apple_search_ads", `{"status":"pending","attribution":null,"resolved_at":null}`)
			w.Stored(verdict, "asa_token", "token")
		},
		"bad claims": func(w *sdktest.World) {
			id := w.Install(sdktest.Pixel).Field("install_id")
			w.SDK.Post("app-installs/"+id+"/claim", object{"claim_source": "guess"}).WantError(400, "invalid_request")
			sdktest.NewWorld(w.T, w.Node).SDK.Post("app-installs/"+id+"/claim", object{}).WantError(404, "not_found")
		},
	})
}
