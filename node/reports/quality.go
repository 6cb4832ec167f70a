package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/reports"
)

const topRejections = 10

// The referrer statuses in which the store may have had a referrer that was not read.
var missedReferrer = []string{"service_unavailable", "timeout", "error", "not_available"}

// Ratio is a part of a whole.
type Ratio struct {
	Part  int64 `json:"part" jsonschema:"How many of them it holds for."`
	Whole int64 `json:"whole" jsonschema:"How many there are."`
}

// Percent is 0 for an empty whole.
func (r Ratio) Percent() float64 { return perHundred(r.Part, r.Whole) }

func (r *Ratio) add(count int64, hit bool) {
	if r.Whole += count; hit {
		r.Part += count
	}
}

// Quality is how well installs are matched. It counts reinstalls and updates too.
type Quality struct {
	Coverage
	Matching
	Rejections []reports.Rejection `json:"rejections"`
	Previous   *Matching           `json:"previous"`
}

// Matching is what a window's installs say of it.
type Matching struct {
	Credited         Ratio `json:"credited"`
	ReferrerCoverage Ratio `json:"referrer_coverage"` // of Android installs
	ReferrerMissing  Ratio `json:"referrer_missing"`
	// FingerprintAccuracy is how often the fingerprint would have credited the link that a signal proved.
	FingerprintAccuracy Ratio `json:"fingerprint_accuracy"`
	Updates             int64 `json:"updates"`
	// The times from tap to first launch, in milliseconds, over Delays installs.
	MedianDelay int64 `json:"median_delay_ms"`
	P90Delay    int64 `json:"p90_delay_ms"`
	Delays      int64 `json:"delays"`

	Platforms        []Confidences `json:"platforms"`
	ReferrerStatuses []Share       `json:"referrer_statuses"`
	Signals          []Agreement   `json:"signals"`
	Calibration      []Band        `json:"calibration"`
	Builds           []AppBuild    `json:"sdk_builds"`
	Partial          bool          `json:"partial"`
}

// Confidences counts one platform's installs, of every kind, by how sure the match was.
type Confidences struct {
	Platform    string `json:"platform"`
	Installs    int64  `json:"installs"`
	Credited    int64  `json:"credited"`
	Guaranteed  int64  `json:"guaranteed"`
	High        int64  `json:"high"`
	Medium      int64  `json:"medium"`
	Low         int64  `json:"low"`
	NoCandidate int64  `json:"no_candidate"`
	Updates     int64  `json:"updates"`
	// Shadowed are the proven matches that the fingerprint also tried.
	Shadowed     int64 `json:"shadowed"`
	ShadowAgreed int64 `json:"shadow_agreed"`
}

// Share is a line of a top list.
type Share struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// tally counts by name.
type tally map[string]int64

// shares returns the largest first.
func (t tally) shares() []Share {
	list := []Share{}
	for name, count := range t {
		if count > 0 {
			list = append(list, Share{name, count})
		}
	}
	slices.SortFunc(list, func(a, b Share) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return list
}

// needInstalls refuses a filter that installs do not have, under which every count of them would pass as zero.
func (s Scope) needInstalls() error {
	if d := s.lackedBy(reports.InstallCount); d != "" {
		return refusal.Invalid("installs cannot be filtered by %s", d).About(string(d))
	}
	return nil
}

// Quality reads the facets of a scope's installs.
func (r *Reporter) Quality(ctx context.Context, account accounts.Account, s Scope) (report Quality, err error) {
	if err := s.needInstalls(); err != nil {
		return report, err
	}
	err = r.turns.View(ctx, func(q storage.Querier) (err error) {
		if report.Matching, err = readMatching(q, r.passFor(account), s); err != nil {
			return err
		}
		if previous, compares := s.Previous(); compares {
			report.Previous = new(Matching)
			if *report.Previous, err = readMatching(q, r.passFor(account), previous); err != nil {
				return err
			}
		}
		rejections, err := s.period(account.ID).Rejections(q, topRejections)
		report.Rejections = append([]reports.Rejection{}, rejections...)
		return err
	})
	report.Coverage = s.coverage(report.Partial)
	return report, err
}

func readMatching(q storage.Querier, p *pass, s Scope) (m Matching, err error) {
	platforms, statuses := map[string]Confidences{}, tally{}
	signals, shadows, delays := tally{}, tally{}, tally{}
	verdicts := p.launches(s, reports.Device, reports.MatchSource, reports.MatchConfidence, reports.ShadowAgreed)
	p.count(verdicts, func(key reports.Key, f reports.Figures) {
		platforms[key.Values[0]] = platforms[key.Values[0]].plus(key.Values, f.Launches)
	})
	p.count(p.launches(s.Only(reports.IsUpdate, "1"), reports.Device), func(key reports.Key, f reports.Figures) {
		platform := platforms[key.Values[0]]
		platform.Updates, m.Updates = f.Launches, m.Updates+f.Launches
		platforms[key.Values[0]] = platform
	})
	statuses.ask(p, s.Only(reports.Device, clicks.Android), reports.ReferrerStatus)
	signals.ask(p, s, reports.SignalResults)
	shadows.ask(p, s, reports.ShadowOdds)
	delays.ask(p, s, reports.Delay)
	builds := askBuilds(p, s)
	if err := p.run(q); err != nil {
		return m, err
	}
	m.Platforms = slices.AppendSeq([]Confidences{}, maps.Values(platforms))
	slices.SortFunc(m.Platforms, func(a, b Confidences) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(a.Platform, b.Platform))
	})
	m.ReferrerStatuses, m.Signals, m.Calibration = statuses.shares(), agreements(signals), calibration(shadows)
	m.Builds, m.Partial = builds.list(), p.partial
	m.takeDelays(delays)
	m.addUp()
	return m, nil
}

// ask counts a scope's installs of every kind.
func (t tally) ask(p *pass, s Scope, by reports.Dimension) {
	p.count(p.launches(s, by), func(key reports.Key, f reports.Figures) { t[key.Values[0]] += f.Launches })
}

// plus takes a platform, a match source, a confidence, and whether the fingerprint agreed.
func (c Confidences) plus(values [4]string, count int64) Confidences {
	c.Platform, c.Installs = values[0], c.Installs+count
	if values[1] != reports.Organic {
		c.Credited += count
	}
	confidences := map[string]*int64{
		"guaranteed": &c.Guaranteed, "high": &c.High, "medium": &c.Medium, "low": &c.Low, reports.None: &c.NoCandidate,
	}
	if column := confidences[values[2]]; column != nil {
		*column += count
	}
	if values[3] != reports.None {
		c.Shadowed += count
	}
	if values[3] == "1" {
		c.ShadowAgreed += count
	}
	return c
}

func (m *Matching) addUp() {
	for _, p := range m.Platforms {
		m.Credited = Ratio{m.Credited.Part + p.Credited, m.Credited.Whole + p.Installs}
		m.FingerprintAccuracy = Ratio{m.FingerprintAccuracy.Part + p.ShadowAgreed, m.FingerprintAccuracy.Whole + p.Shadowed}
	}
	for _, status := range m.ReferrerStatuses {
		m.ReferrerCoverage.add(status.Count, status.Name == "ok")
		m.ReferrerMissing.add(status.Count, slices.Contains(missedReferrer, status.Name))
	}
}
