package demo

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// What the stores say of installs that came through no link. Under half are organic.
var (
	playReferrers = choices[storage.Text]{
		{45, "utm_source=google-play&utm_medium=organic"},
		{22, "gclid=made-up&utm_source=google&utm_medium=cpc&utm_campaign=app-installs"},
		{18, "utm_source=facebook&utm_medium=paid_social&utm_campaign=first-box-free"},
		{9, "utm_source=tiktok&utm_medium=paid_social&utm_campaign=unboxing"},
		{6, "utm_source=reddit&utm_medium=cpc&utm_campaign=home-cooks"},
	}
	appleAnswers = choices[string]{
		{55, `{"attribution":false}`},
		{30, `{"attribution":true,"orgId":1000,"campaignId":2001,"adGroupId":3001,"conversionType":"Download","claimType":"Click"}`},
		{15, `{"attribution":true,"orgId":1000,"campaignId":2002,"adGroupId":3002,"conversionType":"Download","claimType":"Click"}`},
	}
)

func (s *story) findInStore(who passerby, report *installs.Launch) {
	if who.device.os != clicks.Android {
		report.ASAToken = "made-up"
		return
	}
	report.InstallReferrer, report.ReferrerStore, report.ReferrerStatus = *playReferrers.pick(s.chance), "google_play", "ok"
}
