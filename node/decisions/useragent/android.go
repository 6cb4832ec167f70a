package useragent

import (
	"regexp"
	"strconv"
	"strings"

	"tapline/node/decisions/devices"
	"tapline/storage/clicks"
)

var (
	androidToken = regexp.MustCompile(`Android[ /](\d{1,3})`)
	builtModel   = regexp.MustCompile(`; *([^;]+?) Build/`)
	plainModel   = regexp.MustCompile(`Android [\d.]+; (?:HarmonyOS; )?([^;]+?)(?:; wv\)|; HMSCore|\) AppleWebKit)`)

	// What apps add, which is all there is once a web view says "Android 10; K" too.
	androidApps = []*regexp.Regexp{
		regexp.MustCompile(`Android \(\d+/(?P<version>\d+)[^;]*; \d+dpi; [^;]*; [^;]*; (?P<model>[^;]+);`), // Instagram, Threads
		regexp.MustCompile(`Snapchat/[^(]*\((?P<model>[^;]+); Android (?P<version>\d+)`),
		regexp.MustCompile(`TwitterAndroid/.*/(?P<version>\d+)[\d.]* \([^;]*;(?P<model>[^;]+);`),
		regexp.MustCompile(`Telegram-Android/[^(]*\(\S+ (?P<model>[^;]+); Android (?P<version>\d+)`),
		regexp.MustCompile(`FBDV/(?P<model>[^;]+);(?:.*;)?FBSV/(?P<version>\d+)`),
		regexp.MustCompile(`Pinterest for Android[^(]*\([^;]*; (?P<version>\d+)`),
	}
)

func (a *Agent) readAndroid(text string) {
	a.Class, a.Platform, a.OS, a.Brand = Android, clicks.Android, "Android", brandOfAgent(text)
	// Chrome says "Android 10; K" on every device.
	if !containsAny(text, "Android 10; K)", "Android 10; K;", "Android 10; K Build/") {
		a.readAndroidComment(text)
	}
	if a.Major == nil || a.Model == "" {
		a.readAndroidApp(text)
	}
}

func (a *Agent) readAndroidComment(text string) {
	if version := androidToken.FindStringSubmatch(text); version != nil {
		a.setAndroidVersion(version[1])
	}
	model := builtModel.FindStringSubmatch(text)
	if model == nil {
		model = plainModel.FindStringSubmatch(text)
	}
	// An old browser has its locale there.
	if model != nil && model[1] != "wv" && !isLocale(model[1]) {
		a.setAndroidModel(model[1])
	}
}

func isLocale(text string) bool {
	return len(text) == len("en-us") && (text[2] == '-' || text[2] == '_') && Language(text) == text[:2]
}

func (a *Agent) readAndroidApp(text string) {
	for _, app := range androidApps {
		if parts := app.FindStringSubmatch(text); parts != nil {
			a.setAndroidVersion(parts[app.SubexpIndex("version")])
			if model := app.SubexpIndex("model"); model > 0 {
				a.setAndroidModel(parts[model])
			}
			return
		}
	}
}

func (a *Agent) setAndroidVersion(major string) {
	if number := number(major); number != nil {
		a.OS, a.Major = "Android "+strconv.FormatInt(*number, 10), number
	}
}

// setAndroidModel reports whether the text names a model. If not, the agent keeps the one that it has.
func (a *Agent) setAndroidModel(model string) bool {
	if len(model) > maxModel {
		model = strings.Clone(model[:maxModel]) // or a click would hold all of it
	}
	model = strings.ToLower(strings.Trim(strings.ToValidUTF8(model, ""), `" `))
	if devices.ReadModel(model).Key == "" {
		return false
	}
	a.Model = strings.TrimPrefix(model, "samsung ") // which only its browser adds
	return true
}

// AddHints takes Sec-CH-UA-Model and Sec-CH-UA-Platform-Version as they were sent.
func (a *Agent) AddHints(model, platformVersion string) {
	if a.Class != Android {
		return
	}
	if a.setAndroidModel(model) {
		a.Brand = firstBrand(a.Brand, brandOfModel(a.Model))
	}
	major, _, _ := strings.Cut(strings.Trim(platformVersion, `" `), ".")
	a.setAndroidVersion(major)
}
