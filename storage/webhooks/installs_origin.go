package webhooks

import (
	"cmp"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// These are AdTo's fields, under its names for their values.

var storesByInstaller = map[storage.Text]storage.Text{
	"com.apple": "app_store", "com.apple.testflight": "testflight", "com.apple.simulator": "simulator",
	"com.android.vending": "google_play", "com.google.android.feedback": "google_play",
	"com.huawei.appmarket": "huawei", "com.sec.android.app.samsungapps": "samsung", "com.amazon.venezia": "amazon",
	"com.xiaomi.mipicks": "xiaomi", "com.xiaomi.market": "xiaomi", "com.vivo.appstore": "vivo", "com.bbk.appstore": "vivo",
	"com.oppo.market": "oppo", "com.heytap.market": "oppo",
	"com.android.packageinstaller": "sideload", "com.google.android.packageinstaller": "sideload", "com.android.shell": "sideload",
}

// InstallSources are the values of install_source.
var InstallSources = []string{
	"adto_link", "google_ads", "adjust", "instagram", "facebook", "gemini", "google_search", "play_store", "other",
}

func storeOf(i installs.Install) storage.Text {
	return cmp.Or(storesByInstaller[i.InstallerPackage], i.InstallerPackage)
}

// sourceOf says what the store's referrer names, from the ad that was read out of it.
func sourceOf(i installs.Install, ad *installs.AdCampaign) storage.Text {
	referrer := strings.ToLower(string(i.InstallReferrer))
	switch {
	case referrer == "":
		return ""
	case strings.Contains(referrer, "dtg_click"), strings.Contains(referrer, "adto_click"):
		return "adto_link"
	case strings.Contains(referrer, "adjust_reftag"):
		return "adjust"
	case ad != nil:
		return sourceOfAd(ad)
	case strings.Contains(referrer, "google-play"):
		return "play_store"
	}
	return "other"
}

func sourceOfAd(ad *installs.AdCampaign) storage.Text {
	switch source := strings.ToLower(string(ad.UTMSource)); {
	case strings.Contains(source, "gemini"):
		return "gemini"
	case strings.Contains(source, "instagram"):
		return "instagram"
	case ad.Network == clicks.Meta:
		return "facebook"
	case ad.Network != clicks.Google:
		return "other"
	case strings.EqualFold(string(ad.UTMMedium), "organic"):
		return "google_search"
	}
	return "google_ads"
}
