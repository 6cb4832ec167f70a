package sdkapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/testenv/apitest"
)

func TestInstallRoutes(t *testing.T) {
	run(t, map[string]func(*world){
		"a real tap's parameters reach the verdict": func(w *world) {
			w.Owner.Put("links/x", body{"forward_query": true, "campaign": "autumn"}).Want(200)
			tap := w.Visitor().With("User-Agent", apitest.Android).Get("/r/" + w.Username + "/x?code=A1&dec_deeplink=shop/9&dec_referrer=ada")
			w.install(pixel, body{"install_referrer": tap.Referrer()}).Has("match_confidence", "guaranteed").
				Has("custom_params.query.code", "A1").Has("deep_link", "shop/9").Has("link.referrer_customer_id", "ada").
				Has("routing.click_params", `{"deep_link":"shop/9","label":null,"campaign":"autumn","adgroup":null,"creative":null,"tracker":null}`)
			if agent := w.click(tap.ClickID()).UserAgent; agent != apitest.Android {
				w.t.Errorf("the User-Agent came back as %q", agent)
			}
		},
		"metadata that is nested too deep is dropped, and the report is kept": func(w *world) {
			verdict := w.SDK.Post("app-installs", `{"os":"ios","metadata":`+strings.Repeat("[", 9999)+strings.Repeat("]", 9999)+`}`).Want(200)
			w.stored(verdict, "metadata", "null")
		},
		"an organic verdict has only the keys that are always there": func(w *world) {
			verdict := w.install()
			want := `{"install_id":"` + verdict.Field("install_id") + `","matched":false,"is_reinstall":false,"type":"organic","match_source":null,` +
				`"referrer_source":null,"match_confidence":null,"fraud_flags":[],"install_state":null,"apple_search_ads":null,"routing":null}`
			if strings.TrimSpace(verdict.Body) != want {
				w.t.Errorf("got %s", verdict.Body)
			}
		},
		"a bad field is left out, and the rest is kept": func(w *world) {
			verdict := w.install(pixel, body{
				"utc_offset_min": 900, "screen_width": 1080, "install_time": -1, "dark_mode": "yes", "install_attempt_id": "short",
				"metadata": strings.Repeat("x", 40<<10), "meta_referrer_is_ct": true, "sent_at_client": "2027-01-15T08:00:00.123456Z",
				"ad_id": "38400000-8cf0", "ad_tracking_limited": false,
			})
			w.stored(verdict, "coalesce(utc_offset_min, screen_width, install_time, dark_mode, install_attempt_id, metadata, meta_referrer_is_ct)", "null")
			w.stored(verdict, "json_array(device_model, lang, os_major, sent_at_client % 1000)", `["pixel 8","de",15,123]`)
			w.stored(verdict, "SELECT ad_id FROM ad_identifiers WHERE install_id = id", "38400000-8cf0")
			w.SDK.Post("app-installs", "{").WantError(400, "invalid_request")
		},
		"racing installs share one click and one attempt id": func(w *world) {
			referrer := w.referrer(w.tap("x", time.Hour, pixelTap()))
			var racing sync.WaitGroup
			for i := range 20 {
				racing.Go(func() {
					report := body{"install_referrer": referrer, "install_attempt_id": fmt.Sprint("attempt-", i/2)}
					if answer, err := w.SDK.Try(w.t.Context(), http.MethodPost, "app-installs", report); err != nil || answer.Status != 200 {
						w.t.Error(answer.Status, err)
					}
				})
			}
			racing.Wait()
			const count = `SELECT count(*) FROM app_installs WHERE user_id = ?`
			if all, matched := w.Count(count, w.ID), w.Count(count+` AND matched`, w.ID); all != 10 || matched != 1 {
				w.t.Errorf("%d installs and %d credited, want 10 and 1", all, matched)
			}
		},
		"the pull prefers a device's credited install": func(w *world) {
			w.tap("x", time.Hour, pixelTap())
			credited, newest := w.install(pixel).Field("install_id"), w.install(pixel).Field("install_id")
			w.SDK.Get("attribution?device_id=pixel").Want(200).Has("install_id", credited).Has("last_open", "null")
			w.SDK.Get("attribution?device_id=pixel&install_id="+newest).Want(200).Has("install_id", newest)
			w.SDK.Get("attribution").WantError(400, "invalid_request")
			w.SDK.Get("attribution?device_id=nobody").WantError(404, "not_found")
			newWorld(w.t, w.Node).SDK.Get("attribution?install_id="+newest).WantError(404, "install_not_found").Has("error.action", "reregister")
		},
	})
}

func TestSDKClicks(t *testing.T) {
	report := func(w *world, clickID string) string {
		return w.SDK.Post("clicks", body{
			"slug": "x", "click_id": clickID, "platform": "Android", "os_version": "15", "is_mobile_app": true, "language": "pt_BR",
			"device_model": ` "Pixel 9" `, "device_id": "pixel", "link_params": body{"dec_label": "poster", "dec_adgroup": 7},
		}).Want(200).Has("success", true).Field("click_id")
	}
	run(t, map[string]func(*world){
		"a report converts a recent tap, and fills only its gaps": func(w *world) {
			tap := w.tap("x", 23*time.Hour, pixelTap())
			click := w.click(report(w, tap.ID))
			if click.ID != tap.ID || click.Source != clicks.MobileApp || click.DeviceID != "pixel" || click.DeviceModel != "pixel 8" || click.LinkParams.Label != "poster" {
				w.t.Errorf("the click is %+v", click)
			}
			w.wantClicks(1)
		},
		"it leaves an older tap alone": func(w *world) {
			tap := w.tap("x", 25*time.Hour, pixelTap())
			if click := w.click(report(w, tap.ID)); click.ID != tap.ID || click.Source != clicks.Web || click.DeviceID != "" {
				w.t.Errorf("the click is %+v", click)
			}
			w.wantClicks(1)
		},
		"with an unknown id it is a click of its own": func(w *world) {
			click := w.click(report(w, "0123456789abcdef"))
			got := fmt.Sprintln(click.Origin, click.Source, click.DeviceType, click.OS, *click.OSMajor, click.Lang, click.DeviceModel, click.IPRaw)
			if click.ID == "0123456789abcdef" || got != "sdk mobile_app android Android 15 15 pt pixel 9 "+home+"\n" {
				w.t.Errorf("the click %s is %s", click.ID, got)
			}
			w.wantClicks(1)
		},
		"the link must be live": func(w *world) {
			w.SDK.Post("clicks", body{}).WantError(400, "invalid_request")
			w.SDK.Post("clicks", body{"slug": "z"}).WantError(404, "not_found")
			w.exec(`UPDATE links SET disabled_at = 1 WHERE user_id = ?`, w.ID)
			w.SDK.Post("clicks", body{"slug": "x"}).WantError(410, "link_paused")
			w.wantClicks(0)
		},
	})
}
