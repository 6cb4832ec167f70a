package useragent

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tapline/testenv"
)

const (
	webkit = " AppleWebKit/537.36 (KHTML, like Gecko) "
	chrome = "Mozilla/5.0 (Linux; Android 10; K)" + webkit + "Chrome/137.0.0.0 Mobile Safari/537.36"
	mac    = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
)

func iPhone(system, rest string) string {
	return "Mozilla/5.0 (iPhone; CPU iPhone OS " + system + " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) " + rest
}

func webView(model, app string) string {
	return "Mozilla/5.0 (Linux; Android 14; " + model + " Build/UP1A.231005.007; wv)" + webkit + "Version/4.0 Chrome/130.0.6723.58 Mobile Safari/537.36 " + app
}

func TestRealAgents(t *testing.T) {
	sample, err := os.ReadFile(testenv.Sample(t, "user-agents.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(sample)), "\n")[1:]
	if len(rows) < 300 {
		t.Fatalf("only %d rows", len(rows))
	}
	for _, row := range rows {
		want, text, _ := strings.Cut(row, "\t")
		if got := Parse(text).Class; string(got) != want && (want != "bot" || got != Library) {
			t.Errorf("%s, want %s: %s", got, want, text)
		}
	}
}

func TestClasses(t *testing.T) {
	for text, want := range map[string]Class{
		"":                      Library,
		"curl/8.5.0":            Library,
		"python-requests/2.32":  Library,
		"SomethingNew/1.0":      Library,
		"Shop/7 CFNetwork/1568": Library,
		"Dalvik/2.1.0 (Linux; U; Android 14; Pixel 8 Build/AP2A)": Library,
		"WhatsApp/2.24.6.77 A":                               Bot,
		"http.rb/5.1.1 (Mastodon/4.2.0)":                     Bot,
		chrome + " Chrome-Lighthouse":                        Bot,
		chrome + " (compatible; GoogleOther)":                Bot,
		chrome + " Silktide":                                 Bot,
		iPhone("18_1", "Mobile/15E148 AdsBot-Google-Mobile"): Bot,
		webView("Pixel 8", "Google-Read-Aloud"):              Bot,
		mac + "Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0": Bot,
		strings.Replace(chrome, "; K", "; CUBOT KINGKONG 9", 1):                             Android,
		strings.Replace(chrome, "; K", "; Power Bot (2024)", 1):                             Android,
		webView("Pixel 8", "BabyMonitor/3.1"):                                               Android,
		iPhone("18_1", "Mobile/15E148 [Pinterest/iOS]"):                                     IOS,
		iPhone("18_1", "Mobile/15E148 NewsReader/2"):                                        IOS,
		mac + "CriOS/137 Version/11.1.1 Safari/605.1.15":                                    IOS,
		"Opera/9.80 (Android; Opera Mini/36.2/191; U; en) Presto/2.12.423 Version/12.16":    Android,
		"Mozilla/5.0 (PlayStation 5/SmartTV) AppleWebKit/605.1.15 (KHTML, like Gecko)":      Other,
	} {
		if got := Parse(text).Class; got != want {
			t.Errorf("%s, want %s: %q", got, want, text)
		}
	}
}

func TestDevices(t *testing.T) {
	for _, c := range []struct{ text, model, version, want string }{
		{chrome, "", "", "Android|Chrome||"},
		{chrome, `"SM-S918B"`, `"15.0.0"`, "Android 15|Chrome|sm-s918b|Samsung"},
		{chrome, `"2201116SG"`, `""`, "Android|Chrome|2201116sg|Xiaomi"},
		{chrome, `"V2254"`, "soon", "Android|Chrome|v2254|vivo"},
		{chrome + " SamsungBrowser/28.0", `"HONOR 90"`, "", "Android|Samsung Internet|honor 90|Huawei"},
		{webView("moto g(50) 5G", "Instagram 333.0"), "", "", "Android 14|Instagram|moto g(50) 5g|"},
		{iPhone("18_6", "Version/26.1 Mobile/15E148 Safari/604.1"), "", "", "iOS 26.1|Safari||"},
		{iPhone("18_7", "Mobile/15E148"), "", "", "iOS|WebView||"},
		{iPhone("18_5", "FxiOS/139 Mobile/15E148 Version/16.0"), "", "", "iOS 18.5|Firefox||"},
		{mac + "Version/18.3 Safari/605.1.15", `"Pixel"`, `"14"`, "macOS|Safari||"},
	} {
		a := Parse(c.text)
		a.AddHints(c.model, c.version)
		if got := fmt.Sprint(a.OS, "|", a.Browser, "|", a.Model, "|", a.Brand); got != c.want {
			t.Errorf("%s, want %s: %s", got, c.want, c.text)
		}
	}
}

func TestAVersionHintLosesItsLeadingZeros(t *testing.T) {
	a := Parse(chrome)
	a.AddHints("", strings.Repeat("0", 500)+"15")
	if a.OS != "Android 15" {
		t.Errorf("the system is %.40q", a.OS)
	}
}

func TestEachWayToNameAModelGivesItsBrand(t *testing.T) {
	for want, models := range map[Brand][]string{
		Huawei: {"huawei p30", "honor 90"}, Samsung: {"sm-s918b"}, Vivo: {"vivo 1906", "v2145"},
		Xiaomi: {"xiaomi 14", "redmi 9", "poco f5", "mi 9", "mi9", "mix 2", "m2101k6g", "2201117ty"},
		"":     {"", "pixel 8", "moto g54"},
	} {
		for _, model := range models {
			if got := brandOfModel(model); got != want {
				t.Errorf("%q is by %q, want %q", model, got, want)
			}
		}
	}
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"de-CH,de;q=0.9", "de"}, {"pt_BR", "pt"}, {" FIL ;q=1", "fil"}, {"*", ""}, {"<b>", ""}, {"", ""},
	} {
		if got := Language(c.text); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func BenchmarkUnseenAgent(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Parse(strings.Replace(chrome, "137", fmt.Sprint(i), 1))
	}
}
