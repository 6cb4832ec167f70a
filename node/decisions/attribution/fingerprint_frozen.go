package attribution

import (
	"tapline/node/decisions/useragent"
	"tapline/storage/installs"
)

// A frozen version is 18_6 or 18_7. Which of them a system writes has changed
// from release to release, so that is learned, by the kind of system.
const askFrozen = "frozen/" // by frozenAnswer: of any tap, or followed by frozenKind of the device's own

func frozenAnswer(tap *sighting) (answer int, isFrozen bool) {
	if _, compared := tap.Signals[frozenTrait]; !compared {
		return 0, false
	}
	frozen, isFrozen := useragent.FrozenIOS(&tap.tap.Tap)
	return int(frozen) - 6, isFrozen
}

// frozenKind is for a device that can be behind a frozen version.
func (r rates) frozenKind() string {
	switch {
	case *r.OSMajor == 18:
		return "18." + digits(r.OSMinor)
	case *r.OSMajor == 26 && digits(r.OSMinor) == "0":
		return "26.0"
	}
	return "later"
}

// weighFrozen adds what it says that a tap has this frozen version, and not the other.
func (s *scene) weighFrozen() {
	for i := range s.taps {
		tap := &s.taps[i]
		if answer, isFrozen := frozenAnswer(tap); isFrozen && agrees(tap.Candidate, frozenTrait) {
			factor := s.correction(askFrozen+s.frozenKind(), answer, s.share(askFrozen, answer, 0.5, 2))
			tap.likeness *= factor
			signal := tap.Signals[frozenTrait]
			tap.Signals[frozenTrait] = installs.Scored{Result: signal.Result, Factor: shown(signal.Factor * factor)}
		}
	}
}

func (s *scene) learnFrozen(tap *sighting, own, other float64) {
	answer, isFrozen := frozenAnswer(tap)
	if !isFrozen {
		return
	}
	s.note(askFrozen, answer, own+other)
	if agrees(tap.Candidate, frozenTrait) {
		s.note(askFrozen+s.frozenKind(), answer, own)
	}
}
