package alerts

import (
	"slices"

	"tapline/node/decisions/anomaly"
	"tapline/storage/alerts"
	"tapline/storage/clicks"
	"tapline/storage/reports"
)

// rate is a share of one platform's first installs. The platforms' differ too much to be judged as one.
type rate struct {
	subject, platform string
	name, counted     string
	advice            string
	of                func(referrerStatus string, f reports.Figures) anomaly.Share
}

const matchAdvice = "Match quality shows what the installs were matched by. A campaign that has ended lowers it too."

var (
	referrerReads = rate{
		"referrer", clicks.Android, "Play referrer reads", "could read the store referrer",
		"Without the store referrer, an install is matched only by its fingerprint. Match quality lists the errors.", reads,
	}
	androidMatches = rate{"android", clicks.Android, "The Android match rate", "were matched to a link", matchAdvice, matches}
	iosMatches     = rate{"ios", clicks.IOS, "The iOS match rate", "were matched to a link", matchAdvice, matches}
)

// reads counts an install that says nothing as a failure: a release that drops the library does just that.
func reads(status string, f reports.Figures) anomaly.Share {
	share := anomaly.Share{Tries: float64(f.Installs)}
	if status == "ok" || status == "organic" {
		share.Hits = share.Tries
	}
	return share
}

func matches(_ string, f reports.Figures) anomaly.Share {
	return anomaly.Share{Hits: float64(f.MatchedInstalls), Tries: float64(f.Installs)}
}

// checkMatching takes installs by platform, version and referrer status.
func (f figures) checkMatching(result reports.Result) error {
	var referrerBroken bool
	for _, r := range []rate{referrerReads, androidMatches, iosMatches} {
		told := finding{Alert: alerts.Alert{Kind: alerts.Matching, Subject: r.subject}}
		days := f.shares(r, result)
		found, version := anomaly.Rate(days)
		told.bad, told.well = found.State == anomaly.Fell, found.State == anomaly.Usual
		if r.subject == referrerReads.subject {
			referrerBroken = told.bad || f.isOpen(told)
		} else if r.platform == clicks.Android && referrerBroken || anomaly.Diluted(days) {
			told.bad = false // one break makes one alert, and more organic installs are no break
		}
		if told.bad && !f.isOpen(told) {
			if err := f.describeRate(&told.Alert, r, days, found, version); err != nil {
				return err
			}
		}
		f.findings = append(f.findings, told)
	}
	return nil
}

func (f figures) shares(r rate, result reports.Result) []anomaly.Versions {
	// The days of a broken referrer are no more usual for Android's match rate.
	known := f.known(result, func(a alerts.Alert) bool {
		return a.Kind == alerts.Matching && (a.Subject == r.subject || a.Subject == referrerReads.subject && r.platform == clicks.Android)
	})
	days := make([]anomaly.Versions, anomaly.Days)
	for key, group := range result.Groups {
		back, _ := f.edges.day(key.Bucket)
		if platform, version, status := key.Values[0], key.Values[1], key.Values[2]; platform == r.platform && known[back] {
			if days[back] == nil {
				days[back] = anomaly.Versions{}
			}
			days[back][version] = days[back][version].Plus(r.of(status, group))
		}
	}
	return days
}

func (f figures) describeRate(a *alerts.Alert, r rate, days []anomaly.Versions, found anomaly.Finding, version string) (err error) {
	where, share := " in version "+oneLine(version), days[0][version]
	switch {
	case version == reports.None:
		where = " in installs that name no version"
	case version == "" && r.subject == referrerReads.subject:
		where, share = "", days[0].Total()
	case version == "":
		where, err = f.lostMatches(r.platform, days)
		share = days[0].Total()
	}
	a.Title = text("%s fell from %s to %s%s", r.name, percent(found.Usual), percent(found.Now), where)
	a.Detail = text("Of %s such installs in 24 hours, %s %s. The usual range is %s to %s. %s",
		count(share.Tries), count(share.Hits), r.counted, percent(found.Low), percent(found.High), r.advice)
	return err
}

var matchLevel = level{
	metric: reports.MatchedInstalls,
	of:     func(f reports.Figures) anomaly.Amount { return anomaly.Amount{Value: float64(f.MatchedInstalls)} },
}

// lostMatches words where most of a platform's missing matches used to come from, or returns "".
func (f figures) lostMatches(platform string, days []anomaly.Versions) (string, error) {
	hits := make([]anomaly.Amount, len(days))
	for back, day := range days {
		hits[back] = anomaly.Amount{Value: day.Total().Hits, Events: day.Total().Hits, Known: day != nil}
	}
	f.base.Filters = []reports.Filter{{Dimension: reports.Device, Values: []string{platform}}}
	dimension, cause, err := f.explain(matchLevel, hits, 0, false)
	if dimension == "" || cause.Now >= cause.Usual {
		return "", err
	}
	return ", mostly " + place(dimension, cause.Value), nil
}

func (r *round) isOpen(f finding) bool {
	return slices.ContainsFunc(r.recent, func(a alerts.Alert) bool { return a.IsOpen() && f.isAbout(a) })
}
