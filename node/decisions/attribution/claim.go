package attribution

import (
	"cmp"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/installs"
)

// ClaimResult is the API's account of a claim.
type ClaimResult struct {
	Claim  string `json:"claim"`
	Reason string `json:"claim_reason,omitempty"`
}

const (
	upgraded = "upgraded"
	rejected = "rejected"
)

var (
	unchanged = ClaimResult{"unchanged", "already_deterministic"}

	// rejections are the reasons for a claim whose signal did not win.
	rejections = map[storage.Text]string{
		reused: ClickReuse, notFound: "click_not_found", stale: "stale_click", noSignal: "no_signal",
	}

	// ClaimSources are how a late signal can reach an app.
	ClaimSources = []string{"late_referrer", "paste_control", "clipboard"}
	// ClaimOutcomes are the values of ClaimResult.Claim.
	ClaimOutcomes = []string{upgraded, unchanged.Claim, rejected}
	// ClaimReasons are the values of ClaimResult.Reason.
	ClaimReasons = append([]string{unchanged.Reason}, slices.Sorted(maps.Values(rejections))...)
)

// Claim weighs signals that came after the first launch. If the choice holds a
// click, pass it to Screen and the verdict to Upgrade; if not, pass it to Reject.
func Claim(f *Facts) (Choice, ClaimResult) {
	if IsProven(f.Install.Verdict) {
		return Choice{}, unchanged
	}
	c := f.climb()
	switch outcome := c.verdict.Details.Signal; {
	case c.Replay != nil:
		return c, unchanged
	case outcome == won && c.Held.LinkGone:
		return Choice{}, ClaimResult{rejected, rejections[notFound]}
	case outcome == won:
		return c, ClaimResult{Claim: upgraded}
	default:
		return c, ClaimResult{rejected, rejections[outcome]}
	}
}

// Upgrade gives an install the verdict of a claim that won.
func Upgrade(install *installs.Install, v installs.Verdict, source storage.Text, at storage.Time) {
	v.Details.ClaimSource, v.Details.BeforeClaim, v.CandidateCount = source, new(install.Details), install.CandidateCount
	install.Verdict, install.ClaimedAt, install.ClaimSource = v, at, source
}

// Reject leaves an install's credit alone, and notes what its claim brought.
func Reject(install *installs.Install, c Choice) {
	raised := slices.Concat(install.FraudFlags, c.verdict.FraudFlags)
	install.FraudFlags = slices.DeleteFunc(slices.Clone(Flags), func(flag string) bool {
		return !slices.Contains(raised, flag)
	})
	install.AwaitedClickID = cmp.Or(c.verdict.AwaitedClickID, install.AwaitedClickID)

	// One rung for each method, however many claims come.
	rungs := slices.Concat(c.verdict.Details.Ladder, install.Details.Ladder)
	install.Details.Ladder = nil
	for _, method := range []storage.Text{ByReferrer, ByClipboard, ByMeta} {
		if i := slices.IndexFunc(rungs, func(rung installs.Rung) bool { return rung.Method == method }); i >= 0 {
			install.Details.Ladder = append(install.Details.Ladder, rungs[i])
		}
	}
}

// Refresh copies the fields that a report has into an install.
func Refresh(install *installs.Install, report installs.Signals, at storage.Time) {
	stored := &install.Signals
	if stored.Attempt == nil || report.Attempt != nil && *report.Attempt > *stored.Attempt {
		stored.Attempt = report.Attempt
	}
	if report.InstallReferrer != "" {
		stored.InstallReferrer, stored.ReferrerStore = report.InstallReferrer, cmp.Or(stored.ReferrerStore, playStore)
	}
	replace(&stored.ReferrerStore, report.ReferrerStore)
	replace(&stored.ReferrerStatus, report.ReferrerStatus)
	replace(&stored.ReferrerAttempts, report.ReferrerAttempts)
	replace(&stored.ReferrerWaitMS, report.ReferrerWaitMS)
	replace(&stored.ReferrerClickTS, report.ReferrerClickTS)
	replace(&stored.InstallBeginTS, report.InstallBeginTS)
	replace(&stored.ReferrerClickServerTS, report.ReferrerClickServerTS)
	replace(&stored.InstallBeginServerTS, report.InstallBeginServerTS)
	replace(&stored.InstallVersion, report.InstallVersion)
	replace(&stored.GooglePlayInstant, report.GooglePlayInstant)
	replace(&stored.MetaReferrerTS, report.MetaReferrerTS)
	if report.MetaReferrer != "" {
		stored.MetaReferrer = report.MetaReferrer
		replace(&stored.MetaReferrerIsCT, report.MetaReferrerIsCT)
	}
	offerToken(install, report.ASAToken, at)
}

func replace[T comparable](stored *T, sent T) { *stored = cmp.Or(sent, *stored) }
