// Package attribution decides which tap brought an install. It does no I/O and
// reads no clock.
//
// A verdict takes two steps, because one fraud rule needs a count that depends
// on the tap that was chosen: Match or Claim chooses, and Screen judges.
package attribution

import (
	"cmp"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// The ways to a match. A Meta match is stored with the source ByReferrer.
const (
	ByReferrer    storage.Text = "referrer"
	ByClipboard   storage.Text = "clipboard"
	ByMeta        storage.Text = "meta"
	ByFingerprint storage.Text = "fingerprint"
)

// Only the first two confidences earn credit. Medium routes.
const (
	Guaranteed storage.Text = "guaranteed"
	High       storage.Text = "high"
	Medium     storage.Text = "medium"
	Low        storage.Text = "low"
)

// Proxied is why the fingerprint is skipped for an address that may be a proxy's.
// Only the request shows that, so the install brings it to Match.
const Proxied storage.Text = "proxy"

// Windows are the deployment's, in hours.
type Windows struct{ Wide, Short, Deterministic int }

// Facts is all that a verdict depends on. Everything is of one account.
type Facts struct {
	Install     installs.Install
	Now         storage.Time // when the signals were received
	Windows     Windows
	Apps        []links.App // oldest first
	TestAccount bool
	Signals     []Signal // in the ladder's order
	Pool        clicks.Pool
	Earlier     *clicks.Linked // the click of the device's latest credited install

	Experience    installs.Experience // of the install's platform
	OtherInstalls int64               // from the install's address, in the VelocityPeriod before it
}

// Choice is a verdict that the fraud rules have not seen yet.
type Choice struct {
	// Replay is an earlier install of the device, whose verdict stands instead.
	Replay *installs.Install
	// Held is the click that the install takes, and Routed one that it only opens.
	Held, Routed *clicks.Linked
	// Displaced is another install, to which a guess gave the held click. It must let go first.
	Displaced *installs.Install
	// Synthesized is a click that the verdict names, and that must be stored with it.
	Synthesized *clicks.Click

	verdict installs.Verdict
	signal  *Signal // the one that won, or was stale
	scene   *scene  // nil if the fingerprint did not run
}

// Match chooses the tap of a first launch.
func Match(f *Facts) Choice {
	c := f.climb()
	if c.Replay != nil {
		return c
	}
	v := &c.verdict
	if v.Details.FingerprintSkipped = f.fingerprintSkipped(v.Details.Signal); v.Details.FingerprintSkipped == "" {
		c.weigh(f.fingerprint())
	}
	if c.Held == nil && c.Routed == nil {
		f.routeWithoutMatch(&c)
	}
	return c
}

// weigh lets the fingerprint decide, or records it as a shadow of the ladder.
func (c *Choice) weigh(guess guess) {
	v := &c.verdict
	v.Details.Ranking, v.CandidateCount, c.scene = guess.Ranking, guess.Candidates, guess.scene
	if c.Held != nil {
		shadow := guess.shadow(c.Held)
		v.Details.Shadow, v.ShadowClickID, v.ShadowAgrees = &shadow, shadow.ClickID, &shadow.Agree
		return
	}
	if guess.tap == nil {
		return
	}
	v.MatchConfidence, v.MatchScore, v.CollapsedFrom = guess.confidence, &guess.Best.Score, guess.CollapsedFrom
	switch guess.confidence {
	case High:
		c.Held, v.MatchSource, v.Details.Method = guess.tap, ByFingerprint, ByFingerprint
	case Medium:
		c.Routed, v.Details.Method = guess.tap, ByFingerprint
	}
}

func (f *Facts) routeWithoutMatch(c *Choice) {
	switch earlier := f.Earlier; {
	case c.verdict.Details.Stale:
		c.Routed = c.signal.Click
	case f.Install.IsReinstall && earlier != nil && !f.isStale(earlier, earlier.ClickedAt):
		c.Routed, c.verdict.Details.ReinstallRouting = earlier, true
	}
}

func (f *Facts) fingerprintSkipped(ladder storage.Text) storage.Text {
	switch {
	case f.Install.Details.FingerprintSkipped == Proxied:
		return Proxied
	case len(f.Install.IPHash) == 0:
		return "no_ip"
	case f.Install.IsUpdate():
		return "update"
	case ladder == reused || slices.Contains(f.Install.FraudFlags, ClickReuse):
		return ClickReuse
	case NamesAd(f.Install.Signals):
		return AdReferrer
	case f.fingerprintIsOff():
		return "probabilistic_off"
	case f.Install.RecoveredFrom != "":
		return "recovery"
	}
	return ""
}

// NeedsPool reports whether the fingerprint can run, and so Match reads f.Pool.
func (f *Facts) NeedsPool() bool { return f.fingerprintSkipped("") == "" }

// OwnApp is the app that was installed, or nil if that cannot be told.
func (f *Facts) OwnApp() *links.App {
	if len(f.Apps) == 1 {
		return &f.Apps[0]
	}
	name := f.Install.PackageName
	return f.app(func(app links.App) bool {
		return name != "" && (app.AndroidPackage == name || app.IOSBundleID == name)
	})
}

// appOf is the app of a click's link, else the own app. The click may be nil.
func (f *Facts) appOf(click *clicks.Linked) *links.App {
	return cmp.Or(f.app(func(app links.App) bool { return click != nil && app.ID == string(click.LinkAppID) }), f.OwnApp())
}

func (f *Facts) app(wanted func(links.App) bool) *links.App {
	if i := slices.IndexFunc(f.Apps, wanted); i >= 0 {
		return &f.Apps[i]
	}
	return nil
}

func (f *Facts) isStale(click *clicks.Linked, since storage.Time) bool {
	window := f.Windows.Deterministic
	if app := f.appOf(click); app != nil && app.DeterministicHours != nil {
		window = *app.DeterministicHours
	}
	return f.Now.Sub(since) > hours(window)
}

func hours(n int) time.Duration { return time.Duration(n) * time.Hour }

// IsProven reports whether an install holds a click that a signal named, even
// if its credit was withheld. Nothing changes such a verdict.
func IsProven(v installs.Verdict) bool {
	return v.MatchSource == ByReferrer || v.MatchSource == ByClipboard
}

// explain names the main reason that a screened verdict has no credit.
func explain(v installs.Verdict) installs.Reason {
	switch d := v.Details; {
	case v.Matched:
		return ""
	case v.MatchedClickID != "":
		return installs.Withheld
	case d.Reason != "":
		return d.Reason
	case d.Signal == reused:
		return installs.ClickReused
	case d.Method == ByFingerprint:
		return installs.WeakMatch
	case d.Stale:
		return installs.StaleClick
	case d.Signal == notFound:
		return installs.ClickNotFound
	case d.FingerprintSkipped != "":
		return installs.Skipped
	case d.RunnerUp != nil && d.Odds != nil && d.NoTap < 0.5:
		return installs.Ambiguous
	case d.Best != nil:
		return installs.Mismatch
	case len(d.Excluded) > 0:
		return installs.TapsExcluded
	}
	return installs.NoTaps
}
