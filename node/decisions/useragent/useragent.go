// Package useragent reads a User-Agent and its client hints: person or program,
// which system, which browser, which phone.
package useragent

import (
	"strings"

	"github.com/x-way/crawlerdetect"

	"tapline/storage"
	"tapline/storage/clicks"
)

// MaxRead is how many bytes of a User-Agent are looked at.
const MaxRead = 1024

const (
	maxStored = 512 // bytes of a User-Agent that a click keeps
	maxModel  = 128 // bytes
)

// Class is who sent a request. A person's class is the click's device type.
type Class string

// A Bot wants a link's preview. A Library, such as curl, wants its redirect.
const (
	IOS     Class = clicks.IOS
	Android Class = clicks.Android
	Desktop Class = clicks.Desktop
	Other   Class = clicks.OtherPlatform
	Bot     Class = "bot"
	Library Class = "library"
)

// IsPerson reports whether the class's taps count.
func (c Class) IsPerson() bool { return c != Bot && c != Library }

// IsMobile reports whether the class can install an app.
func (c Class) IsMobile() bool { return c == IOS || c == Android }

// Agent is what a User-Agent says. What it does not say is zero.
type Agent struct {
	Raw          string // valid UTF-8, cut to what a click keeps
	Class        Class
	Platform     string // ios, android, macos, windows or linux
	OS           string // for people: "Android 15", "iOS 18.1", "Windows"
	Major, Minor *int64 // of iOS or Android
	Browser      string
	Model        string // in lower case
	Brand        Brand

	MacSafari    bool // a Mac, or an iPad that says it is one
	Social       bool // inside a social or chat app, where universal links do not fire
	Meta         bool // inside Facebook, Messenger or Instagram
	OpensIntents bool // follows a redirect to an intent URL
	HidesModel   bool // names its model only in a client hint, if at all
}

// Parse can take a millisecond, so a caller on a busy path remembers its answers.
func Parse(text string) Agent { return ParseWith(text, crawlerdetect.IsCrawler) }

// ParseWith asks isCrawler in place of crawlerdetect's list, which is the slowest step.
func ParseWith(text string, isCrawler func(words string) bool) Agent {
	text = text[:min(len(text), MaxRead)]
	a := Agent{Raw: strings.ToValidUTF8(text[:min(len(text), maxStored)], "")}
	a.readSystem(text)
	a.readBrowser(text)
	if class, isProgram := a.program(text, isCrawler); isProgram {
		return Agent{Raw: a.Raw, Class: class}
	}
	return a
}

// Describe fills in a click's device.
func (a *Agent) Describe(tap *clicks.Tap) {
	tap.DeviceType = storage.Text(Other)
	if a.Class.IsPerson() {
		tap.DeviceType = storage.Text(a.Class)
	}
	tap.OS, tap.OSMajor, tap.OSMinor = storage.Text(a.OS), a.Major, a.Minor
	tap.Browser, tap.DeviceModel, tap.UserAgent = storage.Text(a.Browser), storage.Text(a.Model), storage.Text(a.Raw)
}

// Language returns the primary tag of the first entry of an Accept-Language
// header or a locale, in lower case: "pt" for "pt_BR".
func Language(text string) string { return string(clicks.BareLang(storage.Text(text))) }

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
