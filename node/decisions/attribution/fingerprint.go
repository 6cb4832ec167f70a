package attribution

import (
	"cmp"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

const (
	clearLead   = 10 // points by which the best tap must beat the next
	creditScore = 15
)

// guess is the fingerprint's answer. Its tap is nil if there is no candidate.
type guess struct {
	installs.Ranking
	tap        *clicks.Linked
	confidence storage.Text
}

// candidate is a tap, standing for itself and the taps that collapsed into it.
type candidate struct {
	installs.Candidate
	tap  *clicks.Linked
	rows int64
}

func (f *Facts) fingerprint() guess {
	g := guess{Ranking: installs.Ranking{WindowHours: f.Windows.Wide, Excluded: map[string]int{}}}
	maps.Copy(g.Excluded, f.Pool.Excluded)
	ranked := rank(f.candidates(g.Excluded))
	if g.Candidates = new(int64(len(ranked))); len(ranked) == 0 {
		return g
	}
	best := ranked[0]
	g.tap, g.Best, g.WindowHours = best.tap, &best.Candidate, f.window(best.Candidate)
	if best.rows > 1 {
		g.CollapsedFrom = &best.rows
	}
	if len(ranked) > 1 {
		g.RunnerUp, g.Gap = &ranked[1].Candidate, new(best.Score-ranked[1].Score)
	}
	agrees := func(signal string) bool { return best.Signals[signal].Result == installs.Agree }
	switch {
	case best.Score < 0 || g.Gap != nil && *g.Gap < clearLead:
		g.confidence = Low
	case best.Score >= creditScore || agrees("model") || agrees("screen") && agrees("os_major"):
		g.confidence = High
	default:
		g.confidence = Medium
	}
	return g
}

// candidates scores the pool, newest first, and counts the taps that it leaves out.
func (f *Facts) candidates(excluded map[string]int) (list []candidate) {
	for i := range f.Pool.Taps {
		tap := &f.Pool.Taps[i]
		compared := compare(&f.Install, tap)
		if reason := f.exclusion(compared); reason != "" {
			excluded[reason]++
		} else {
			list = append(list, candidate{compared, tap, 1})
		}
	}
	return list
}

func (f *Facts) window(c installs.Candidate) int {
	if !c.LowEntropy {
		return f.Windows.Wide
	}
	if own := f.OwnApp(); own != nil && own.LowEntropyHours != nil {
		return min(*own.LowEntropyHours, f.Windows.Wide)
	}
	return min(f.Windows.Short, f.Windows.Wide)
}

// rank takes candidates newest first, and returns the distinct ones best first.
func rank(list []candidate) []candidate {
	var devices []candidate
	for _, c := range list {
		if i := slices.IndexFunc(devices, func(newer candidate) bool { return sameDevice(newer.tap, c.tap) }); i >= 0 {
			devices[i].rows++
		} else {
			devices = append(devices, c)
		}
	}
	slices.SortStableFunc(devices, func(a, b candidate) int { return cmp.Compare(b.Score, a.Score) })

	// A close rival is no doubt if choosing it would change nothing.
	var ranked []candidate
	for i, c := range devices {
		if i > 0 && ranked[0].Score-c.Score < clearLead && sameOutcome(ranked[0].tap, c.tap) {
			ranked[0].rows += c.rows
		} else {
			ranked = append(ranked, c)
		}
	}
	return ranked
}

func sameDevice(a, b *clicks.Linked) bool {
	sameMajor := a.OSMajor == nil && b.OSMajor == nil || compareValues(a.OSMajor, b.OSMajor) == installs.Agree
	return (a.DeviceModel != "" || tapShortSide(a) > 0) &&
		a.DeviceModel == b.DeviceModel && sameMajor && a.Lang == b.Lang && tapShortSide(a) == tapShortSide(b)
}

func sameOutcome(a, b *clicks.Linked) bool {
	return a.LinkSeq == b.LinkSeq && a.LinkParams == b.LinkParams && a.ForwardedQuery == b.ForwardedQuery && a.UTM == b.UTM &&
		a.Referrer == b.Referrer && a.RoutingRule == b.RoutingRule && a.Browser == b.Browser &&
		a.Country == b.Country && a.Region == b.Region && a.City == b.City
}
