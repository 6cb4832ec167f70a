package useragent

import (
	"regexp"
	"strconv"
	"strings"

	"tapline/node/decisions/devices"
	"tapline/storage/clicks"
)

// From this iOS on, WebKit's User-Agent stays at 18_6, 18_6_2 or 18_7.
const firstFrozen = 26

var (
	// Instagram, Threads, Snapchat and Pinterest follow the code with the version.
	appleCode = regexp.MustCompile(`(iP(?:hone|ad|od)\d{1,2},\d{1,2})(?:; (?:iOS |iPadOS |iPhone OS )?([\d._]+))?`)
	// Safari's is a constant, 15E148, but some apps give the system's own.
	appleBuild = regexp.MustCompile(`Mobile/(\d{2})([A-Z])\d`)
)

// version is zero if it is unknown.
type version struct {
	major, minor int64
	text         string
}

// readVersion reads the 18_6_2 or 26.1 that text starts with.
func readVersion(text string) version {
	text = text[:len(text)-len(strings.TrimLeft(text, "0123456789._"))]
	end := strings.IndexAny(text, "._")
	if end < 1 || end > 3 {
		return version{}
	}
	minor := text[end+1:]
	if end := strings.IndexAny(minor, "._"); end >= 0 {
		minor = minor[:end]
	}
	if minor == "" || len(minor) > 3 {
		return version{}
	}
	v := version{text: text}
	v.major, _ = strconv.ParseInt(text[:end], 10, 64) // both are a few digits
	v.minor, _ = strconv.ParseInt(minor, 10, 64)
	return v
}

func versionAfter(text, marker string) version {
	for {
		_, rest, found := strings.Cut(text, marker)
		if v := readVersion(rest); v.major > 0 || !found {
			return v
		}
		text = rest
	}
}

func (a *Agent) readIOS(text string) {
	stated := versionAfter(text, "FBSV/")
	if code := appleCode.FindStringSubmatch(text); code != nil {
		a.Model = devices.ReadModel(code[1]).Key // by its name, as SDKs report it
		if stated.major == 0 {
			stated = readVersion(code[2])
		}
	}
	if stated.major == 0 {
		stated = iosVersion(text)
	}
	a.setIOS(stated)
}

// iosVersion is for a browser that does not state the version on its own.
func iosVersion(text string) version {
	token, safari := versionAfter(text, "OS "), versionAfter(text, "Version/")
	if safari.major < 7 || containsAny(text, "FxiOS", "EdgiOS", "CriOS", "YaBrowser") {
		safari = version{} // those put a constant there
	}
	switch {
	case token.major == 0, token.major < firstFrozen && safari.major >= firstFrozen:
		return safari
	case !isFrozen(token, text), safari.major == token.major:
		return token // Safari's own can lag: iOS 15.8 has Safari 15.6
	}
	return versionOfBuild(text)
}

// Chrome and Google's app write the true version, in three parts.
func isFrozen(token version, text string) bool {
	return token.text == "18_6" || token.text == "18_7" || token.text == "18_6_2" && !containsAny(text, "CriOS/", " GSA/")
}

// versionOfBuild knows the builds since the freeze: 23A is iOS 26.0, 23B is 26.1, and 24A is 27.0.
func versionOfBuild(text string) version {
	build := appleBuild.FindStringSubmatch(text)
	if build == nil || *number(build[1])+3 < firstFrozen {
		return version{}
	}
	return version{major: *number(build[1]) + 3, minor: int64(build[2][0] - 'A')}
}

func (a *Agent) setIOS(v version) {
	a.Class, a.Platform, a.OS = IOS, clicks.IOS, "iOS"
	if v.major > 0 {
		a.Major, a.Minor = new(v.major), new(v.minor)
		a.OS += " " + strconv.FormatInt(v.major, 10) + "." + strconv.FormatInt(v.minor, 10)
	}
}

// BecomeIPad is for a MacSafari that turned out to have a touch screen.
func (a *Agent) BecomeIPad() { a.setIOS(iosVersion(a.Raw)) }

// Frozen is the 6 or 7 of a bare 18_6 or 18_7, which stands for that version, or for 26 and later.
type Frozen int64

// FrozenIOS reports whether a tap has no version because its User-Agent's is frozen. It allocates nothing.
func FrozenIOS(tap *clicks.Tap) (frozen Frozen, ok bool) {
	if tap.OSMajor != nil || tap.DeviceType != clicks.IOS {
		return 0, false
	}
	text := string(tap.UserAgent)
	token := versionAfter(text, "OS ")
	if !isFrozen(token, text) || strings.Contains(text, "FxiOS") { // Firefox says so on older systems too
		return 0, false
	}
	return Frozen(token.minor), true
}

// Allows reports whether a phone with this version can have sent it. The minor version may be nil.
func (f Frozen) Allows(major int64, minor *int64) bool {
	return major >= firstFrozen || major == 18 && (minor == nil || *minor == int64(f))
}
