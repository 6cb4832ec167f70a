package anomaly

import (
	"maps"
	"math"
	"slices"
)

const (
	fewestTries = 20
	// A version is judged apart once it has this share of the day. To clear an alert, it must be under half of both limits.
	leastShare = 0.05
	// However even the history was, a day's angle can differ from it by this much: 3 points at a rate of a half.
	leastDrift = 0.06
)

// Share is how many of some tries succeeded.
type Share struct{ Hits, Tries float64 }

// Plus returns the two together.
func (s Share) Plus(other Share) Share { return Share{s.Hits + other.Hits, s.Tries + other.Tries} }

// angle has the variance 1/Tries, whatever the rate.
func (s Share) angle() float64 { return 2 * math.Asin(math.Sqrt(s.Hits/s.Tries)) }

// Versions is a day's share in each version of the app. It is nil for a day that is not known.
type Versions map[string]Share

// Total is the share of all of them.
func (v Versions) Total() (sum Share) {
	for _, share := range v {
		sum = sum.Plus(share)
	}
	return sum
}

func (v Versions) without(name string) Share {
	sum := v.Total()
	return Share{sum.Hits - v[name].Hits, sum.Tries - v[name].Tries}
}

// Rate judges a share of the last 24 hours, as a whole and in each version, since a release that is
// rolled out slowly hardly moves the whole. It returns the version that fell, if the others did not.
func Rate(days []Versions) (found Finding, version string) {
	past := slices.DeleteFunc(slices.Clone(days[1:]), func(day Versions) bool { return day.Total().Tries == 0 })
	now := days[0].Total()
	if len(past) < week || now.Tries < fewestTries {
		return found, ""
	}
	whole := baselineOf(past, Versions.Total)
	found = whole.judge(now)
	var lost float64
	for _, name := range slices.Sorted(maps.Keys(days[0])) {
		share := days[0][name]
		if 2*share.Tries < max(fewestTries, leastShare*now.Tries) {
			continue
		}
		own := baselineFor(past, name, whole).judge(share)
		missing := (own.Usual - own.Now) * share.Tries
		switch large := share.Tries >= max(fewestTries, leastShare*now.Tries); {
		case own.State == Fell && large && missing > lost && whole.blames(name, days[0], past):
			found, version, lost = own, name, missing
		case own.State != Usual && found.State == Usual:
			found.State = Between
		}
	}
	return found, version
}

// Diluted reports whether a rate fell only because many more tried, as when a store features the app:
// the day has about as many hits as usual, and far more tries.
func Diluted(days []Versions) bool {
	var hits, tries []float64
	for back := week; back < len(days); back += week {
		if total := days[back].Total(); total.Tries > 0 {
			hits, tries = append(hits, total.Hits), append(tries, total.Tries)
		}
	}
	now := days[0].Total()
	return hits != nil && now.Hits >= median(hits)*backFrom && now.Tries >= median(tries)*backBelow
}

type baseline struct {
	Share
	drift float64 // the variance between days, beyond that of their tries; weekdays are part of it
}

func baselineOf(past []Versions, pick func(Versions) Share) (b baseline) {
	for _, day := range past {
		b.Share = b.Plus(pick(day))
	}
	var errors []float64
	var chance float64
	for _, day := range past {
		if share := pick(day); share.Tries > 0 {
			errors, chance = append(errors, square(share.angle()-b.angle())), chance+1/share.Tries
		}
	}
	if errors != nil {
		b.drift = max(typical(errors)-chance/float64(len(errors)), square(leastDrift))
	}
	return b
}

// baselineFor holds a version that was there all along to its own past, and a newer one to that of the others:
// its own would excuse a release that was broken from its first day.
func baselineFor(past []Versions, name string, whole baseline) baseline {
	own := func(day Versions) Share { return day[name] }
	pick := func(day Versions) Share { return day.without(name) }
	if slices.ContainsFunc(past[len(past)-week/2:], func(day Versions) bool { return day[name].Tries > 0 }) {
		pick = own
	}
	b := baselineOf(past, pick)
	b.drift = max(b.drift, whole.drift)
	return b
}

// blames reports whether a version that fell is itself the cause: the others did as usual,
// or they are too few to say and it has never done well.
func (b baseline) blames(name string, today Versions, past []Versions) bool {
	if rest := today.without(name); rest.Tries >= fewestTries {
		return b.judge(rest).State == Usual
	}
	own := baselineOf(past, func(day Versions) Share { return day[name] })
	return own.Tries < fewestTries || b.judge(own.Share).State == Fell
}

func (b baseline) judge(now Share) Finding {
	deviation := math.Sqrt(1/now.Tries + 1/b.Tries + b.drift)
	rate := func(angle float64) float64 { return square(math.Sin(min(max(angle, 0), math.Pi) / 2)) }
	f := Finding{
		State: Between, Now: now.Hits / now.Tries, Usual: b.Hits / b.Tries,
		Low: rate(b.angle() - likely*deviation), High: rate(b.angle() + likely*deviation),
	}
	switch {
	// With no hit at all, the angle overstates how rare that is.
	case now.angle() <= b.angle()-unlikely*deviation && f.Now <= f.Usual*fallTo && f.Usual*now.Tries >= fewestEvents:
		f.State = Fell
	case f.Now >= min(f.Low, f.Usual*backFrom):
		f.State = Usual
	}
	return f
}
