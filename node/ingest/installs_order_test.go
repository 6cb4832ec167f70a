package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/testenv"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

// story returns what some visitors did, each tap before all that follows from
// it, with the clicks and credited installs that this comes to.
func story(w *sdktest.World, random *rand.Rand) (arrivals []func(), wantClicks, wantCredited int64) {
	maybe := func(arrival func()) bool {
		happens := random.IntN(2) == 0
		if happens {
			arrivals = append(arrivals, arrival)
		}
		return happens
	}
	slug := func() string { return []string{"x", "y"}[random.IntN(2)] }
	for visitor := range 1 + random.IntN(4) {
		address, device := fmt.Sprint("203.0.113.", visitor), fmt.Sprint("device-", visitor)
		tap := sdktest.PixelTap()
		tap.IPRaw, tap.UserAgent, tap.LinkParams.Label = storage.Text(address), storage.Text("Mozilla/5.0 ("+device), device
		tap = w.NewTap(slug(), time.Duration(1+visitor)*time.Hour, tap)
		arrivals, wantClicks = append(arrivals, func() { w.Record(tap) }), wantClicks+1

		for i, cta := range []storage.Text{"", "", "cta_android", "cta_open"} {
			beacon := sdktest.ScreenBeacon(tap)
			beacon.CTA, beacon.ScreenWidth, beacon.ReceivedAt = cta, new(int64(400+i)), beacon.ReceivedAt.Add(time.Duration(i)*time.Second)
			maybe(func() { w.Must(ingest.Beacons.Append(w.Outbox, &beacon)) })
		}

		// The app may be told the wrong link, which the tap then corrects.
		named := tap
		named.LinkSlug = slug()
		phone := w.SDK.With("X-Forwarded-For", address)
		opened := maybe(func() {
			phone.Post("clicks", object{"slug": named.LinkSlug, "click_id": tap.ID, "device_id": device, "is_mobile_app": true}).Want(200)
		})
		signals := []object{{"install_referrer": w.Referrer(named)}, {"clipboard_url": w.Copied(named)},
			{"meta_referrer": "dtg_click=" + tap.ID}}
		if !opened {
			signals = append(signals, object{"device_model": "Pixel 8"})
		}
		report := signals[random.IntN(len(signals))]
		report["os"], report["device_id"], report["install_attempt_id"] = "android", device, device
		if maybe(func() { phone.Post("app-installs", report).Want(200) }) {
			wantCredited++
		}

		direct := ingest.SDKClick{Tap: w.NewTap(slug(), time.Duration(visitor+10)*time.Hour, clicks.Tap{})}
		if maybe(func() { w.Must(ingest.SDKClicks.Append(w.Outbox, &direct)) }) {
			wantClicks++
		}
	}
	return arrivals, wantClicks, wantCredited
}

// ending is an account's rows, less the ids and times that differ between accounts.
func ending(w *sdktest.World) []string {
	w.Settle()
	return nodetest.Rows[string](w.Node, `
		SELECT json_array(link_slug, source, origin, device_type, device_model, device_id, ip_raw, ua_raw, link_params, metadata,
			screen_width, enriched_at - clicked_at, cta, cta_at - clicked_at) FROM clicks WHERE user_id = ?1
		UNION ALL SELECT json_array(slug, click_count) FROM links WHERE user_id = ?1
		UNION ALL SELECT json_array(device_id, matched, matched_slug, match_source, match_confidence, fraud_flags, awaited_click_id)
			FROM app_installs WHERE user_id = ?1
		ORDER BY 1`, w.ID)
}

func TestAnyOrderAndAnyRepeatEndsTheSame(t *testing.T) {
	testenv.Slow(t, "replays long random histories")
	t.Parallel()
	n := sdktest.StartNode(t)
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			orderly := sdktest.NewWorld(t, n)
			arrivals, wantClicks, wantCredited := story(orderly, rand.New(rand.NewPCG(seed, 0)))
			for _, arrive := range arrivals {
				arrive()
			}

			shuffled, random := sdktest.NewWorld(t, n), rand.New(rand.NewPCG(seed, 1))
			arrivals, _, _ = story(shuffled, rand.New(rand.NewPCG(seed, 0)))
			for range random.IntN(len(arrivals) + 1) {
				arrivals = append(arrivals, arrivals[random.IntN(len(arrivals))])
			}
			for _, i := range random.Perm(len(arrivals)) {
				if arrivals[i](); random.IntN(3) > 0 {
					n.Settle() // the others share a delivery with their neighbours
				}
			}

			if want, got := ending(orderly), ending(shuffled); !slices.Equal(got, want) {
				t.Errorf("in order:\n%s\nshuffled:\n%s", want, got)
			}
			shuffled.WantClicks(wantClicks)
			if credited := n.Count(`SELECT count(*) FROM app_installs WHERE user_id = ? AND matched`, shuffled.ID); credited != wantCredited {
				t.Errorf("%d installs credited, want %d", credited, wantCredited)
			}
			if parked := n.Count(`SELECT count(*) FROM early_beacons`); parked != 0 {
				t.Errorf("%d beacons still wait", parked)
			}
		})
	}
}

