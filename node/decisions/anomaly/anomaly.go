// Package anomaly says whether the latest hours are outside their usual range, and what explains that.
//
// A series has one entry for each day, all for the same hours of the clock: the latest first, then the
// day before, and so on. A change must be both large and unlikely: size alone would fire on small
// numbers, and improbability alone on every wobble of large ones.
package anomaly

import (
	"math"
	"slices"
)

// Days is how long a series should be. It leaves enough history beside an alert that has lasted for Settled days.
const Days = 36

// Settled is how many days of history make a level usual.
const Settled = 14

// State is what a series shows.
type State int

// Between keeps an alert as it is, open or not, so that a figure near the line does not raise it every other hour.
const (
	TooLittle State = iota // too young or too small to judge
	Usual
	Between
	Fell
	Rose
)

// In standard deviations: what is unlikely enough to raise an alert, and what likely enough to clear it.
const unlikely, likely = 4.0, 2.0

// Finding is the latest value beside its usual one.
type Finding struct {
	State      State
	Now, Usual float64
	Low, High  float64 // about 19 of 20 ordinary days lie between them
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// typical is the mean of squared errors, less the largest tenth, so that one wild day does not hide the next break.
func typical(squares []float64) float64 {
	const keptShare = 0.62 // of a normal distribution's variance, in its inner nine tenths
	dropped := len(squares) / 10
	var sum float64
	for _, square := range slices.Sorted(slices.Values(squares))[:len(squares)-dropped] {
		sum += square
	}
	if sum /= float64(len(squares) - dropped); dropped > 0 {
		sum /= keptShare
	}
	return sum
}

func square(x float64) float64 { return x * x }

// root evens out the noise of counts. Net revenue can be negative.
func root(x float64) float64 { return math.Sqrt(max(x, 0)) }
