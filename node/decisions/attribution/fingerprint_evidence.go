package attribution

import (
	"slices"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// scene is an install's address, with the free taps that could be the device's.
type scene struct {
	rates
	taps []sighting // newest first
	free int        // those, and the ones that did not fit into the pool
}

// sighting is a free tap. Its factors say how many times likelier it is for the device's own than for another's.
type sighting struct {
	installs.Candidate
	tap      *clicks.Linked
	excluded string // why it cannot be chosen; it can still be the device's

	link         int  // the index of the first tap on its link
	linkIsShared bool // set on that first tap: some tap on the link differs from the device

	likeness float64 // the factor of all its traits
	timing   float64 // that of its age and its page's button
}

// How many of an address's own taps count as much as the account's rate.
const localWeight = 5

func (f *Facts) scene() *scene {
	s := &scene{f.rates(), make([]sighting, len(f.Pool.Taps)), len(f.Pool.Taps) + f.Pool.Unread}
	if s.free == 0 {
		return s
	}
	timingOf, firstOfLink := s.timing(), map[int64]int{}
	for i := range s.taps {
		tap := &f.Pool.Taps[i]
		compared := s.compare(tap)
		link, seen := firstOfLink[tap.LinkSeq]
		if !seen {
			link, firstOfLink[tap.LinkSeq] = i, i
		}
		s.taps[i] = sighting{
			Candidate: compared, tap: tap, excluded: f.exclusion(compared), link: link, likeness: 1, timing: timingOf(tap),
		}
		if s.taps[i].differs() {
			s.taps[link].linkIsShared = true
		}
	}
	for _, t := range traits {
		s.weighTrait(t)
	}
	s.weighFrozen()
	s.weighTiming()
	return s
}

// weighTrait sets an agreement against how often other devices would agree: in the
// account, and above all at this address, where an office may own one model.
func (s *scene) weighTrait(t trait) {
	agreeing := s.beside(func(other *sighting) (float64, bool) {
		return bit(agrees(other.Candidate, t.name)), other.tells(t)
	})
	if agreeing == nil {
		return
	}
	own, share, kinship := s.ownAgreement(t), s.rarity(t), s.kinship(t)
	for i := range s.taps {
		tap := &s.taps[i]
		if !tap.tells(t) {
			continue
		}
		// The install is itself one device at the address that has the value.
		hits, others := agreeing(tap)
		chance := blend(share, 1/kinship-1, hits+1, others+1)
		signal := tap.Signals[t.name]
		factor := max(1, own/chance)
		if signal.Result == installs.Differ {
			factor = min(1, (1-own)/(1-chance))
		}
		tap.likeness *= factor
		signal.Factor = shown(factor)
		tap.Signals[t.name] = signal
	}
}

// weighTiming takes away what a tap's age shares with its neighbours', as when a room scans codes together.
func (s *scene) weighTiming() {
	timings := s.beside(func(other *sighting) (float64, bool) { return other.timing, true })
	weighed := make([]float64, len(s.taps))
	for i := range s.taps {
		sum, others := timings(&s.taps[i])
		weighed[i] = s.taps[i].timing / blend(1, localWeight, sum, others)
	}
	for i, timing := range weighed {
		s.taps[i].timing, s.taps[i].Timing = timing, shown(timing)
	}
}

// beside returns a function that sums a measure over the taps beside one. Those on its own
// link are left out if they may all be its repeats. It is nil if no tap has the measure.
func (s *scene) beside(measure func(*sighting) (float64, bool)) func(*sighting) (sum, count float64) {
	type total struct{ sum, count float64 }
	var all total
	byLink := make([]total, len(s.taps))
	for i := range s.taps {
		if value, has := measure(&s.taps[i]); has {
			link := &byLink[s.taps[i].link]
			all, *link = total{all.sum + value, all.count + 1}, total{link.sum + value, link.count + 1}
		}
	}
	if all.count == 0 {
		return nil
	}
	return func(tap *sighting) (sum, count float64) {
		own := byLink[tap.link]
		if s.taps[tap.link].linkIsShared {
			value, _ := measure(tap)
			own = total{value, 1}
		}
		return all.sum - own.sum, all.count - own.count
	}
}

// differs reports whether a tap and the device disagree in any trait.
func (s *sighting) differs() bool {
	return slices.ContainsFunc(traits, func(t trait) bool { return s.Signals[t.name].Result == installs.Differ })
}

// tells reports whether a trait is evidence about this tap.
func (s *sighting) tells(t trait) bool {
	result := s.Signals[t.name].Result
	return result == installs.Differ || result == installs.Agree && !agrees(s.Candidate, t.impliedBy)
}

// blend is a mean of count observations, drawn to a guess that weighs as much as weight of them.
func blend(guess, weight, sum, count float64) float64 { return (guess*weight + sum) / (weight + count) }

// shown is a factor as it is stored, where zero would mean none.
func shown(factor float64) float64 { return max(rounded(factor), 0.001) }

func bit(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
