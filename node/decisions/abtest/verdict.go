package abtest

import "math"

// An address is put into an arm at random, whatever it then does and however often it taps. So if
// two arms are equally good, each address that installs is in one or the other in proportion to
// their shares, like the toss of a biased coin. The verdict tests that coin. It needs no count of
// clicks, and so is blind to repeat taps, crawlers, busy days and installs that come late.
//
// The evidence is a likelihood ratio, averaged over some sizes of effect. While the hypothesis holds
// that is a supermartingale, and by Ville's inequality it ever reaches 1/risk with at most that risk.

// Risk bounds the chance that a test ever names an arm which is no better than another.
const Risk = 0.05

// effects are the ratios that the evidence is averaged over.
var effects = [...]float64{1.04, 1.08, 1.15, 1.25, 1.4, 1.7, 2.5, 5}

// Tally is what the verdict knows of an arm.
type Tally struct {
	Share      int
	Installers int64 // distinct addresses
}

// Verdict names an arm that beats every other.
type Verdict struct {
	Winner int // an index, or -1 while it is too early
	// Lead is the least ratio by which the winner beats each of the others.
	Lead float64
}

// Judge takes the number of days that the sweep has taken from the test's start.
func Judge(arms []Tally, sweptDays int) Verdict {
	best := 0
	for i, arm := range arms {
		if arm.Installers*int64(arms[best].Share) > arms[best].Installers*int64(arm.Share) {
			best = i
		}
	}
	// A wrong winner must have beaten the truly best arm, so each arm is one chance of a mistake.
	needed := -math.Log(riskFrom(sweptDays) / float64(len(arms)))
	beatsAll := func(ratio float64) bool {
		for i, rival := range arms {
			if i != best && evidenceOfLead(arms[best], rival, ratio) < needed {
				return false
			}
		}
		return true
	}
	if !beatsAll(1) {
		return Verdict{Winner: -1}
	}
	return Verdict{best, edge(1, 1e9, beatsAll)}
}

// riskFrom shares out Risk, since each day that the sweep takes begins a new test on what is left.
// The parts for all later starts add up to a tenth.
func riskFrom(sweptDays int) float64 {
	if sweptDays <= 0 {
		return Risk * 0.9
	}
	return Risk * 0.1 / float64(sweptDays) / float64(sweptDays+1)
}

// evidenceOfLead is the logarithm of the evidence that an arm is over ratio times as good as its rival.
func evidenceOfLead(arm, rival Tally, ratio float64) float64 {
	chance := ratio * float64(arm.Share) / (ratio*float64(arm.Share) + float64(rival.Share))
	won, tosses := float64(arm.Installers), float64(arm.Installers+rival.Installers)
	return averaged(func(effect float64) float64 { return won*math.Log(effect) - tosses*math.Log1p(chance*(effect-1)) })
}

// Interval bounds the installs that an arm could be expected to have had, for all of a test's arms and
// at all times at once. Squares adds up the square of each address's installs: those that come
// together say less than as many apart, and widen it.
func Interval(installs, squares int64, arms int) (low, high float64) {
	together := max(1, float64(squares)/float64(max(installs, 1)))
	count, needed := float64(installs)/together, -math.Log(Risk/2/float64(arms))
	ruledOut := func(power float64) func(float64) bool {
		return func(mean float64) bool { // of a Poisson count, which varies more than a binomial one
			return needed <= averaged(func(effect float64) float64 {
				effect = math.Pow(effect, power)
				return count*math.Log(effect) - mean*(effect-1)
			})
		}
	}
	if tooLow := ruledOut(1); tooLow(0) {
		low = edge(0, count, tooLow)
	}
	return low * together, edge(2*count+100, count, ruledOut(-1)) * together
}

// averaged takes and returns logarithms, since a ratio soon overflows.
func averaged(logRatio func(effect float64) float64) float64 {
	var logs [len(effects)]float64
	top, sum := math.Inf(-1), 0.0
	for i, effect := range effects {
		logs[i] = logRatio(effect)
		top = max(top, logs[i])
	}
	for _, l := range logs {
		sum += math.Exp(l - top)
	}
	return top + math.Log(sum/float64(len(logs)))
}

// edge returns the last point at which something holds, on the way from one where it does.
func edge(from, to float64, holds func(float64) bool) float64 {
	for range 50 {
		if middle := (from + to) / 2; holds(middle) {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}
