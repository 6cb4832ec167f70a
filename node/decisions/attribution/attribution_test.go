package attribution

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/hosts"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

const launched storage.Time = 1_800_000_000_000

func ago(d time.Duration) *int64 { return new(int64(launched.Add(-d))) }

// playInstall is a clean install, whose Play referrer names a tap of an hour ago.
func playInstall() *Facts {
	tap := &clicks.Linked{Click: clicks.Click{Tap: clicks.Tap{ID: "click-id", LinkSlug: "pears", ClickedAt: launched.Add(-time.Hour)}}}
	return &Facts{
		Now: launched, Windows: Windows{Wide: 24, Short: 2, Deterministic: 168},
		Apps:    []links.App{{ID: "app", AppSettings: links.AppSettings{AndroidPackage: "com.orchard.app", AndroidFingerprints: []string{"0A:1B"}}}},
		Signals: []Signal{{Method: ByReferrer, Mention: Mention{ClickID: tap.ID}, Click: tap}},
		Install: installs.Install{CreatedAt: launched, IPHash: []byte("home"), Launch: installs.Launch{
			OS: "android", PackageName: "com.orchard.app", InstallerPackage: "com.android.vending", DeviceModel: "Pixel 8",
			Metadata: `{"build_signature":"0a1b"}`, Signals: installs.Signals{InstallReferrer: "dtg_click=click-id"},
		}},
	}
}

func TestFraudRules(t *testing.T) {
	type launch = installs.Install
	for _, test := range []struct {
		name, want string
		others     int64
		clicks     int64
		change     func(*launch)
	}{
		{name: "clean", others: 4, clicks: 100, change: func(*launch) {}},
		{name: "not physical", want: Emulator, change: func(i *launch) { i.IsPhysicalDevice = new(false) }},
		{name: "an emulator's model", want: Emulator, change: func(i *launch) { i.DeviceModel = "sdk_gphone64_arm64" }},
		{name: "part of a word", change: func(i *launch) { i.DeviceModel = "Navdeep X1" }},
		{name: "an x86 phone", want: Emulator, change: func(i *launch) { i.CPUType = "x86_64" }},
		{name: "an x86 tablet", change: func(i *launch) { i.CPUType, i.DeviceKind = "x86_64", "tablet" }},
		{name: "9 s by the store's clock", want: ImpossibleSpeed, change: func(i *launch) { i.ReferrerClickServerTS = ago(9 * time.Second) }},
		{name: "10 s", change: func(i *launch) { i.ReferrerClickServerTS = ago(10 * time.Second) }},
		{name: "the device's clock", change: func(i *launch) { i.ReferrerClickTS, i.InstallBeginTS = ago(0), ago(2*time.Hour) }},
		{name: "6 s into the download", want: ClickInjection, change: func(i *launch) { i.InstallBeginServerTS = ago(time.Hour + 6*time.Second) }},
		{name: "5 s into the download", change: func(i *launch) { i.InstallBeginServerTS = ago(time.Hour + 5*time.Second) }},
		{name: "sideloaded", want: InstallerMismatch, change: func(i *launch) { i.InstallerPackage = "com.android.shell" }},
		{name: "another store", change: func(i *launch) { i.InstallerPackage, i.ReferrerStore = "com.huawei.appmarket", "huawei" }},
		{name: "an instant app", change: func(i *launch) { i.InstallerPackage, i.GooglePlayInstant = "com.android.shell", new(true) }},
		{name: "another certificate", want: SigningCertMismatch, change: func(i *launch) { i.Metadata = `{"build_signature":"FF:FF"}` }},
		{name: "a debug package", change: func(i *launch) { i.Metadata, i.PackageName = `{"build_signature":"FF:FF"}`, "com.orchard.app.debug" }},
		{name: "5 others", want: InstallVelocityIP, others: 5, change: func(*launch) {}},
		{name: "24 others on cellular", others: 24, change: func(i *launch) { i.ConnectivityType = "cellular" }},
		{name: "101 clicks", want: ClickStormIP, clicks: 101, change: func(*launch) {}},
		{name: "31 days", want: StaleReferrer, change: func(i *launch) { i.ReferrerClickServerTS = ago(31 * 24 * time.Hour) }},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := playInstall()
			f.OtherInstalls = test.others
			test.change(&f.Install)
			Describe(&f.Install)
			if v := Screen(f, Match(f), test.clicks); strings.Join(v.FraudFlags, " ") != test.want || !v.Matched {
				t.Errorf("flags %v and matched %v, want %q and credit", v.FraudFlags, v.Matched, test.want)
			}
			f.Apps[0].FraudBlockRules = BlockableRules
			if v := Screen(f, Match(f), test.clicks); strings.Join(v.BlockedBy, " ") != test.want || v.Matched != (test.want == "") {
				t.Errorf("blocked by %v and matched %v, want %q", v.BlockedBy, v.Matched, test.want)
			}
		})
	}
}

