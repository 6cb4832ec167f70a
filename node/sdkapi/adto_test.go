package sdkapi_test

import (
	"html"
	"net/url"
	"regexp"
	"testing"

	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

const chromeOnPixel = "Mozilla/5.0 (Linux; Android 15; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/137.0.0.0 Mobile Safari/537.36"

func tapAs(w *sdktest.World, agent, query string) apitest.Response {
	return w.Visitor().With("User-Agent", agent).Get("/r/" + w.Username + "/x?" + query)
}

func TestAnAdToApp(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	const shared = "adto_deeplink=shop/9&adto_campaign=fall&adto_referrer=ann&product=camera&utm_source=mail"
	wantShared := func(verdict apitest.Response) {
		verdict.Has("matched", true).Has("deep_link", "shop/9").Has("click_params.campaign", "fall").
			Has("click_params.query", `{"product":"camera"}`).Has("routing.click_params.query.product", "camera").
			Has("link.referrer_customer_id", "ann").Has("custom_params", `{"fruit":"x"}`)
	}
	sdktest.Run(t, map[string]func(*sdktest.World){
		"is installed from Play": func(w *sdktest.World) {
			store, err := url.Parse(tapAs(w, apitest.Android, shared).Want(302).Header.Get("Location"))
			w.Must(err)
			w.SpeakAdTo()
			verdict := w.Install(sdktest.Pixel, object{
				"install_referrer": store.Query().Get("referrer"), "attempt": 2, "previous_error": "http_503:unavailable",
			})
			wantShared(verdict)
			wantShared(w.Pull(verdict))
			stored := nodetest.Rows[string](w.Node,
				`SELECT sdk_name || ' ' || previous_error FROM app_installs WHERE user_id = ?`, w.ID)
			if len(stored) != 1 || stored[0] != "flutter_adto http_503:unavailable" {
				w.T.Errorf("stored %q", stored)
			}
		},
		"pastes what the page copied": func(w *sdktest.World) {
			w.Configure(object{"ios_tap_to_store": true})
			page := tapAs(w, apitest.IPhone, shared).Want(200).Body
			copied := html.UnescapeString(regexp.MustCompile(`data-copy="([^"]+)"`).FindStringSubmatch(page)[1])
			if !sdktest.AdToSendsPaste(copied) {
				w.T.Fatalf("the SDK would ignore %s", copied)
			}
			w.SpeakAdTo()
			wantShared(w.Install(sdktest.IPhone, object{"clipboard_url": copied}).Has("match_source", "clipboard"))
		},
		"is opened by an intent, which counts once": func(w *sdktest.World) {
			w.Configure(object{"android_app_scheme": "orch"})
			tapped := tapAs(w, chromeOnPixel, "").Want(302)
			w.SpeakAdTo()
			w.SDK.Post("clicks", sdktest.AdToClick(tapped.Header.Get("Location"), "android")).Has("click_id", tapped.ClickID())
			w.Settle()
			w.Owner.Get("links/x").Has("click_count", 1)
		},
		"reports a link's parameters": func(w *sdktest.World) {
			w.SpeakAdTo()
			body := sdktest.AdToClick("orch://a?adto_l="+w.Username+"/x&adto_deeplink=shop/9&adto_label=l", "ios")
			params := w.Click(w.SDK.Post("clicks", body).Field("click_id")).LinkParams
			if params.DeepLink != "shop/9" || params.Label != "l" {
				w.T.Errorf("stored %+v", params)
			}
			w.SDK.Post("open", object{"url": "adto://" + w.Username + "/y?adto_deeplink=cart&size=m"}).
				Has("slug", "y").Has("deep_link", "cart").Has("click_params.query.size", "m")
		},
		"brings tags that AdTo wrote": func(w *sdktest.World) {
			w.SpeakAdTo()
			for i, signal := range []func(id string) object{
				func(id string) object {
					return object{"install_referrer": "adto_click=" + id + "&adto_l=" + w.Username + "/y"}
				},
				func(id string) object {
					return object{"install_referrer": "adto_click%3D" + id + "%26adto_l%3D" + w.Username + "%2Fy"}
				},
				func(id string) object { return object{"clipboard_url": "adto://" + w.Username + "/y?adto_click=" + id} },
				func(id string) object {
					return object{"clipboard_url": "orch://a?adto_click=" + id + "&adto_l=" + w.Username + "/y"}
				},
			} {
				w.Install(object{"os": "android"}, signal("4f1e9c2b7a3d5e6"+string(rune('0'+i)))).Has("matched", true).Has("slug", "y")
			}
		},
		"has its signature checked": func(w *sdktest.World) {
			w.SpeakAdTo()
			w.SDK.With("X-Adto-Signature", "v1=00").Get("sdk-config").WantError(401, "invalid_signature")
		},
		"reads where a link was made, and not its owner's notes": func(w *sdktest.World) {
			w.Owner.Put("links/x", object{"tags": []string{"Deal with Ann"}}).Want(200)
			w.SpeakAdTo()
			w.SDK.Get("links/x").Has("tags", "[]").Has("created_via", "api").Has("forward_query", "null")
			w.SDK.Post("referral-links", object{"customer_id": "ann"}).Want(201).Has("created_via", "sdk")
			w.Owner.Post("links/x/clone", nil).Want(201).Has("target", "https://shop.example/x")
		},
		"has a website that names the visitor's source": func(w *sdktest.World) {
			for named, want := range map[string]string{"https://www.google.com/search?q=x": "https://www.google.com", "ftp://a.example": ""} {
				id := tapAs(w, apitest.Android, "adto_web_referrer="+url.QueryEscape(named)).ClickID()
				if got := w.Click(id).Referrer; string(got) != want {
					w.T.Errorf("%s gave %q", named, got)
				}
			}
		},
	})
}
