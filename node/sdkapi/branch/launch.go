package branch

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"
	"time"

	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/installs"
)

type object = map[string]any

// launch is the body of an install or an open. Its times are by the device's clock.
type launch struct {
	hardware
	signals
	advertising

	AppVersion string `json:"app_version"`
	BundleID   string `json:"ios_bundle_id"`
	Identity   string `json:"identity"`

	Update           int          `json:"update"` // Android's; iOS always sends 0
	FirstInstallTime milliseconds `json:"first_install_time" range:"0,4102444800000"`
	InstallTime      milliseconds `json:"latest_install_time" range:"0,4102444800000"`
	UpdateTime       milliseconds `json:"latest_update_time" range:"0,4102444800000"`
	IOSUpdateTime    milliseconds `json:"lastest_update_time" range:"0,4102444800000"`
	// PreviousUpdateTime is set once the app has had a session: on iOS any, and on Android one in an earlier version.
	PreviousUpdateTime milliseconds `json:"previous_update_time" range:"0,4102444800000"`

	PushURL         string       `json:"push_identifier"`
	AppLinkURL      string       `json:"android_app_link_url"`
	UniversalURL    string       `json:"universal_link_url"`
	ExternalURL     string       `json:"external_intent_uri"`
	InitialReferrer storage.Text `json:"initial_referrer"`
}

type milliseconds int64

func (m milliseconds) since(earlier milliseconds) time.Duration {
	return time.Duration(m-earlier) * time.Millisecond
}

// The values of Android's update.
const (
	neverLaunched = 0
	wasUpdated    = 2
)

type hardware struct {
	OS             string       `json:"os"`
	OSVersion      storage.JSON `json:"os_version"` // on Android the API level, as a number
	AndroidVersion string       `json:"os_version_android"`
	Build          string       `json:"build"`
	Brand          string       `json:"brand"`
	Model          string       `json:"model"`
	CPUType        string       `json:"cpu_type"`
	ScreenWidth    float64      `json:"screen_width"`
	ScreenHeight   float64      `json:"screen_height"`
	ScreenDPI      float64      `json:"screen_dpi"` // on iOS the scale
	Language       string       `json:"language"`
	Country        string       `json:"country"`
	Locale         string       `json:"locale"`
	Connection     string       `json:"connection_type"`
	UserAgent      string       `json:"user_agent"`
}

// url is what opened the app, or "".
func (l *launch) url() string {
	url := cmp.Or(l.PushURL, l.AppLinkURL, l.UniversalURL, l.ExternalURL)
	if strings.HasPrefix(url, "^") { // in place of a URL on its skip list, Android sends the pattern that matched
		return ""
	}
	return url
}

// An app that is older than this at its first call was there before it called Tapline.
// One that has had no update since may only have waited for its first launch.
const (
	longAgo          = 24 * time.Hour
	longAgoUnchanged = 30 * 24 * time.Hour
	// The dates of one installation's files differ by less.
	oneInstallation = time.Hour
)

// state tells existing users, who send an install after a change of key, from new ones.
func (l *launch) state(c *call) string {
	now, limit := cmp.Or(c.requestedAt(), c.Received), longAgo
	// iOS sends the date of the app's executable, which can be before its installation.
	if updated := cmp.Or(l.UpdateTime, l.IOSUpdateTime); updated != 0 && updated.since(l.InstallTime) < oneInstallation {
		limit = longAgoUnchanged
	}
	switch {
	case l.Update == wasUpdated, l.InstallTime != 0 && milliseconds(now).since(l.InstallTime) > limit:
		return installs.StateUpdate
	case l.FirstInstallTime != 0 && l.InstallTime.since(l.FirstInstallTime) > time.Minute:
		return installs.StateReinstall
	}
	return "install"
}

// isRestored reports whether a backup has brought an install's tokens into a later installation,
// as Android's does by default. tvOS has no install time, and sends that of each launch.
func (l *launch) isRestored(install *installs.Install) bool {
	return install.InstallTime != nil && l.InstallTime.since(milliseconds(*install.InstallTime)) > time.Minute &&
		(l.system() == "android" || l.system() == "ios")
}

// attemptID is the same for each request of one installation, since Android repeats
// a failed install under a new request id. With no way to tell, it is otherwise.
func (l *launch) attemptID(c *call, otherwise string) string {
	if c.AnonID == "" || l.InstallTime == 0 {
		return otherwise
	}
	return derivedID(c.AnonID, strconv.FormatInt(int64(l.InstallTime), 10))
}

// report is the body of POST app-installs.
func (l *launch) report(c *call) object {
	report := l.evidence(c)
	l.addAdID(c, report)
	return with(report, object{
		"install_attempt_id": l.attemptID(c, c.clientID()),
		"install_state":      l.state(c),
		"created_at_client":  c.requestedAt(),
		"attempt":            c.RetryNumber + 1,

		"app_version":      l.AppVersion,
		"package_name":     l.BundleID,
		"first_install_ts": l.FirstInstallTime,
		"install_time":     l.InstallTime,
		"update_time":      cmp.Or(l.UpdateTime, l.IOSUpdateTime),

		"os":                  l.system(),
		"os_version":          l.systemVersion(),
		"os_build":            l.Build,
		"language":            l.language(),
		"device_id":           c.deviceID(),
		"device_model":        l.Model,
		"device_manufacturer": l.Brand,
		"cpu_type":            l.CPUType,
		"screen_width":        numberText(l.ScreenWidth),
		"screen_height":       numberText(l.ScreenHeight),
		"screen_density":      numberText(l.density()),
		"connectivity_type":   strings.Replace(l.Connection, "mobile", "cellular", 1),
		"web_user_agent":      l.UserAgent,
	})
}

func readLaunch(c *call) *launch { return new(fields.Lenient[launch](c.Fields)) }

func (h *hardware) system() string {
	if h.OS == "AMAZON_FIRE" {
		return "android"
	}
	return strings.ToLower(h.OS)
}

func (h *hardware) systemVersion() string {
	if version := strings.Trim(string(h.OSVersion), `"`); h.AndroidVersion == "" && version != "null" {
		return version
	}
	return h.AndroidVersion
}

// language prefers the person's language, which a tap has too, to the locale, which on iOS is among the app's.
func (h *hardware) language() string {
	if h.Language != "" && h.Country != "" {
		return h.Language + "_" + h.Country
	}
	return cmp.Or(h.Locale, h.Language)
}

func (h *hardware) density() float64 {
	if h.system() == "android" {
		return h.ScreenDPI / 160
	}
	return h.ScreenDPI
}

func numberText(number float64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// with adds to a body the values that are not zero, as those of absent keys are.
func with(body, more object) object {
	for key, value := range more {
		if !reflect.ValueOf(value).IsZero() {
			body[key] = value
		}
	}
	return body
}
