package anomaly

import (
	"maps"
	"math"
	"slices"
)

// A cause is behind at least this much of a change.
const mostOf = 0.6

// Split is a figure by the values of one dimension: now, and as it usually is.
type Split struct{ Now, Usual map[string]float64 }

// ScaledTo returns the split with its usual values brought to a total.
func (s Split) ScaledTo(usual float64) Split {
	scaled, total := map[string]float64{}, sum(s.Usual)
	for value, amount := range s.Usual {
		if total > 0 {
			scaled[value] = amount * usual / total
		}
	}
	return Split{s.Now, scaled}
}

// Cause is the value that explains most of a change.
type Cause struct {
	Split      int // its index
	Value      string
	Now, Usual float64
	Share      float64 // of the change, up to 1
}

// Explain returns the narrowest value that is behind most of a change, or false for a change that
// is spread evenly. The unit is what one event is worth.
func Explain(splits []Split, unit float64) (best Cause, found bool) {
	var sharpest float64
	for i, split := range splits {
		now, usual := sum(split.Now), sum(split.Usual)
		values := slices.AppendSeq(slices.Collect(maps.Keys(split.Now)), maps.Keys(split.Usual))
		slices.Sort(values)
		for _, value := range values {
			c := Cause{Split: i, Value: value, Now: split.Now[value], Usual: split.Usual[value]}
			c.Share = min((c.Usual-c.Now)/(usual-now), 1)
			if sharpness := c.Share - c.Usual/usual; c.Share >= mostOf && sharpness > sharpest && c.standsOut(now, usual, unit) {
				best, sharpest, found = c, sharpness, true
			}
		}
	}
	return best, found
}

// standsOut reports whether everything else held up: it moved under half as far as the whole, and not by chance.
func (c Cause) standsOut(now, usual, unit float64) bool {
	rest, usualRest := now-c.Now, usual-c.Usual
	if usualRest <= 0 {
		return false
	}
	score := 2 * math.Abs(root(rest)-root(usualRest*now/usual)) / root(unit)
	return math.Abs(rest/usualRest-1) <= math.Abs(now/usual-1)/2 && score >= likely
}

func sum(values map[string]float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
