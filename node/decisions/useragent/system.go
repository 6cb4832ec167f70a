package useragent

import (
	"regexp"
	"strconv"
	"strings"

	"tapline/storage/clicks"
)

var (
	iosToken      = regexp.MustCompile(`OS (\d{1,3})[_.](\d{1,3})`)
	safariVersion = regexp.MustCompile(`Version/(\d{1,3})\.(\d{1,3})`)
	androidToken  = regexp.MustCompile(`Android[ /](\d{1,3})`)
	builtModel    = regexp.MustCompile(`; *([^;]+?) Build/`)
)

func (a *Agent) readSystem(text string) {
	mac := strings.Contains(text, "Macintosh")
	a.Class = Desktop
	switch {
	case strings.Contains(text, "Windows Phone"): // it names Android and iPhone too
		a.Class, a.OS = Other, "Windows Phone"
	case strings.Contains(text, "Android"):
		a.readAndroid(text)
	case containsAny(text, "iPhone", "iPad", "iPod"):
		a.setIOS(iosVersion(text))
	case mac && containsAny(text, "CriOS", "FxiOS", "EdgiOS"):
		a.setIOS(nil, nil)
	case mac:
		a.Platform, a.OS = "macos", "macOS"
	case strings.Contains(text, "Windows"):
		a.Platform, a.OS = "windows", "Windows"
	case strings.Contains(text, "CrOS"):
		a.OS = "ChromeOS"
	case containsAny(text, "Linux", "X11"):
		a.Platform, a.OS = "linux", "Linux"
	default:
		a.Class = Other
	}
}

func (a *Agent) readAndroid(text string) {
	a.Class, a.Platform, a.OS, a.Brand = Android, clicks.Android, "Android", brandOfAgent(text)
	// Chrome says "Android 10; K" on every device.
	if version := androidToken.FindStringSubmatch(text); version != nil &&
		!containsAny(text, "Android 10; K)", "Android 10; K;") {
		a.setAndroidVersion(version[1])
	}
	if model := builtModel.FindStringSubmatch(text); model != nil && model[1] != "K" {
		a.Model = cleanModel(model[1])
	}
}

func (a *Agent) setAndroidVersion(major string) {
	if number := number(major); number != nil {
		a.OS, a.Major = "Android "+strconv.FormatInt(*number, 10), number
	}
}

// iosVersion trusts Version/ only in Safari, since other browsers put a constant
// there. From iOS 26 on, the system's own token stays at 18.6 or 18.7.
func iosVersion(text string) (major, minor *int64) {
	if version := safariVersion.FindStringSubmatch(text); version != nil &&
		!containsAny(text, "FxiOS", "EdgiOS", "CriOS", "YaBrowser") {
		if major, minor = number(version[1]), number(version[2]); *major >= 7 {
			return major, minor
		}
	}
	token := iosToken.FindStringSubmatch(text)
	if token == nil {
		return nil, nil
	}
	if major, minor = number(token[1]), number(token[2]); *major > 18 || *major == 18 && *minor >= 6 {
		return nil, nil
	}
	return major, minor
}

func (a *Agent) setIOS(major, minor *int64) {
	a.Class, a.Platform, a.OS, a.Major, a.Minor = IOS, clicks.IOS, "iOS", major, minor
	if major != nil {
		a.OS += " " + strconv.FormatInt(*major, 10) + "." + strconv.FormatInt(*minor, 10)
	}
}

// BecomeIPad is for a MacSafari that turned out to have a touch screen.
func (a *Agent) BecomeIPad() { a.setIOS(iosVersion(a.Raw)) }

// AddHints takes Sec-CH-UA-Model and Sec-CH-UA-Platform-Version as they were sent.
func (a *Agent) AddHints(model, platformVersion string) {
	if a.Class != Android {
		return
	}
	if model = cleanModel(model); model != "" {
		a.Model, a.Brand = model, firstBrand(a.Brand, brandOfModel(model))
	}
	major, _, _ := strings.Cut(strings.Trim(platformVersion, `" `), ".")
	a.setAndroidVersion(major)
}

func cleanModel(model string) string {
	if len(model) > maxModel {
		model = strings.Clone(model[:maxModel]) // or a click would hold all of it
	}
	return strings.ToLower(strings.Trim(strings.ToValidUTF8(model, ""), `" `))
}

func number(digits string) *int64 {
	if digits == "" {
		return nil
	}
	n, err := strconv.ParseUint(digits, 10, 10)
	if err != nil {
		return nil
	}
	return new(int64(n))
}
