package sdkapi_test

import (
	"fmt"
	neturl "net/url"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

// shelf makes a link with a path for each platform and two rules, and returns its URL.
func shelf(w *sdktest.World) string {
	return w.Owner.Post("links", object{
		"slug": "shelf", "ios_deep_link_path": "ios/shelf", "android_deep_link_path": "android/shelf",
		"metadata": object{"row": 1}, "campaign": "autumn", "utm_source": "poster", "forward_path": true, "forward_query": true,
		"routing_rules": []object{
			{"name": "fr", "languages": []string{"fr"}, "android_deep_link_path": "android/rayon", "metadata": object{"row": 2}},
			{"name": "pad", "platforms": []string{"ipad"}, "ios_deep_link_path": "ipad/shelf"},
		},
	}).Want(201).Field("url")
}

func open(w *sdktest.World, url string, more ...any) apitest.Response {
	body := object{"url": url, "os": "android", "device_id": "pixel"}
	for i := 0; i < len(more); i += 2 {
		body[more[i].(string)] = more[i+1]
	}
	return w.SDK.Post("open", body)
}

func wantOpens(w *sdktest.World, want ...string) {
	w.T.Helper()
	w.Settle()
	got := nodetest.Rows[string](w.Node, `SELECT slug || ' ' || click_id FROM app_opens WHERE user_id = ? ORDER BY seq`, w.ID)
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.T.Errorf("the opens are %q, want %q", got, want)
	}
}

