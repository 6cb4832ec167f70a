package useragent

import (
	"strings"
	"testing"

	"tapline/storage/clicks"
)

const instagram = "Mobile/15E148 Instagram 410.1.0.36.70 (iPhone16,1; iOS 26_2; en_US; en; scale=3.00; 1179x2556; 849447290)"

func reduced(app string) string {
	return "Mozilla/5.0 (Linux; Android 10; K; wv)" + webkit + "Version/4.0 Chrome/145.0.0.0 Mobile Safari/537.36 " + app
}

func TestATapHasTheVersionAndModelThatItsBrowserStates(t *testing.T) {
	android := func(comment string) string { return strings.Replace(chrome, "Android 10; K", comment, 1) }
	for _, c := range []struct{ want, text string }{
		{"iOS 26.2|iphone 15 pro", iPhone("18_7", instagram)},
		{"iOS 26.2|iphone 15 pro", iPhone("18_7", "Mobile/15E148 [FBAN/FBIOS;FBDV/iPhone16,1;FBMD/iPhone;FBSN/iOS;FBSV/26.2;FBSS/3]")},
		{"iOS 18.7|iphone 14", iPhone("18_7", "Mobile/15E148 [FBAN/MessengerForiOS;FBDV/iPhone14,7;FBSN/iOS;FBSV/18.7.2;FBSS/3]")},
		{"iOS 18.6|iphone se (2022)", iPhone("18_6", "Mobile/15E148 Barcelona 389.0.0.41.84 (iPhone14,6; iOS 18_6; en_US; en)")},
		{"iOS 26.1|ipad (10th generation)", mac + "Instagram 400.0 (iPad13,18; iPadOS 26_1; en_US; en; scale=2.00)"},
		{"iOS 27.0|iphone40,1", iPhone("18_7", "Mobile/15E148 Snapchat/13.9 (iPhone40,1; iOS 27.0.1; gzip)")},
		{"iOS 26.3|iphone 13", iPhone("18_7", "Mobile/15E148 Pinterest for iOS/13.1 (iPhone14,5; 26.3)")},
		{"iOS 26.1|", iPhone("26_1_0", "CriOS/143.0.7499.38 Mobile/15E148 Safari/604.1")},
		{"iOS 18.6|", iPhone("18_6_2", "CriOS/140.0.7339.39 Mobile/15E148 Safari/604.1")},
		{"iOS 18.7|", iPhone("18_7_0", "GSA/390.0.1 Mobile/15E148 Safari/604.1")},
		{"iOS 26.2|", iPhone("26_2_0", "EdgiOS/143.0.3650.80 Version/26.0 Mobile/15E148 Safari/604.1")},
		{"iOS 26.6|", iPhone("26_6_1", "Mobile/23G83 Twitter for iPhone/12.23")},
		{"iOS 26.1|", iPhone("18_7", "Mobile/23B85 Safari/604.1 MetaIAB Facebook")},
		{"iOS 18.7|", iPhone("18_7_1", "Mobile/15E148")},
		{"iOS 26.2|", iPhone("18_7", "Version/26.2 Mobile/15E148 Safari/604.1")},
		{"iOS 18.7|", iPhone("18_7", "Version/18.7.2 Mobile/15E148 Safari/604.1")},
		{"iOS 15.8|", iPhone("15_8_2", "Version/15.6.6 Mobile/15E148 Safari/604.1")},
		{"iOS|", iPhone("18_7", "FxiOS/155 Mobile/15E148 Version/26.4")},
		{"iOS|", iPhone("18_7", "Mobile/15E148 Safari Line/26.12.1")},

		{"Android 14|pixel 8", reduced("Instagram 355.1.0.44.103 Android (34/14; 420dpi; 1080x2205; Google/google; Pixel 8; shiba; shiba; en_US; 6)")},
		{"Android 12|moto g(50) 5g", reduced("Barcelona 359.2 Android (31/12; 280dpi; 720x1462; motorola; moto g(50) 5G; saipan; mt6833; pt_BR; 6)")},
		{"Android 11|rmx2001", reduced("Snapchat/12.87.0.44 (RMX2001; Android 11#1647528410731#30; gzip; )")},
		{"Android 16|sm-f7660", reduced("TwitterAndroid/12.23.1-prod.01 (312231001-r-01) SM-F7660/16 (samsung;SM-F7660;samsung;b7szhx;0;;1;2015)")},
		{"Android 14|sm-s918b", chrome + " Telegram-Android/11.2.3 (Samsung SM-S918B; Android 14; SDK 34; HIGH)"},
		{"Android 15|sm-a546b", reduced("[FBAN/FB4A;FBAV/511.0;FBMF/samsung;FBDV/SM-A546B;FBSV/15;FBOP/1;]")},
		{"Android 15|", reduced("Pinterest for Android/13.1.0 (shiba; 15)")},
		{"Android|", reduced("[FB_IAB/FB4A;FBAV/511.0.0.69.109;]")},
		{"Android|", android("Android 10; K Build/QP1A.190711.020; wv")},
		{"Android 14|", android("Android 14; K")},
		{"Android 14|sm-s918b", android("Android 14; SAMSUNG SM-S918B")},
		{"Android 11|moto g power (2022)", android("Android 11; moto g power (2022)")},
		{"Android 12|tet-an00", android("Android 12; HarmonyOS; TET-AN00; HMSCore 6.12.4.312")},
		{"Android 12|", android("Android 12; wv")},
		{"Android 12|", android("Android 12; zh-cn")},
		{"Android 15|", "Mozilla/5.0 (Android 15; Mobile; rv:139.0) Gecko/139.0 Firefox/139.0"},
	} {
		var tap clicks.Tap
		agent := Parse(c.text)
		agent.Describe(&tap)
		if got := string(tap.OS + "|" + tap.DeviceModel); got != c.want {
			t.Errorf("%s, want %s: %s", got, c.want, c.text)
		}
	}
}

