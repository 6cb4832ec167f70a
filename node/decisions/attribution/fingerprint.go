package attribution

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// The probability of a link from which it earns the install, and from which the app is sent to it.
const (
	CreditFrom = 0.8
	RouteFrom  = 0.4
)

// guess is the fingerprint's answer. Its tap is nil if there is no candidate.
type guess struct {
	installs.Ranking
	tap        *clicks.Linked
	confidence storage.Text
	scene      *scene
}

// contender is a link, with the candidates that are its taps.
type contender struct {
	likeliest   *sighting
	taps        int64
	probability float64
}

func (f *Facts) fingerprint() guess {
	g := guess{Ranking: installs.Ranking{WindowHours: f.Windows.Wide, Excluded: map[string]int{}}, scene: f.scene()}
	maps.Copy(g.Excluded, f.Pool.Excluded)
	for _, s := range g.scene.taps {
		if s.excluded != "" {
			g.Excluded[s.excluded]++
		}
	}
	story := g.scene.infer(g.scene.tapped(f.situation()))
	ranked := rank(g.scene.taps, story.own)
	if g.Candidates = new(int64(len(ranked))); len(ranked) == 0 {
		return g
	}
	best := ranked[0]
	g.tap, g.Best, g.WindowHours = best.likeliest.tap, best.show(), f.window(best.likeliest.Candidate)
	g.Odds = &installs.Odds{
		Probability: rounded(best.probability), NoTap: rounded(story.noTap),
		Crowd: int64(g.scene.free - 1 + g.scene.strangers), LearnedFrom: f.Experience.Installs,
	}
	if best.taps > 1 {
		g.CollapsedFrom = &best.taps
	}
	if len(ranked) > 1 {
		g.RunnerUp = ranked[1].show()
		g.Gap = new(g.Best.Score - g.RunnerUp.Score)
	}
	// An address alone earns nothing, or anyone could claim the installs of a network by tapping from it.
	somethingAgrees := slices.ContainsFunc(traits, func(t trait) bool { return agrees(*g.Best, t.name) })
	switch {
	case g.Probability >= CreditFrom && somethingAgrees:
		g.confidence = High
	case g.Probability >= RouteFrom:
		g.confidence = Medium
	default:
		g.confidence = Low
	}
	return g
}

// shadow is what the guess would have said of an install whose tap is proven.
func (g guess) shadow(proven *clicks.Linked) installs.Shadow {
	shadow := installs.Shadow{Confidence: g.confidence}
	if g.tap == nil {
		return shadow
	}
	shadow.ClickID, shadow.SameLink = storage.Text(g.tap.ID), g.tap.LinkSeq == proven.LinkSeq
	shadow.Agree = g.confidence == High && shadow.SameLink
	// No proven install is organic, so only this probability can be checked against them.
	story := g.scene.infer(g.scene.tapped(wasProven))
	shadow.Probability = new(rounded(rank(g.scene.taps, story.own)[0].probability))
	return shadow
}

// rank adds up the candidates' probabilities by link, and returns the likeliest link first.
func rank(taps []sighting, probabilities []float64) (ranked []contender) {
	order := make([]int, len(taps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(probabilities[b], probabilities[a]) })
	for _, i := range order {
		s := &taps[i]
		if s.excluded != "" {
			continue
		}
		at := slices.IndexFunc(ranked, func(c contender) bool { return c.likeliest.link == s.link })
		if at < 0 {
			at, ranked = len(ranked), append(ranked, contender{likeliest: s})
		}
		ranked[at].taps++
		ranked[at].probability += probabilities[i]
	}
	slices.SortStableFunc(ranked, func(a, b contender) int { return cmp.Compare(b.probability, a.probability) })
	return ranked
}

func (c contender) show() *installs.Candidate {
	candidate := c.likeliest.Candidate
	candidate.Score = int64(100 * rounded(c.probability))
	return &candidate
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

func (f *Facts) window(c installs.Candidate) int {
	if !c.LowEntropy {
		return f.Windows.Wide
	}
	if own := f.OwnApp(); own != nil && own.LowEntropyHours != nil {
		return min(*own.LowEntropyHours, f.Windows.Wide)
	}
	return min(f.Windows.Short, f.Windows.Wide)
}
