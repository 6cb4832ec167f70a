package sdkapi_test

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
	"tapline/testenv/nodetest"
)

// story returns what some visitors did, each tap before all that follows from
// it, with the clicks and credited installs that this comes to.
func story(w *world, random *rand.Rand) (arrivals []func(), wantClicks, wantCredited int64) {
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
		tap := pixelTap()
		tap.IPRaw, tap.UserAgent, tap.LinkParams.Label = storage.Text(address), storage.Text("Mozilla/5.0 ("+device), device
		tap = w.newTap(slug(), time.Duration(1+visitor)*time.Hour, tap)
		arrivals, wantClicks = append(arrivals, func() { w.record(tap) }), wantClicks+1

		for i, cta := range []storage.Text{"", "", "cta_android", "cta_open"} {
			beacon := screenBeacon(tap)
			beacon.CTA, beacon.ScreenWidth, beacon.ReceivedAt = cta, new(int64(400+i)), beacon.ReceivedAt.Add(time.Duration(i)*time.Second)
			maybe(func() { w.must(ingest.Beacons.Append(w.Outbox, &beacon)) })
		}

		// The app may be told the wrong link, which the tap then corrects.
		named := tap
		named.LinkSlug = slug()
		phone := w.SDK.With("X-Forwarded-For", address)
		opened := maybe(func() {
			phone.Post("clicks", body{"slug": named.LinkSlug, "click_id": tap.ID, "device_id": device, "is_mobile_app": true}).Want(200)
		})
		signals := []body{{"install_referrer": w.referrer(named)}, {"clipboard_url": w.copied(named)}, {"meta_referrer": "dtg_click=" + tap.ID}}
		if !opened {
			signals = append(signals, body{"device_model": "Pixel 8"})
		}
		report := signals[random.IntN(len(signals))]
		report["os"], report["device_id"], report["install_attempt_id"] = "android", device, device
		if maybe(func() { phone.Post("app-installs", report).Want(200) }) {
			wantCredited++
		}

		direct := ingest.SDKClick{Tap: w.newTap(slug(), time.Duration(visitor+10)*time.Hour, clicks.Tap{})}
		if maybe(func() { w.must(ingest.SDKClicks.Append(w.Outbox, &direct)) }) {
			wantClicks++
		}
	}
	return arrivals, wantClicks, wantCredited
}

// ending is an account's rows, less the ids and times that differ between accounts.
func ending(w *world) []string {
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
	t.Parallel()
	n := startNode(t)
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			orderly := newWorld(t, n)
			arrivals, wantClicks, wantCredited := story(orderly, rand.New(rand.NewPCG(seed, 0)))
			for _, arrive := range arrivals {
				arrive()
			}

			shuffled, random := newWorld(t, n), rand.New(rand.NewPCG(seed, 1))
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
			shuffled.wantClicks(wantClicks)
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
	run(t, map[string]func(*world){
		"a late tap upgrades the first install that it fits, and no other": func(w *world) {
			tap := w.newTap("x", time.Hour, pixelTap())
			other := w.install(pixel, body{"device_id": "other", "device_model": "Pixel 9"})
			first, second := w.organic(w.install(pixel), "null", installs.NoTaps), w.install(pixel, body{"device_id": "second"})
			w.deliver(tap)
			w.stored(w.credited(w.pull(first), tap, "fingerprint", "high"), "match_details ->> 'late_tap'", 1)
			w.pull(other).Has("matched", false)
			w.pull(second).Has("matched", false)
		},
		"a tap made after the install earns nothing": func(w *world) {
			verdict := w.install(pixel)
			w.tap("x", -time.Second, pixelTap())
			w.pull(verdict).Has("matched", false)
		},
		"a late beacon completes a late tap": func(w *world) {
			tap := w.newTap("x", 5*time.Hour, bareIPhoneTap())
			verdict := w.install(iphone)
			w.deliver(tap)
			w.pull(verdict).Has("matched", false)
			w.beacon(screenBeacon(tap))
			w.credited(w.pull(verdict), tap, "fingerprint", "high")
		},
		"a late tap replaces a guess only if a signal named it": func(w *world) {
			guessed, named := w.tap("x", 2*time.Hour, pixelTap()), w.newTap("y", 2*day, pixelTap())
			verdict := w.install(pixel)
			w.claim(verdict, body{"meta_referrer": "dtg_click=" + named.ID}).Has("claim_reason", "click_not_found")
			w.tap("y", time.Hour, pixelTap())
			w.credited(w.pull(verdict), guessed, "fingerprint", "high")
			w.deliver(named)
			w.credited(w.pull(verdict), named, "referrer", "guaranteed")
		},
		"a tap brings its deep link and query to its stand-in": func(w *world) {
			tap := pixelTap()
			tap.LinkParams.DeepLink, tap.ForwardedQuery = "shop/9", `{"code":"A1"}`
			tap = w.newTap("x", time.Hour, tap)
			verdict := w.install(pixel, body{"install_referrer": w.referrer(tap)}).Has("deep_link", "null")
			w.deliver(tap)
			w.pull(verdict).Has("deep_link", "shop/9").Has("custom_params", `{"fruit":"x","query":{"code":"A1"}}`).Has("link.metadata", `{"fruit":"x"}`)
			w.wantClicks(1)
		},
		"taps of a link that is gone are dropped": func(w *world) {
			gone, kept := w.newTap("x", time.Hour, pixelTap()), w.newTap("y", time.Hour, pixelTap())
			w.exec(`DELETE FROM links WHERE seq = ?`, gone.LinkSeq)
			w.record(gone)
			w.record(kept)
			w.wantClicks(1)
		},
		"a beacon counts only from its tap's address, and in time": func(w *world) {
			tap := w.tap("x", 2*time.Hour, bareIPhoneTap())
			stranger, slow, slowButton, madeUp := screenBeacon(tap), screenBeacon(tap), screenBeacon(tap), screenBeacon(tap)
			stranger.IPHash, slow.ReceivedAt, madeUp.ClickID = []byte("another"), tap.ClickedAt.Add(11*time.Minute), "0123456789abcdef"
			slowButton.CTA, slowButton.ReceivedAt = "cta_web", tap.ClickedAt.Add(61*time.Minute)
			for _, beacon := range []clicks.Beacon{stranger, slow, slowButton, madeUp} {
				w.beacon(beacon)
			}
			if page, parked := w.click(tap.ID).Page, w.Count(`SELECT count(*) FROM early_beacons`); page != (clicks.Page{}) || parked != 0 {
				w.t.Errorf("the tap has %+v, and %d beacons wait", page, parked)
			}
			slow.CTA = "cta_ios"
			if w.beacon(slow); w.click(tap.ID).CTA != "cta_ios" {
				w.t.Error("a button pressed after 11 minutes was not kept")
			}
		},
	})
}
