package reports

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"tapline/storage/reports"
)

// Agreement is how one signal compared, where the tap was proven.
type Agreement struct {
	Signal   string `json:"signal"`
	Agree    int64  `json:"agree"`
	Mismatch int64  `json:"mismatch"`
	Missing  int64  `json:"missing"`
}

// agreements has a row for each signal that the fingerprint compared. A verdict leaves out most of those that it could not.
func agreements(results tally) []Agreement {
	var verdicts int64
	found := map[string]Agreement{}
	for value, count := range results {
		compared := reports.SignalsIn(value)
		if len(compared) > 0 {
			verdicts += count
		}
		for signal, result := range compared {
			a := found[signal]
			switch a.Signal = signal; result {
			case "agree":
				a.Agree += count
			case "mismatch":
				a.Mismatch += count
			}
			found[signal] = a
		}
	}
	list := []Agreement{}
	for _, signal := range slices.Sorted(maps.Keys(found)) {
		a := found[signal]
		a.Missing = verdicts - a.Agree - a.Mismatch
		list = append(list, a)
	}
	return list
}

// calibrationBounds cut probabilities into bands, the surest first, and more finely where credit is given.
var calibrationBounds = []float64{1, 0.99, 0.95, 0.9, 0.8, 0.6, 0.4, 0}

// Band is the proven installs for which the fingerprint stated a probability from From, and under To unless that is 1.
type Band struct {
	From     float64 `json:"from"`
	To       float64 `json:"to"`
	Installs int64   `json:"installs"`
	Stated   float64 `json:"stated"` // the mean probability
	Right    int64   `json:"right"`  // how many had the link that the fingerprint put first
}

// calibration has a row for each band with an install.
func calibration(odds tally) []Band {
	const scale = 10_000 // the mean is of whole numbers, since a sum of fractions depends on its order
	bands, sums := make([]Band, len(calibrationBounds)-1), make([]float64, len(calibrationBounds)-1)
	for value, count := range odds {
		stated, right, known := reports.OddsIn(value)
		i := slices.IndexFunc(calibrationBounds[1:], func(low float64) bool { return stated >= low })
		if !known || i < 0 {
			continue
		}
		sums[i] += math.Round(stated*scale) * float64(count)
		if bands[i].Installs += count; right {
			bands[i].Right += count
		}
	}
	for i := range bands {
		bands[i].From, bands[i].To = calibrationBounds[i+1], calibrationBounds[i]
		bands[i].Stated = math.Round(sums[i]/float64(max(bands[i].Installs, 1))) / scale
	}
	return slices.DeleteFunc(bands, func(b Band) bool { return b.Installs == 0 })
}

func (m *Matching) takeDelays(delays tally) {
	type group struct{ milliseconds, count int64 }
	var groups []group
	for value, count := range delays {
		if milliseconds, err := strconv.ParseInt(value, 10, 64); err == nil {
			groups, m.Delays = append(groups, group{milliseconds, count}), m.Delays+count
		}
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(a.milliseconds, b.milliseconds) })
	nearestRank := func(percent int64) int64 {
		var passed int64
		for _, g := range groups {
			if passed += g.count; 100*passed >= percent*m.Delays {
				return g.milliseconds
			}
		}
		return 0
	}
	m.MedianDelay, m.P90Delay = nearestRank(50), nearestRank(90)
}
