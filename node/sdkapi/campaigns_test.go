package sdkapi_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/sdktest"
)

var fromReddit = object{"install_referrer": "utm_source=reddit&utm_medium=cpc&utm_campaign=winter"}

func wantNoCampaign(w *sdktest.World, verdict apitest.Response) {
	w.T.Helper()
	w.Stored(verdict, "ad_campaign_seq", "null")
	if strings.Contains(verdict.Body, "ad_campaign") {
		w.T.Errorf("the verdict is %s", verdict.Body)
	}
}

func TestAnInstallThatCameThroughNoLink(t *testing.T) {
	sdktest.Run(t, map[string]func(*sdktest.World){
		"has its campaign, and is not matched": func(w *sdktest.World) {
			verdict := w.Install(sdktest.Pixel, fromReddit).Has("matched", "false").Has("type", "organic")
			w.Pull(verdict).Has("ad_campaign.network", "reddit").Has("ad_campaign.campaign", "winter")
			w.Install(sdktest.Pixel, object{"device_id": "pixel"})
			w.SDK.Get("attribution?device_id=pixel").Has("install_id", verdict.Field("install_id"))
		},
		"is not credited to a guess": func(w *sdktest.World) {
			w.Tap("x", time.Minute, sdktest.PixelTap())
			w.Install(sdktest.Pixel, fromReddit).Has("matched", "false").Has("ad_campaign.network", "reddit")
		},
		"loses a guess to a claim": func(w *sdktest.World) {
			w.Tap("x", time.Minute, sdktest.PixelTap())
			verdict := w.Install(sdktest.Pixel).Has("match_source", "fingerprint")
			w.Claim(verdict, object{"install_referrer": "utm_source=google-play&utm_medium=organic"}).Has("matched", "true")
			w.Claim(verdict, fromReddit).Has("matched", "false").Has("ad_campaign.campaign", "winter")
			w.Stored(verdict, "matched_click_id", "null")
		},
		"keeps a guess if Meta's ad was only seen": func(w *sdktest.World) {
			w.Tap("x", time.Minute, sdktest.PixelTap())
			seen := object{"meta_referrer": sdktest.MetaReferrer(), "meta_referrer_is_ct": false}
			wantNoCampaign(w, w.Install(sdktest.Pixel, seen).Has("match_source", "fingerprint"))
		},
		"gives way to a link": func(w *sdktest.World) {
			verdict, tap := w.Install(sdktest.Pixel, fromReddit), w.Tap("x", time.Minute, sdktest.PixelTap())
			wantNoCampaign(w, w.Claim(verdict, object{"install_referrer": w.Referrer(tap)}).Has("claim", "upgraded"))
			wantNoCampaign(w, w.Claim(verdict, fromReddit).Has("matched", "true"))
		},
		"earns nothing if a rule blocks it": func(w *sdktest.World) {
			emulator := object{"is_physical_device": false}
			w.Install(sdktest.Pixel, fromReddit, emulator).Has("ad_campaign.network", "reddit")
			w.Configure(object{"fraud_block_rules": []string{"emulator"}})
			wantNoCampaign(w, w.Install(sdktest.Pixel, fromReddit, emulator, object{"device_id": "second"}))
		},
		"earns nothing with another install's tap": func(w *sdktest.World) {
			ours := object{"install_referrer": "utm_source=flyer&" + w.Referrer(w.Tap("x", time.Minute, sdktest.PixelTap()))}
			wantNoCampaign(w, w.Install(sdktest.Pixel, ours).Has("matched", "true"))
			wantNoCampaign(w, w.Install(sdktest.Pixel, ours, object{"device_id": "second"}).Has("matched", "false"))
		},
		"gets Meta's names once there is a key, and keeps them": func(w *sdktest.World) {
			referrer := object{"meta_referrer": sdktest.MetaReferrer()}
			early := w.Install(sdktest.Pixel, referrer).Has("ad_campaign.network", "meta").Has("ad_campaign.campaign", "null")
			w.Configure(object{"meta_decryption_key": sdktest.MetaKey})
			w.Settle()
			w.Pull(early).Has("ad_campaign.campaign", "Winter").Has("ad_campaign.adgroup", "Parents").Has("ad_campaign.creative", "Sledge")
			w.Install(sdktest.Pixel, referrer, object{"device_id": "second"}).Has("ad_campaign.campaign", "Winter")

			w.Configure(object{"meta_decryption_key": strings.Repeat("f", 64)})
			w.Settle()
			w.Pull(early).Has("ad_campaign.campaign", "Winter")
			w.Install(sdktest.Pixel, referrer, object{"device_id": "third"}).Has("ad_campaign.campaign", "null")
		},
		"keeps Meta's key secret": func(w *sdktest.World) {
			app := "apps/" + w.AppID
			for _, bad := range []any{"abc", strings.Repeat("g", 64), 7} {
				w.Owner.Put(app, object{"meta_decryption_key": bad}).Want(http.StatusBadRequest)
			}
			saved := w.Owner.Put(app, object{"meta_decryption_key": " " + sdktest.MetaKey + "\n"}).Has("has_meta_decryption_key", "true")
			w.Owner.Put(app, object{"name": "Renamed"}).Has("has_meta_decryption_key", "true")
			if strings.Contains(saved.Body+w.Owner.Get("apps").Body, sdktest.MetaKey) {
				w.T.Error("the API shows the key")
			}
			w.WantCount(0, `SELECT count(*) FROM apps WHERE instr(CAST(sealed_meta_key AS TEXT), ?)`, sdktest.MetaKey)
			w.WantCount(1, `SELECT count(*) FROM audit_events WHERE user_id = ? AND changes = '{"meta_decryption_key":[null,"[redacted]"]}'`, w.ID)
			w.Owner.Put(app, object{"meta_decryption_key": nil}).Has("has_meta_decryption_key", "false")
		},
	})
}
