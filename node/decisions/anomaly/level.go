package anomaly

import "math"

const (
	week = 7
	// A fall is judged only where this many events are usual, and a rise only where twice as many came.
	fewestEvents = 15
	// However even the history was, a day can differ from it by this share.
	leastSwing = 0.08

	fallTo, collapseTo, riseTo = 0.6, 0.2, 3.0 // times the usual
	backFrom, backBelow        = 0.8, 1.5
)

// Amount is a day's installs, or its revenue.
type Amount struct {
	Value  float64
	Events float64 // how many make up the value
	Known  bool    // false before the history begins, and for a day that was an alert's
}

// Level judges the last 24 hours, and the last few of them for a collapse, which shows there sooner.
// It reports whether the finding is of those few.
func Level(days, lately []Amount) (found Finding, sudden bool) {
	found, few := judge(days, fallTo), judge(lately, collapseTo)
	switch {
	case found.State == Fell || found.State == Rose || found.State == TooLittle:
	case few.State == Fell:
		return few, true
	case few.State == Between && few.Now < few.Usual*fallTo:
		found.State = Between
	}
	return found, false
}

func judge(days []Amount, fall float64) Finding {
	usual, weeks := onWeekday(days, 0)
	var known int
	var value, events float64
	for _, day := range days[1:] {
		if day.Known {
			known, value, events = known+1, value+max(day.Value, 0), events+day.Events
		}
	}
	if !days[0].Known || known < Settled || weeks < 2 || value == 0 || events == 0 {
		return Finding{}
	}
	unit := value / events
	trend, swing := fit(days, unit)
	usual *= trend
	deviation := math.Sqrt(counting*unit+swing*usual) / 2
	f := Finding{
		State: Between, Now: days[0].Value, Usual: usual,
		Low: square(max(root(usual)-likely*deviation, 0)), High: square(root(usual) + likely*deviation),
	}
	switch score := (root(f.Now) - root(usual)) / deviation; {
	case score >= unlikely && f.Now >= usual*riseTo && days[0].Events >= 2*fewestEvents:
		f.State = Rose
	case score <= -unlikely && f.Now <= usual*fall && usual >= fewestEvents*unit:
		f.State = Fell
	case min(f.Low, usual*backFrom) <= max(f.Now, 0) && f.Now <= max(f.High, usual*backBelow):
		f.State = Usual
	}
	return f
}

// counting is the variance that a count of one has by chance alone, and that its usual value adds, being an estimate.
const counting = 1.4

// onWeekday returns the median of the other days that share one's weekday, and how many there are.
func onWeekday(days []Amount, of int) (usual float64, weeks int) {
	var values []float64
	for i := of % week; i < len(days); i += week {
		if i != of && i != 0 && days[i].Known {
			values = append(values, max(days[i].Value, 0))
		}
	}
	if values == nil {
		return 0, 0
	}
	return median(values), len(values)
}

// fit foretells each past day from its weekday. The trend is how the latest week stood to that,
// and the swing is the squared share by which days differ beyond the chance of their events.
func fit(days []Amount, unit float64) (trend, swing float64) {
	var ratios, errors []float64
	var chance float64
	for i := 1; i < len(days); i++ {
		usual, weeks := onWeekday(days, i)
		if !days[i].Known || weeks == 0 {
			continue
		}
		if usual = max(usual, unit); len(ratios) < week {
			ratios = append(ratios, max(days[i].Value, unit)/usual)
		}
		errors = append(errors, 4*square(root(days[i].Value)-root(usual))/usual)
		chance += counting * unit / usual
	}
	return median(ratios), max(typical(errors)-chance/float64(len(errors)), square(leastSwing))
}
