package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// fraudRules are the flags that an install can have.
var fraudRules = slices.Sorted(maps.Keys(fraudWords))

var fraudWords = map[string]string{
	attribution.Emulator:            "The device is an emulator.",
	attribution.ImpossibleSpeed:     "The tap is under 10 seconds before the launch.",
	attribution.ClickInjection:      "The tap came after the download began.",
	attribution.InstallerMismatch:   "A Play referrer came with another installer.",
	attribution.SigningCertMismatch: "The build is not signed with the app's certificate.",
	attribution.InstallVelocityIP:   "Many installs came from the address in a day.",
	attribution.ClickStormIP:        "The tap's address made over 100 clicks in an hour.",
	attribution.StaleReferrer:       "The tap is over 30 days old.",
	attribution.UnverifiedClick:     "Tapline did not issue the click id.",
	attribution.StaleClipboard:      "The copied link is past its window.",
	attribution.StaleMeta:           "The Meta referrer is past its window.",
	attribution.ClickReuse:          "Another device holds the click.",
}

var skippedWords = map[storage.Text]string{
	"no_ip": "the install has no network address to look for",
	attribution.Proxied: "the install came through a proxy, whose address strangers share. " +
		"The operator names such a proxy in TRUSTED_PROXIES",
	"update":               "this was an update of an app that was already there",
	attribution.ClickReuse: "the install named a click that another device holds",
	attribution.AdReferrer: "the store referrer names a campaign",
	"probabilistic_off":    "matching by fingerprint is off for this app",
	"recovery":             "the SDK registered again after losing its state",
}

var excludedWords = map[string]string{
	"other_platform": "on another platform", "opened_app": "opened the installed app", "taken": "already credited to an install",
	"other_app": "on a link of another app", "other_model": "from another model", "past_window": "too old",
}

var rungWords = map[storage.Text]string{
	"won":       "It named the tap, which proves the match.",
	"stale":     "It named a tap that is past its window.",
	"reuse":     "It named a tap that another device's install already holds.",
	"not_found": "It named a tap that Tapline does not have, and no link.",
}

var signalWords = map[storage.Text]string{
	attribution.ByReferrer: "store referrer", attribution.ByClipboard: "copied link", attribution.ByMeta: "Meta referrer",
}

func verdictInWords(install installs.Install) (headline, summary, advice string) {
	d := install.Details
	if install.Matched {
		summary = "No signal named a tap, but one from the same network address fits this device, and no other comes close."
		if d.Odds != nil {
			summary = "No signal named a tap, but one from the same network address makes this link " +
				chanceInWords(d.Probability) + " likely."
		}
		if signal := signalWords[d.Method]; signal != "" {
			summary = "The " + signal + " named the tap, so the match is certain."
		}
		if d.BeforeClaim != nil {
			summary += " That arrived after the first launch, and replaced the first verdict."
		} else if d.LateTap {
			summary += " The tap was delivered after the install, so the app was first given another verdict."
		}
		return "Credited to " + string(install.MatchedSlug), summary, ""
	}
	const prove = "A store referrer or a copied link would have proved it. On iOS, the app's tap-to-store page copies the link."
	headline = "Organic"
	switch d.Reason {
	case installs.Withheld:
		headline = "Credit withheld"
		summary = fmt.Sprintf("It matched a tap on %s, but the app blocks installs flagged for: %s.",
			install.MatchedSlug, strings.ToLower(strings.Join(labels(install.BlockedBy), ", ")))
		advice = "The rules that block are in the app's settings."
	case installs.LinkGone:
		summary = "The link that brought it was deleted permanently."
	case installs.ClickReused:
		summary = "It named a tap that another device's install already holds, " +
			"and a tap earns only one install."
		advice = "This happens when a store link is passed on. Share the Tapline link instead."
	case installs.WeakMatch:
		summary = "A tap from the same address could be this device, but too little agreed to give it credit. " +
			"The app was still sent to that link's screen."
		if d.Odds != nil {
			lack := "which is too little for credit"
			if d.Probability >= attribution.CreditFrom {
				lack = "but nothing in it agrees with this device, and an address alone earns no credit"
			}
			summary = "A tap from the same address makes its link " + chanceInWords(d.Probability) + " likely, " +
				lack + ". The app was still sent to that link's screen."
		}
		advice = prove
	case installs.StaleClick:
		summary = "It named a tap that was too old to earn an install."
		advice = "The window for copied links and Meta referrers is in the app's settings."
	case installs.ClickNotFound:
		summary = "It named a tap that Tapline does not have. " +
			"If that tap is still on its way from another node, it will be credited when it arrives."
	case installs.Skipped:
		summary = "No signal named a tap, and no guess was made, because " + skippedWords[d.FingerprintSkipped] + "."
	case installs.Ambiguous:
		summary = "Several taps from the same address fit about equally well, and Tapline does not pick between them."
		if d.Odds != nil {
			summary = "Several links were tapped from the same address, and the likeliest is only " +
				chanceInWords(d.Probability) + " likely."
		}
		advice = prove
	case installs.Mismatch:
		summary = "The best tap from the same address differs from this device in more than it agrees."
		if d.Odds != nil {
			summary = "The best tap from the same address is probably someone else's: its link is " +
				chanceInWords(d.Probability) + " likely."
		}
	case installs.TapsExcluded:
		summary = "No signal named a tap, and every tap from the same address was ruled out."
	case installs.NoTaps:
		summary = fmt.Sprintf("No signal named a tap, and none came from this device's network address "+
			"in the %d hours before its first launch.", d.WindowHours)
		advice = "If a link was tapped, the address changed in between: " +
			"a move from Wi-Fi to mobile data, a VPN and iCloud Private Relay all do that."
	default:
		summary = "No link earned this install."
	}
	return headline, summary, advice
}

