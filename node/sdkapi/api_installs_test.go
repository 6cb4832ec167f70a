package sdkapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/sdktest"
)

func TestInstallRoutes(t *testing.T) {
	sdktest.Run(t, map[string]func(*sdktest.World){
		"a real tap's parameters reach the verdict": func(w *sdktest.World) {
			w.Owner.Put("links/x", object{"forward_query": true, "campaign": "autumn"}).Want(200)
			tap := w.Visitor().With("User-Agent", apitest.Android).
				Get("/r/" + w.Username + "/x?code=A1&dec_deeplink=shop/9&dec_referrer=ada")
			w.Install(sdktest.Pixel, object{"install_referrer": tap.Referrer()}).Has("match_confidence", "guaranteed").
				Has("custom_params.query.code", "A1").Has("deep_link", "shop/9").Has("link.referrer_customer_id", "ada").
				Has("routing.click_params",
					`{"deep_link":"shop/9","label":null,"campaign":"autumn","adgroup":null,"creative":null,"tracker":null,"query":{"code":"A1"}}`)
			if agent := w.Click(tap.ClickID()).UserAgent; agent != apitest.Android {
				w.T.Errorf("the User-Agent came back as %q", agent)
			}
		},
		"metadata that is nested too deep is dropped, and the report is kept": func(w *sdktest.World) {
			verdict := w.SDK.Post("app-installs",
				`{"os":"ios","metadata":`+strings.Repeat("[", 9999)+strings.Repeat("]", 9999)+`}`).Want(200)
			w.Stored(verdict, "metadata", "null")
		},
		"an organic verdict has only the keys that are always there": func(w *sdktest.World) {
			verdict := w.Install()
			want := `{"install_id":"` + verdict.Field("install_id") + `","matched":false,"is_reinstall":false,"type":"organic","match_source":null,` +
				`"referrer_source":null,"match_confidence":null,"fraud_flags":[],"install_state":null,"apple_search_ads":null,"routing":null}`
			if strings.TrimSpace(verdict.Body) != want {
				w.T.Errorf("got %s", verdict.Body)
			}
		},
		"a bad field is left out, and the rest is kept": func(w *sdktest.World) {
			verdict := w.Install(sdktest.Pixel, object{
				"utc_offset_min": 900, "screen_width": 1080, "install_time": -1, "dark_mode": "yes", "install_attempt_id": "short",
				"metadata": strings.Repeat("x", 40<<10), "meta_referrer_is_ct": true, "sent_at_client": "2027-01-15T08:00:00.123456Z",
				"ad_id": "38400000-8cf0", "ad_tracking_limited": false,
			})
			w.Stored(verdict, "coalesce(utc_offset_min, screen_width, install_time, dark_mode, install_attempt_id, metadata, meta_referrer_is_ct)", "null")
			w.Stored(verdict, "json_array(device_model, lang, os_major, sent_at_client % 1000)", `["pixel 8","de",15,123]`)
			w.Stored(verdict, "SELECT ad_id FROM ad_identifiers WHERE install_id = id", "38400000-8cf0")
			w.SDK.Post("app-installs", "{").WantError(400, "invalid_request")
		},
		"racing installs share one click and one attempt id": func(w *sdktest.World) {
			referrer := w.Referrer(w.Tap("x", time.Hour, sdktest.PixelTap()))
			var racing sync.WaitGroup
			for i := range 20 {
				racing.Go(func() {
					report := object{"install_referrer": referrer, "install_attempt_id": fmt.Sprint("attempt-", i/2)}
					if answer, err := w.SDK.Try(w.T.Context(), http.MethodPost, "app-installs", report); err != nil || answer.Status != 200 {
						w.T.Error(answer.Status, err)
					}
				})
			}
			racing.Wait()
			const count = `SELECT count(*) FROM app_installs WHERE user_id = ?`
			if all, matched := w.Count(count, w.ID), w.Count(count+` AND matched`, w.ID); all != 10 || matched != 1 {
				w.T.Errorf("%d installs and %d credited, want 10 and 1", all, matched)
			}
		},
		"the pull prefers a device's credited install": func(w *sdktest.World) {
			w.Tap("x", time.Hour, sdktest.PixelTap())
			credited, newest := w.Install(sdktest.Pixel).Field("install_id"), w.Install(sdktest.Pixel).Field("install_id")
			w.SDK.Get("attribution?device_id=pixel").Want(200).Has("install_id", credited).Has("last_open", "null")
			w.SDK.Get("attribution?device_id=pixel&install_id="+newest).Want(200).Has("install_id", newest)
			w.SDK.Get("attribution").WantError(400, "invalid_request")
			w.SDK.Get("attribution?device_id=nobody").WantError(404, "not_found")
			sdktest.NewWorld(w.T, w.Node).SDK.Get("attribution?install_id="+newest).WantError(404, "install_not_found").
				Has("error.action", "reregister")
		},
	})
}