func TestTheLinksAppSuppliesTheBlockedRules(t *testing.T) {
	f := playInstall()
	f.Apps = append(f.Apps, links.App{ID: "strict", AppSettings: links.AppSettings{FraudBlockRules: []string{Emulator}}})
	f.Install.IsPhysicalDevice, f.Signals[0].Click.LinkAppID = new(false), "strict"
	if v := Screen(f, Match(f), 0); v.Matched || v.AppID != "strict" {
		t.Errorf("matched %v under the app %s", v.Matched, v.AppID)
	}
}

func TestCheckBlockRules(t *testing.T) {
	for rule, allowed := range map[string]bool{UnverifiedClick: true, "referral_same_device": true, ClickReuse: false, "typo": false} {
		if err := CheckBlockRules([]string{Emulator, rule}); (err == nil) != allowed {
			t.Errorf("%s: %v", rule, err)
		}
	}
}

func TestReferrers(t *testing.T) {
	for text, want := range map[storage.Text]Mention{
		"utm_source=flyer&dtg_click=abcd1234&dtg_l=orchard/pears": {"abcd1234", "pears", "", false},
		"dtg_click=abcd1234&dtg_l=Orchard%2Fpears&broken=%":       {"abcd1234", "pears", "", false},
		"dtg_click%3Dabcd1234%26dtg_l%3Dorchard%2Fpears":          {"abcd1234", "pears", "", false},
		"dtg_click=abcd1234&dtg_l=vineyard/pears":                 {"abcd1234", "", "", false},
		"dtg_click=abcd1234&dtg_l=orchard/pears&dtg_path=a%2Fb":   {"abcd1234", "pears", "a/b", false},
		"dtg_click=abcd1234&dtg_l=orchard/pears&dtg_path=..%2Fb":  {"abcd1234", "pears", "", false},
		"not_dtg_click=abcd1234&dtg_l=orchard/pears":              {},
		"utm_source=google-play&utm_medium=organic":               {},
	} {
		var got Mention
		if signals := Signals("orchard", installs.Signals{InstallReferrer: text}, Mention{}); len(signals) > 0 {
			got = signals[0].Mention
		}
		if got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestOnlyTheAccountsOwnLinksArePasted(t *testing.T) {
	h := &hosts.Hosts{Base: url.URL{Host: "api.example:8787"}, Root: "links.example"}
	ours := []string{
		"https://orchard.links.example/pears?", "http://api.example/r/orchard/pears?", "https://links.example/?user=orchard/pears&",
		"orch://shop/9?dtg_l=orchard/pears&", "dectog://orchard/pears?",
	}
	others := []string{
		"https://vineyard.links.example/pears?", "https://other.example/r/orchard/pears?dtg_l=orchard/pears&", "https://api.example/pears?",
		"orch://orchard/pears?", "my password &", "%",
	}
	for _, text := range slices.Concat(ours, others) {
		var want Mention
		if slices.Contains(ours, text) {
			want = Mention{ClickID: "abcd1234", Slug: "pears"}
		}
		if got := ReadPasted(h, "orchard", text+"dtg_click=abcd1234"); got != want {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestSearchAds(t *testing.T) {
	for _, test := range []struct {
		status int
		body   string
		after  time.Duration
		want   storage.Text
	}{
		{200, `{"attribution":true,"campaignId":542370539,"countryOrRegion":"US"}`, 0, installs.SearchAdsResolved},
		{200, `{"attribution":false}`, 0, installs.SearchAdsNoAttribution},
		{200, `<html>`, 0, installs.SearchAdsPending},
		{400, ``, 0, installs.SearchAdsInvalid},
		{404, ``, time.Hour, installs.SearchAdsPending},
		{503, ``, 25 * time.Hour, installs.SearchAdsExpired},
	} {
		var install installs.Install
		Refresh(&install, installs.Signals{ASAToken: "first"}, launched)
		SettleSearchAds(&install, test.status, []byte(test.body), launched.Add(test.after))
		if install.ASAStatus != test.want || (install.ASAToken != "") != (test.want == installs.SearchAdsPending) {
			t.Errorf("%d %s: %s with the token %q, want %s", test.status, test.body, install.ASAStatus, install.ASAToken, test.want)
		}
		if test.want == installs.SearchAdsResolved && *install.ASAAttribution.CampaignID != 542370539 {
			t.Errorf("the record is %+v", install.ASAAttribution)
		}
		Refresh(&install, installs.Signals{ASAToken: "second"}, launched)
		if answered := test.want == installs.SearchAdsResolved || test.want == installs.SearchAdsNoAttribution; (install.ASAToken == "second") == answered {
			t.Errorf("after %s, a claim left the token %q", test.want, install.ASAToken)
		}
	}
}