func matchSteps(install installs.Install) (list []Step) {
	d, ended := install.Details, false
	for _, method := range []storage.Text{attribution.ByReferrer, attribution.ByClipboard, attribution.ByMeta} {
		step := Step{Name: ui.Capital(signalWords[method]), Text: absentSignal(install, method)}
		if i := slices.IndexFunc(d.Ladder, func(r installs.Rung) bool { return r.Method == method }); i >= 0 {
			outcome := d.Ladder[i].Outcome
			step.Won, step.Text, ended = outcome == "won", rungWords[outcome], outcome == "won" || outcome == "stale"
		} else if ended {
			step.Text = "Not tried, since an earlier signal named a tap."
		}
		list = append(list, step)
	}
	return append(list, Step{
		Name: "Fingerprint", Won: install.MatchSource == attribution.ByFingerprint,
		Text: fingerprintInWords(install), Grounds: grounds(install),
	})
}

func absentSignal(install installs.Install, method storage.Text) string {
	switch status := install.ReferrerStatus; {
	case method == attribution.ByClipboard:
		return "The app sent no copied link of yours."
	case method == attribution.ByMeta:
		return "The app sent none that names a tap."
	case installs.PlatformOf(install.OS) == clicks.IOS:
		return "The App Store has none."
	case install.InstallReferrer != "" || status == "ok" || status == "organic":
		return "The store answered, and named no tap."
	case status != "":
		return "The SDK could not read it: " + strings.ToLower(ui.Label(string(status))) + "."
	}
	return "The app sent none."
}

func fingerprintInWords(install installs.Install) string {
	d := install.Details
	switch {
	case d.FingerprintSkipped != "":
		return "Not tried, because " + skippedWords[d.FingerprintSkipped] + "."
	case d.Shadow != nil:
		return shadowInWords(d.Shadow)
	case attribution.IsProven(install.Verdict):
		return "Not needed."
	}
	text := rankingInWords(d.Ranking)
	var excluded []string
	for _, reason := range slices.Sorted(maps.Keys(d.Excluded)) {
		excluded = append(excluded, fmt.Sprintf("%d %s", d.Excluded[reason], cmp.Or(excludedWords[reason], reason)))
	}
	if len(excluded) > 0 {
		text += " Ruled out: " + strings.Join(excluded, ", ") + "."
	}
	return text
}

func reviewInWords(install installs.Install, tap clicks.Linked, r attribution.Review, wideHours int) string {
	switch r.Excluded {
	case "other_platform":
		return fmt.Sprintf("Its platform is %s, and the install's is %s.",
			ui.Label(cmp.Or(string(tap.DeviceType), "other")), ui.Label(cmp.Or(string(install.OS), "other")))
	case "opened_app":
		return "It opened an app that was already installed."
	case "taken":
		return "Another install already had it."
	case "other_app":
		return "Its link belongs to another app."
	case "other_model":
		return fmt.Sprintf("Its model is %s, and the install's is %s.",
			ui.ModelName("", string(tap.DeviceModel)), ui.ModelName("", string(install.DeviceModel)))
	case "past_window":
		text := fmt.Sprintf("It is past the window of %d hours.", r.WindowHours)
		if r.WindowHours < wideHours {
			text += " That short one applies on mobile data, and when neither model nor screen can be compared."
		}
		return text
	}
	var sentences []string
	d := install.Details
	for _, c := range []*installs.Candidate{d.Best, d.RunnerUp} {
		if c != nil && c.ClickID == tap.ID {
			sentences = append(sentences, "The verdict gave it "+standing(d.Ranking, c)+".")
		}
	}
	for _, result := range []installs.Comparison{installs.Differ, installs.Agree, installs.Missing} {
		var names []string
		for _, signal := range signalsIn(r.Signals) {
			if r.Signals[signal].Result == result {
				names = append(names, signalName(signal))
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, ui.Label(string(result))+": "+strings.Join(names, ", ")+".")
		}
	}
	if d.FingerprintSkipped != "" {
		sentences = append(sentences, "The fingerprint was not tried.")
	}
	return strings.Join(sentences, " ")
}

func labels(names []string) (list []string) {
	for _, name := range names {
		list = append(list, ui.Label(name))
	}
	return list
}
