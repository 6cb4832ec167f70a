package attribution

import (
	"math"
	"slices"

	"tapline/storage/clicks"
)

// The fingerprint's model of an address. Other people's free taps come at
// a rate that is one of crowdings. The device made some of the taps, or none. If
// it did, the last of them brought the install, and the earlier ones are repeats,
// which come at one of habits. Neither rate is known, so every pair is tried.
var (
	crowdings = []float64{1. / 32, 1. / 16, 1. / 8, 1. / 4, 1. / 2, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512}
	habits    = []habit{{0.02, 0.005}, {0.3, 0.08}, {3, 0.08}}
)

// habit is how many earlier taps a device makes on average, on the link that brought it and on others.
type habit struct{ sameLink, otherLink float64 }

// story is the probability of each thing that may have happened at an address.
type story struct {
	noTap    float64   // no tap from there brought the install
	own      []float64 // by tap: it brought the install
	repeat   []float64 // by tap: it is an earlier one of the device's
	crowding []float64
	habit    []float64 // adds up to the sum of own
}

// expectation is the weight of each answer to "which tap brought it?", before the evidence.
type expectation struct {
	noTap, unread float64
	tap           func(*sighting) float64
}

// tapped is the expectation for an install whose tap is not known.
func (s *scene) tapped(situation string) expectation {
	rate := s.tappedShare(situation)
	var unread float64
	if read := len(s.taps); s.free > read {
		unread = rate * float64(s.free-read) * s.taps[read-1].timing
	}
	return expectation{1 - rate, unread, func(*sighting) float64 { return rate }}
}

// proven is the expectation for an install whose tap is known. That tap may be at another address.
func (s *scene) proven(click *clicks.Linked) expectation {
	isIt := func(tap sighting) bool { return tap.tap.ID == click.ID }
	return expectation{
		noTap: bit(!slices.ContainsFunc(s.taps, isIt)),
		tap:   func(tap *sighting) float64 { return bit(isIt(*tap)) },
	}
}

// infer applies Bayes' rule. It works in logarithms, since a busy address overflows a float.
func (s *scene) infer(expected expectation) story {
	n := len(s.taps)
	alone, onLink := make([]float64, n), make([]float64, n)
	for i := range s.taps {
		alone[i] = math.Log(expected.tap(&s.taps[i]) * s.taps[i].likeness * s.taps[i].timing)
	}
	// For each crowding: no tap, an unread tap, and each tap under each habit.
	stride := 2 + len(habits)*n
	weights := make([]float64, len(crowdings)*stride)
	crowdingShares, habitShares := s.crowdingShares(), s.habitShares()
	companyOfAll, companyOfRest := s.company(s.free, crowdingShares), s.company(s.free-1, crowdingShares)
	for k, others := range crowdings {
		row := weights[k*stride:]
		weightOf := func(taps int, company float64) float64 {
			return math.Log(crowdingShares[k]*company) - others + float64(taps)*math.Log(others)
		}
		allOthers, oneOwn := weightOf(s.free, companyOfAll), weightOf(s.free-1, companyOfRest)
		row[0], row[1] = allOthers+math.Log(expected.noTap), oneOwn+math.Log(expected.unread)
		for h, repeats := range habits {
			earlier := oneOwn + math.Log(habitShares[h]) - repeats.sameLink - repeats.otherLink
			clear(onLink)
			for i := n - 1; i >= 0; i-- {
				tap := &s.taps[i]
				row[2+h*n+i] = earlier + onLink[tap.link] + alone[i]
				asOther := math.Log1p(repeats.otherLink * tap.likeness / others)
				earlier += asOther
				onLink[tap.link] += math.Log1p(repeats.sameLink*tap.likeness/others) - asOther
			}
		}
	}
	toProbabilities(weights)
	return s.tell(weights)
}

// tell adds up the probabilities that infer laid out.
func (s *scene) tell(probabilities []float64) story {
	n, stride := len(s.taps), len(probabilities)/len(crowdings)
	newerOnLink := make([]float64, n)
	result := story{
		own: make([]float64, n), repeat: make([]float64, n),
		crowding: make([]float64, len(crowdings)), habit: make([]float64, len(habits)),
	}
	for k, others := range crowdings {
		row := probabilities[k*stride:]
		result.noTap += row[0]
		result.crowding[k] = row[0] + row[1]
		for h, repeats := range habits {
			var newer float64
			clear(newerOnLink)
			for i, own := range row[2+h*n:][:n] {
				tap := &s.taps[i]
				repeated := func(rate float64) float64 { return rate * tap.likeness / (rate*tap.likeness + others) }
				same := newerOnLink[tap.link]
				result.repeat[i] += same*repeated(repeats.sameLink) + (newer-same)*repeated(repeats.otherLink)
				result.own[i] += own
				newerOnLink[tap.link] += own
				newer += own
			}
			result.crowding[k] += newer
			result.habit[h] += newer
		}
	}
	return result
}

func toProbabilities(logWeights []float64) {
	largest, sum := slices.Max(logWeights), 0.0
	for i, weight := range logWeights {
		logWeights[i] = math.Exp(weight - largest)
		sum += logWeights[i]
	}
	for i := range logWeights {
		logWeights[i] /= sum
	}
}
