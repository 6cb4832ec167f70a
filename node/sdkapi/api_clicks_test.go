package sdkapi_test

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

func TestSDKClicks(t *testing.T) {
	report := func(w *sdktest.World, clickID string) string {
		return w.SDK.Post("clicks", object{
			"slug": "x", "click_id": clickID, "platform": "Android", "os_version": "15", "is_mobile_app": true, "language": "pt_BR",
			"device_model": ` "Pixel 9" `, "device_id": "pixel", "link_params": object{"dec_label": "poster", "dec_adgroup": 7},
		}).Want(200).Has("success", true).Field("click_id")
	}
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a report converts a recent tap, and fills only its gaps": func(w *sdktest.World) {
			tap := w.Tap("x", 23*time.Hour, sdktest.PixelTap())
			click := w.Click(report(w, tap.ID))
			if click.ID != tap.ID || click.Source != clicks.MobileApp || click.DeviceID != "pixel" || click.DeviceModel != "pixel 8" || click.LinkParams.Label != "poster" {
				w.T.Errorf("the click is %+v", click)
			}
			w.WantClicks(1)
		},
		"it leaves an older tap alone": func(w *sdktest.World) {
			tap := w.Tap("x", 25*time.Hour, sdktest.PixelTap())
			if click := w.Click(report(w, tap.ID)); click.ID != tap.ID || click.Source != clicks.Web || click.DeviceID != "" {
				w.T.Errorf("the click is %+v", click)
			}
			w.WantClicks(1)
		},
		"with an unknown id it is a click of its own": func(w *sdktest.World) {
			click := w.Click(report(w, "0123456789abcdef"))
			got := fmt.Sprintln(click.Origin, click.Source, click.DeviceType, click.OS, *click.OSMajor, click.Lang,
				click.DeviceModel, click.IPRaw)
			if click.ID == "0123456789abcdef" || got != "sdk mobile_app android Android 15 15 pt pixel 9 "+sdktest.Home+"\n" {
				w.T.Errorf("the click %s is %s", click.ID, got)
			}
			w.WantClicks(1)
		},
		"the link must be live": func(w *sdktest.World) {
			w.SDK.Post("clicks", object{}).WantError(400, "invalid_request")
			w.SDK.Post("clicks", object{"slug": "z"}).WantError(404, "not_found")
			w.Exec(`UPDATE links SET disabled_at = 1 WHERE user_id = ?`, w.ID)
			w.SDK.Post("clicks", object{"slug": "x"}).WantError(410, "link_paused")
			w.WantClicks(0)
		},
	})
}

// A verified link opens the app without a tap, and the SDK passes its slug on as it was typed.
func TestTheSDKFindsALinkAsATapDoes(t *testing.T) {
	t.Parallel()
	w := sdktest.NewWorld(t, sdktest.StartNode(t))
	typed := []string{"X", "x).", "X_ ", "x를"}
	for i, slug := range typed {
		w.SDK.Get("resolve/"+w.Username+"/"+url.PathEscape(slug)).Want(200).Has("slug", "x")
		w.SDK.Post("clicks", object{"slug": slug}).Want(200)
		w.SDK.Post("app-opens", object{"slug": slug}).Want(200)
		w.SDK.Post("events", object{"events": []object{{"type": "custom", "open_slug": slug, "open_at": w.Now()}}}).Want(200)

		tap := w.NewTap("x", time.Duration(i+1)*time.Hour, sdktest.BareIPhoneTap())
		tap.LinkSlug = url.PathEscape(slug)
		w.Install(object{"clipboard_url": w.Copied(tap)}).Has("match_source", "clipboard").Has("slug", "x")
	}
	w.SDK.Post("clicks", object{"slug": "x.html"}).WantError(404, "not_found")
	w.WantClicks(2 * int64(len(typed)))
	slugs := nodetest.Rows[string](w.Node,
		`SELECT slug FROM app_opens WHERE slug = 'x' UNION ALL SELECT open_slug FROM events WHERE open_slug = 'x'`)
	if len(slugs) != 2*len(typed) {
		t.Errorf("%d opens and events name the link, want %d", len(slugs), 2*len(typed))
	}
}

func TestAnOpenAndItsEventsFindTheirSDKClickInAnyOrder(t *testing.T) {
	t.Parallel()
	n := sdktest.StartNode(t)
	for _, order := range []string{"coe", "ceo", "oce", "oec", "eco", "eoc"} {
		w := sdktest.NewWorld(t, n)
		reopen := func(device, slug string, age time.Duration) {
			w.SDK.Post("events", object{"device_id": device, "events": []object{
				{"type": "conversion", "revenue": 5, "open_slug": slug, "open_at": w.Now().Add(-age)},
			}}).Want(200)
		}
		steps := map[rune]func(){
			'c': func() {
				w.SDK.Post("clicks", object{"slug": "x", "device_id": "pixel", "utm_medium": "push"}).Want(200)
			},
			'o': func() {
				for _, open := range []object{{"slug": "x", "device_id": "pixel"}, {"slug": "y", "device_id": "pixel"}, {"slug": "x"}} {
					w.SDK.Post("app-opens", open).Want(200)
				}
			},
			'e': func() {
				reopen("pixel", "x", 0)
				reopen("pixel", "x", time.Minute)
				reopen("other", "x", 0)
			},
		}
		start := w.Clock()
		for _, step := range order {
			w.SetClock(start)
			steps[step]()
			w.Settle()
		}
		w.Owner.Get("analytics?event=clicks,opens,revenue&group_by=none&utm_medium=push").
			Has("data.0.clicks", 1).Has("data.0.opens", 1).Has("data.0.revenue", 5)
	}
}
