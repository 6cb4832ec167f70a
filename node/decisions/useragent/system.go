package useragent

import (
	"strconv"
	"strings"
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
		a.readIOS(text)
	case mac && containsAny(text, "CriOS", "FxiOS", "EdgiOS"):
		a.setIOS(version{})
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
