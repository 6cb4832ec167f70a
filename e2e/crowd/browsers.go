package crowd

import (
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
)

// Browser is what opens a person's links.
type Browser string

// The browsers. A WebView is an app's that does not name itself.
const (
	Safari    Browser = "Safari"
	Chrome    Browser = "Chrome"
	Samsung   Browser = "Samsung Internet"
	Firefox   Browser = "Firefox"
	Instagram Browser = "Instagram"
	Facebook  Browser = "Facebook"
	TikTok    Browser = "TikTok"
	WebView   Browser = "bare web view"
)

// headers are those of a tap. A browser that was asked for hints adds its model and version.
func (p *phone) headers(asked bool) http.Header {
	h := http.Header{}
	h.Set("Accept-Language", p.Tag+","+p.language()+";q=0.9")
	if p.platform == IOS {
		h.Set("User-Agent", p.iOSAgent())
		return h
	}
	h.Set("User-Agent", p.androidAgent())
	if p.browser != Chrome && p.browser != Samsung {
		return h
	}
	h.Set("Sec-CH-UA", fmt.Sprintf(`"Chromium";v="%d", "Not_A Brand";v="24"`, p.chrome))
	h.Set("Sec-CH-UA-Mobile", "?1")
	h.Set("Sec-CH-UA-Platform", `"Android"`)
	if asked {
		h.Set("Sec-CH-UA-Model", strconv.Quote(p.Name))
		h.Set("Sec-CH-UA-Platform-Version", strconv.Quote(p.version+".0.0"))
	}
	return h
}

func (p *phone) iOSAgent() string {
	const webKit = "Mozilla/5.0 (iPhone; CPU iPhone OS %s like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
	underscored := strings.ReplaceAll(p.version, ".", "_")
	start := fmt.Sprintf(webKit, frozen(underscored))
	switch p.browser {
	case Safari:
		return start + "Version/" + safariVersion(p.version) + " Mobile/15E148 Safari/604.1"
	case Chrome:
		if strings.Count(underscored, "_") == 1 {
			underscored += "_0"
		}
		return fmt.Sprintf(webKit+"CriOS/%d.0.7499.92 Mobile/15E148 Safari/604.1", underscored, p.chrome)
	case Instagram:
		return start + fmt.Sprintf("Mobile/15E148 Instagram 410.1.0.36.70 (%s; iOS %s; %s; %s; scale=%.2f; %dx%d; "+
			"849447290; IABMV/1)", p.Code, underscored, p.underscored(), p.language(), p.Density, p.Width, p.Height)
	case Facebook:
		return start + fmt.Sprintf("Mobile/15E148 [FBAN/FBIOS;FBAV/542.0.0.39.107;FBBV/843297551;FBDV/%s;FBMD/iPhone;"+
			"FBSN/iOS;FBSV/%s;FBSS/%.0f;FBID/phone;FBLC/%s;FBOP/5;FBRV/0;IABMV/1]",
			p.Code, p.version, p.Density, p.underscored())
	case TikTok:
		return start + fmt.Sprintf("Mobile/15E148 musical_ly_42.6.0 JsSdk/2.0 NetType/WIFI Channel/App Store "+
			"ByteLocale/%s Region/%s isDarkMode/0 WKWebView/1 RevealType/Dialog", p.language(), p.region())
	}
	return start + "Mobile/15E148"
}

// frozen is the version that WebKit gives: since iOS 26, that of a late iOS 18.
func frozen(version string) string {
	switch {
	case strings.HasPrefix(version, "26_0"):
		return "18_6"
	case strings.HasPrefix(version, "26_"), strings.HasPrefix(version, "18_7"):
		return "18_7"
	}
	return version
}

// safariVersion follows the system's, but for most patches. Safari got no release with iOS 16.7.
func safariVersion(system string) string {
	if strings.HasPrefix(system, "16.7") {
		return "16.6"
	}
	parts := strings.Split(system, ".")
	return parts[0] + "." + parts[1]
}

func (p *phone) androidAgent() string {
	const reduced = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
	switch p.browser {
	case Chrome:
		return fmt.Sprintf(reduced+"Chrome/%d.0.0.0 Mobile Safari/537.36", p.chrome)
	case Samsung:
		return reduced + "SamsungBrowser/28.0 Chrome/130.0.0.0 Mobile Safari/537.36"
	case Firefox:
		return fmt.Sprintf("Mozilla/5.0 (Android %s; Mobile; rv:146.0) Gecko/146.0 Firefox/146.0", p.version)
	case Instagram:
		return p.webViewAgent() + fmt.Sprintf(" Instagram 410.1.0.63.71 Android (%d/%s; %.0fdpi; %dx%d; %s; %s; %s; qcom; "+
			"%s; 846519237)", androidReleases[p.version].api, p.version, p.Density*160, p.Width, p.Height,
			p.Maker, p.Name, p.Code, p.underscored())
	case Facebook:
		return p.webViewAgent() + " [FB_IAB/FB4A;FBAV/542.0.0.46.151;IABMV/1;]"
	case TikTok:
		return p.webViewAgent() + fmt.Sprintf(" musical_ly_2024206040 JsSdk/1.0 NetType/WIFI Channel/googleplay "+
			"AppName/musical_ly app_version/42.6.4 ByteLocale/%[1]s ByteFullLocale/%[1]s Region/%s", p.language(), p.region())
	}
	return p.webViewAgent()
}

func (p *phone) webViewAgent() string {
	return fmt.Sprintf("Mozilla/5.0 (Linux; Android %s; %s Build/%s; wv) AppleWebKit/537.36 (KHTML, like Gecko) "+
		"Version/4.0 Chrome/%d.0.7499.115 Mobile Safari/537.36", p.version, p.Name, androidReleases[p.version].build, p.chrome)
}

// profile is the beacon in which a link's page describes the phone.
func (p *phone) profile(clickID string) map[string]any {
	bit := map[bool]int{true: 1}
	beacon := map[string]any{
		"c": clickID, "w": math.Ceil(float64(p.Width) / p.Density), "h": math.Ceil(float64(p.Height) / p.Density),
		"dpr": p.Density, "t": 5, "cs": map[bool]string{true: "dark", false: "light"}[p.darkMode],
		"hc": bit[p.highContrast], "rm": bit[p.reduceMotion], "tz": p.UTCOffsetMin,
	}
	if p.platform == IOS {
		beacon["fs"] = p.textSize
	} else if p.browser != Firefox {
		beacon["e"] = "4g"
	}
	return beacon
}