func TestLateRecords(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a late tap upgrades the first install that it fits, and no other": func(w *sdktest.World) {
			tap := w.NewTap("x", time.Hour, sdktest.PixelTap())
			other := w.Install(sdktest.Pixel, object{"device_id": "other", "device_model": "Pixel 9"})
			first, second := w.Organic(w.Install(sdktest.Pixel), "null", installs.NoTaps),
				w.Install(sdktest.Pixel, object{"device_id": "second"})
			w.Deliver(tap)
			w.Stored(w.Credited(w.Pull(first), tap, "fingerprint", "high"), "match_details ->> 'late_tap'", 1)
			w.Pull(other).Has("matched", false)
			w.Pull(second).Has("matched", false)
		},
		"a tap made after the install earns nothing": func(w *sdktest.World) {
			verdict := w.Install(sdktest.Pixel)
			w.Tap("x", -time.Second, sdktest.PixelTap())
			w.Pull(verdict).Has("matched", false)
		},
		"a late beacon completes a late tap": func(w *sdktest.World) {
			tap := w.NewTap("x", 5*time.Hour, sdktest.BareIPhoneTap())
			verdict := w.Install(sdktest.IPhone)
			w.Deliver(tap)
			w.Pull(verdict).Has("matched", false)
			w.Beacon(sdktest.ScreenBeacon(tap))
			w.Credited(w.Pull(verdict), tap, "fingerprint", "high")
		},
		"a late tap replaces a guess only if a signal named it": func(w *sdktest.World) {
			guessed, named := w.Tap("x", 2*time.Hour, sdktest.PixelTap()), w.NewTap("y", 2*sdktest.Day, sdktest.PixelTap())
			verdict := w.Install(sdktest.Pixel)
			w.Claim(verdict, object{"meta_referrer": "dtg_click=" + named.ID}).Has("claim_reason", "click_not_found")
			w.Tap("y", time.Hour, sdktest.PixelTap())
			w.Credited(w.Pull(verdict), guessed, "fingerprint", "high")
			w.Deliver(named)
			w.Credited(w.Pull(verdict), named, "referrer", "guaranteed")
		},
		"a tap brings its deep link and query to its stand-in": func(w *sdktest.World) {
			w.Owner.Put("links/x", object{"forward_query": true}).Want(200)
			tap := sdktest.PixelTap()
			tap.LinkParams.DeepLink, tap.ForwardedQuery = "shop/9", `{"code":"A1"}`
			tap = w.NewTap("x", time.Hour, tap)
			verdict := w.Install(sdktest.Pixel, object{"install_referrer": w.Referrer(tap)}).Has("deep_link", "null")
			w.Deliver(tap)
			w.Pull(verdict).Has("deep_link", "shop/9").Has("custom_params", `{"fruit":"x","query":{"code":"A1"}}`).
				Has("link.metadata", `{"fruit":"x"}`)
			w.WantClicks(1)
		},
		"taps of a link that is gone are dropped": func(w *sdktest.World) {
			gone, kept := w.NewTap("x", time.Hour, sdktest.PixelTap()), w.NewTap("y", time.Hour, sdktest.PixelTap())
			w.Exec(`DELETE FROM links WHERE seq = ?`, gone.LinkSeq)
			w.Record(gone)
			w.Record(kept)
			w.WantClicks(1)
		},
		"a beacon counts only from its tap's address, and in time": func(w *sdktest.World) {
			tap := w.Tap("x", 2*time.Hour, sdktest.BareIPhoneTap())
			stranger, slow, slowButton, madeUp := sdktest.ScreenBeacon(tap), sdktest.ScreenBeacon(tap),
				sdktest.ScreenBeacon(tap), sdktest.ScreenBeacon(tap)
			stranger.IPHash, slow.ReceivedAt, madeUp.ClickID = []byte("another"), tap.ClickedAt.Add(11*time.Minute), "0123456789abcdef"
			slowButton.CTA, slowButton.ReceivedAt = "cta_web", tap.ClickedAt.Add(61*time.Minute)
			for _, beacon := range []clicks.Beacon{stranger, slow, slowButton, madeUp} {
				w.Beacon(beacon)
			}
			if page, parked := w.Click(tap.ID).Page, w.Count(`SELECT count(*) FROM early_beacons`); page != (clicks.Page{}) || parked != 0 {
				w.T.Errorf("the tap has %+v, and %d beacons wait", page, parked)
			}
			slow.CTA = "cta_ios"
			if w.Beacon(slow); w.Click(tap.ID).CTA != "cta_ios" {
				w.T.Error("a button pressed after 11 minutes was not kept")
			}
		},
	})
}