func TestEmptyOrReducedHintsTakeNothingAway(t *testing.T) {
	for _, model := range []string{"", `""`, `"K"`} {
		a := Parse(webView("Pixel 8", ""))
		a.AddHints(model, `""`)
		if a.OS != "Android 14" || a.Model != "pixel 8" {
			t.Errorf("the hint %s leaves %s on %q", model, a.OS, a.Model)
		}
	}
}

func TestABareFrozenVersionIsThatOneOr26AndLater(t *testing.T) {
	versions := []string{"17.7", "18.5", "18.6", "18.7", "26.0", "27.1"}
	for text, want := range map[string]string{
		iPhone("18_6", "Mobile/15E148"):                                  "18.6 26.0 27.1",
		iPhone("18_6_2", "Mobile/15E148 Safari/604.1 musical_ly_41.9.0"): "18.6 26.0 27.1",
		iPhone("18_7", "Mobile/15E148 [LinkedInApp]/9.30"):               "18.7 26.0 27.1",
		iPhone("18_7", "FxiOS/155 Mobile/15E148 Version/26.4"):           "",
		iPhone("18_7", instagram):                                        "",
		iPhone("18_5", "Mobile/15E148"):                                  "",
		mac + "CriOS/137 Version/11.1.1 Safari/605.1.15":                 "",
	} {
		var tap clicks.Tap
		agent := Parse(text)
		agent.Describe(&tap)
		frozen, ok := FrozenIOS(&tap)
		var allowed []string
		for _, name := range versions {
			if v := readVersion(name); ok && frozen.Allows(v.major, &v.minor) {
				allowed = append(allowed, name)
			}
		}
		if got := strings.Join(allowed, " "); got != want {
			t.Errorf("%q, want %q: %s", got, want, text)
		}
		if n := testing.AllocsPerRun(10, func() { FrozenIOS(&tap) }); n > 0 {
			t.Errorf("%v allocations: %s", n, text)
		}
	}
}

func BenchmarkInAppAgent(b *testing.B) {
	text := iPhone("18_7", instagram)
	for b.Loop() {
		Parse(text)
	}
}