func TestOpeningAURL(t *testing.T) {
	sdktest.Run(t, map[string]func(*sdktest.World){
		"it is one click and one open, with what the URL and the link say": func(w *sdktest.World) {
			id := open(w, shelf(w)+"?utm_medium=qr&dec_adgroup=hall&gclid=f1", "os_version", "15").Want(200).
				Has("slug", "shelf").Has("deep_link", "android/shelf").Has("metadata.row", 1).
				Has("click_params.campaign", "autumn").Has("custom_params.query.gclid", "f1").Field("click_id")
			c := w.Click(id)
			got := fmt.Sprintln(c.Origin, c.Source, c.OS, c.DeviceID, c.UTMSource, c.UTMMedium, c.LinkParams.Adgroup, c.LinkParams.Network)
			if got != "sdk mobile_app Android 15 pixel poster qr hall google\n" {
				w.T.Errorf("the click is %s", got)
			}
			w.WantClicks(1)
			wantOpens(w, "shelf "+id)
		},
		"the screen is the URL's, the rule's or the platform's": func(w *sdktest.World) {
			url := shelf(w)
			open(w, url, "os", "iOS").Has("deep_link", "ios/shelf")
			open(w, url, "os", "ios", "device_model", "iPad14,1").Has("deep_link", "ipad/shelf")
			open(w, url, "language", "fr-CA").Has("deep_link", "android/rayon").Has("metadata.row", 2)
			open(w, url+"/pears/7").Has("deep_link", "pears/7")
			open(w, url+"?dec_deeplink=cart", "language", "fr").Has("deep_link", "cart").Has("metadata.row", 2)
			open(w, strings.Replace(url, "shelf", "Shelf).", 1)).Has("slug", "shelf")
			open(w, "orchard://home?dtg_l="+w.Username+"/shelf").Has("deep_link", "android/shelf")
			w.SDK.With("User-Agent", "okhttp/4.12.0").With("Accept-Language", "fr").Post("open", object{"url": url}).
				Has("deep_link", "android/rayon")
		},
		"the rules know the device from its install, its system's name or its User-Agent": func(w *sdktest.World) {
			url := shelf(w)
			pad := w.Install(object{"os": "ios", "device_id": "pad", "device_model": "iPad14,1"}).Field("install_id")
			w.Install(object{"os": "android", "device_id": "pixel", "language": "fr_FR"})
			open(w, url, "os", "ios", "device_id", nil, "install_id", pad).Has("deep_link", "ipad/shelf")
			open(w, url, "os", nil, "device_id", "pad").Has("deep_link", "ipad/shelf")
			open(w, url).Has("deep_link", "android/rayon")
			open(w, url, "language", "de").Has("deep_link", "android/shelf")
			open(w, url, "os", "iPadOS").Has("deep_link", "ipad/shelf")
			w.SDK.With("User-Agent", "Mozilla/5.0 (iPad; CPU OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148").
				Post("open", object{"url": url, "os": "ios"}).Has("deep_link", "ipad/shelf")
		},
		"every URL that a tap opens the app with is read": func(w *sdktest.World) {
			w.Configure(object{"android_app_scheme": "orch"})
			for _, screen := range []string{"shop/9", "@ann/posts", "summer%20sale", "a%3Ab/c", "日本/1", "a|b", "100%25"} {
				tapped := tapAs(w, chromeOnPixel, "dec_deeplink="+neturl.QueryEscape(screen)).Want(302)
				route, _, _ := strings.Cut(strings.TrimPrefix(tapped.Header.Get("Location"), "intent"), "#Intent")
				open(w, "orch"+route).Want(200).Has("deep_link", screen).Has("click_id", tapped.ClickID())
			}
		},
		"a Firebase long link opens its screen, if its destination is allowed": func(w *sdktest.World) {
			long := strings.TrimSuffix(shelf(w), "shelf") + "?apn=com.orchard&link="
			open(w, long+"https://fruit.example/pears").WantError(404, "not_found")
			w.Owner.Put("account", object{"allowed_redirect_hosts": []string{"fruit.example"}}).Want(200)
			open(w, long+"https://fruit.example/pears", "record", false).Has("deep_link", "pears")
			w.Owner.Get("links/firebase-long-link").Want(404)
			id := open(w, long+"https%3A%2F%2Ffruit.example%2Fpears%3Fsize%3D2").Want(200).
				Has("deep_link", "pears?size=2").Has("target", "https://fruit.example/pears?size=2").Field("click_id")
			wantOpens(w, "firebase-long-link "+id)
		},
		"after a tap it follows that tap, and adds no click": func(w *sdktest.World) {
			shelf(w)
			tapped := sdktest.PixelTap()
			tapped.RoutingRule = "fr"
			recent, old := w.Tap("shelf", time.Minute, tapped), w.Tap("shelf", 25*time.Hour, tapped)
			for _, tap := range []clicks.Tap{recent, old} {
				open(w, "orchard://x?dtg_click="+tap.ID+"&dtg_l="+w.Username+"/shelf", "language", "de").Want(200).
					Has("deep_link", "android/rayon").Has("metadata.row", 2).Has("click_id", tap.ID)
			}
			if got := fmt.Sprint(w.Click(recent.ID).Source, " ", w.Click(old.ID).Source); got != "mobile_app web" {
				w.T.Errorf("the taps' sources are %s", got)
			}
			w.WantClicks(2)
			wantOpens(w, "shelf "+recent.ID, "shelf "+old.ID)
		},
		"a tap that is cut off on another node still names its screen": func(w *sdktest.World) {
			shelf(w)
			tap := w.NewTap("shelf", time.Minute, sdktest.PixelTap())
			open(w, "orchard://cart/3?size=m&dtg_click="+tap.ID+"&dtg_l="+w.Username+"/shelf#top").Has("deep_link", "cart/3?size=m#top")
			w.Deliver(tap)
			w.WantClicks(1)
		},
		"another link's tap is not followed": func(w *sdktest.World) {
			tap := w.Tap("x", time.Minute, sdktest.PixelTap())
			open(w, shelf(w)+"?dtg_click="+tap.ID).Has("slug", "shelf").Has("deep_link", "android/shelf")
			w.WantClicks(2)
		},
		"a repeat counts once, even if its node had not seen the first": func(w *sdktest.World) {
			url := shelf(w)
			first := open(w, url, "client_open_id", "open-0001")
			id := first.Field("click_id")
			w.Settle()
			open(w, url, "client_open_id", "open-0001").Has("click_id", id).Has("opened_at", first.Field("opened_at"))
			tap := w.NewTap("shelf", 0, sdktest.PixelTap())
			w.Must(ingest.LinkOpens.Append(w.Outbox, &ingest.LinkOpen{Click: &ingest.SDKClick{Tap: tap}, Open: activity.Open{
				ID: "again", AccountID: w.ID, CreatedAt: w.Now(), LinkSeq: tap.LinkSeq, Slug: "shelf", ClientOpenID: "open-0001",
			}}))
			wantOpens(w, "shelf "+id)
			w.WantClicks(1)
		},
		"it can store nothing": func(w *sdktest.World) {
			url := shelf(w)
			open(w, url, "record", false).Has("deep_link", "android/shelf").Has("click_id", "null")
			open(w, url+"?dtg_nt=1").Has("deep_link", "android/shelf").Has("click_id", "null")
			open(w, url, "record", "no").WantError(400, "invalid_request")
			wantOpens(w)
			w.WantClicks(0)
		},
		"it must be a live link of the account": func(w *sdktest.World) {
			url := shelf(w)
			open(w, "").WantError(400, "invalid_request")
			open(w, url+strings.Repeat("x", 17000)).WantError(400, "invalid_request")
			for _, other := range []string{
				url + "s", "shelf", "https://mail.example/r/" + w.Username + "/shelf", "orchard://login?access_token=t",
				strings.Replace(url, w.Username, "other", 1), "orchard://?dtg_l=other/shelf",
			} {
				open(w, other).WantError(404, "not_found")
			}
			w.Owner.Put("links/shelf", object{"disabled": true}).Want(200)
			open(w, url).WantError(410, "link_paused")
			wantOpens(w)
			w.WantClicks(0)
		},
	})
}

func TestAnSDKClickHasItsLinksUTMValuesAsATapHas(t *testing.T) {
	t.Parallel()
	w := sdktest.NewWorld(t, sdktest.StartNode(t))
	shelf(w)
	click := w.Click(w.SDK.Post("clicks", object{"slug": "shelf", "utm_medium": "qr"}).Field("click_id"))
	if click.UTMSource != "poster" || click.UTMMedium != "qr" {
		t.Errorf("its values are %+v", click.UTM)
	}
}
