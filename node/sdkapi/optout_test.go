package sdkapi_test

import (
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/testenv/sdktest"
)

func TestWithTheFingerprintOffNoSettingsAreStored(t *testing.T) {
	off := object{"probabilistic_match": false}
	settings := object{"screen_density": "3", "text_size": 28, "dark_mode": true, "high_contrast": true,
		"reduce_motion": true, "utc_offset_min": 60}
	const kept = "concat(screen_width, screen_height, screen_density, text_size, dark_mode, high_contrast, reduce_motion, utc_offset_min)"
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a beacon, before or after its tap": func(w *sdktest.World) {
			w.Configure(off)
			early, late := w.NewTap("x", time.Minute, sdktest.BareIPhoneTap()), w.Tap("x", time.Minute, sdktest.BareIPhoneTap())
			w.Beacon(sdktest.ScreenBeacon(early))
			w.Deliver(early)
			w.Beacon(sdktest.ScreenBeacon(late))
			w.Beacon(clicks.Beacon{ClickID: late.ID, ReceivedAt: w.Now(), IPHash: late.IPHash, CTA: "cta_ios"})
			if a, b := w.Click(early.ID), w.Click(late.ID); a.Profile != (clicks.Profile{}) || b.Profile != (clicks.Profile{}) || b.CTA != "cta_ios" {
				w.T.Errorf("stored %+v and %+v", a.Page, b.Page)
			}
		},
		"a link follows its own app": func(w *sdktest.World) {
			other := w.Owner.Post("apps", object{"name": "Quiet", "probabilistic_match": false}).Want(201).Field("id")
			w.Owner.Post("links", object{"slug": "z", "app_id": other}).Want(201)
			for slug, want := range map[string]bool{"x": true, "z": false} {
				tap := w.Tap(slug, time.Minute, sdktest.BareIPhoneTap())
				w.Beacon(sdktest.ScreenBeacon(tap))
				if got := w.Click(tap.ID).ScreenWidth != nil; got != want {
					w.T.Errorf("a screen is stored for %s: %t", slug, got)
				}
			}
		},
		"an install": func(w *sdktest.World) {
			w.Stored(w.Install(sdktest.IPhone, settings), kept, "1206262232811160")
			w.SDK.Get("sdk-config").Has("probabilistic_match", true)
			w.Configure(off)
			w.Stored(w.Install(sdktest.IPhone, settings), kept, "")
			w.SDK.Get("sdk-config").Has("probabilistic_match", false)
		},
		"an install of an unknown app, where all have it off": func(w *sdktest.World) {
			w.Configure(off)
			w.Owner.Post("apps", object{"name": "Quiet", "probabilistic_match": false}).Want(201)
			w.Tap("x", time.Minute, sdktest.PixelTap())
			w.Stored(w.Organic(w.Install(sdktest.Pixel, settings), "null", installs.Skipped), kept, "")
		},
	})
}
