package sdkapi_test

import (
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

func TestWithTheFingerprintOffNoSettingsAreStored(t *testing.T) {
	off := body{"probabilistic_match": false}
	settings := body{"screen_density": "3", "text_size": 28, "dark_mode": true, "high_contrast": true, "reduce_motion": true, "utc_offset_min": 60}
	const kept = "concat(screen_width, screen_height, screen_density, text_size, dark_mode, high_contrast, reduce_motion, utc_offset_min)"
	run(t, map[string]func(*world){
		"a beacon, before or after its tap": func(w *world) {
			w.configure(off)
			early, late := w.newTap("x", time.Minute, bareIPhoneTap()), w.tap("x", time.Minute, bareIPhoneTap())
			w.beacon(screenBeacon(early))
			w.deliver(early)
			w.beacon(screenBeacon(late))
			w.beacon(clicks.Beacon{ClickID: late.ID, ReceivedAt: w.Now(), IPHash: late.IPHash, CTA: "cta_ios"})
			if a, b := w.click(early.ID), w.click(late.ID); a.Profile != (clicks.Profile{}) || b.Profile != (clicks.Profile{}) || b.CTA != "cta_ios" {
				w.t.Errorf("stored %+v and %+v", a.Page, b.Page)
			}
		},
		"a link follows its own app": func(w *world) {
			other := w.Owner.Post("apps", body{"name": "Quiet", "probabilistic_match": false}).Want(201).Field("id")
			w.Owner.Post("links", body{"slug": "z", "app_id": other}).Want(201)
			for slug, want := range map[string]bool{"x": true, "z": false} {
				tap := w.tap(slug, time.Minute, bareIPhoneTap())
				w.beacon(screenBeacon(tap))
				if got := w.click(tap.ID).ScreenWidth != nil; got != want {
					w.t.Errorf("a screen is stored for %s: %t", slug, got)
				}
			}
		},
		"an install": func(w *world) {
			w.stored(w.install(iphone, settings), kept, "1206262232811160")
			w.SDK.Get("sdk-config").Has("probabilistic_match", true)
			w.configure(off)
			w.stored(w.install(iphone, settings), kept, "")
			w.SDK.Get("sdk-config").Has("probabilistic_match", false)
		},
		"an install of an unknown app, where all have it off": func(w *world) {
			w.configure(off)
			w.Owner.Post("apps", body{"name": "Quiet", "probabilistic_match": false}).Want(201)
			w.tap("x", time.Minute, pixelTap())
			w.stored(w.organic(w.install(pixel, settings), "null", installs.Skipped), kept, "")
		},
	})
}
