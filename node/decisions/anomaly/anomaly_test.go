package anomaly_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tapline/node/decisions/anomaly"
)

// traffic has quiet nights, busy weekends, days that swing together, and chance.
type traffic struct {
	perDay, swing, growth float64
	prices                bool // most are small, and a few twelve times as large
}

func poisson(random *rand.Rand, mean float64) (n float64) {
	if mean > 30 {
		return math.Round(mean + math.Sqrt(mean)*random.NormFloat64())
	}
	for left := random.ExpFloat64(); left < mean; left += random.ExpFloat64() {
		n++
	}
	return n
}

// sums returns running totals by hour. From the hour broken on, the traffic is scaled.
func (tr traffic) sums(random *rand.Rand, days, broken int, scale float64) []anomaly.Amount {
	sums, level := make([]anomaly.Amount, 1, days*24+1), 1.0
	for hour := range days * 24 {
		if hour%24 == 0 {
			weekday := []float64{0.8, 0.8, 0.8, 0.8, 0.9, 1.5, 1.4}[hour/24%7]
			level = weekday * math.Exp(tr.swing*random.NormFloat64()+tr.growth*float64(hour/24))
		}
		mean := tr.perDay / 24 * level * (1 - 0.8*math.Cos(float64(hour%24)/12*math.Pi))
		if hour >= broken {
			mean *= scale
		}
		small, large := poisson(random, mean), 0.0
		if tr.prices {
			large = poisson(random, mean/20)
		}
		sums = append(sums, anomaly.Amount{Value: sums[hour].Value + small + 12*large, Events: sums[hour].Events + small + large})
	}
	return sums
}

func levelAt(sums []anomaly.Amount, hour int) anomaly.State {
	series := func(hours int) []anomaly.Amount {
		days := make([]anomaly.Amount, anomaly.Days)
		for i := range days {
			if end := hour - 24*i; end >= 24 {
				days[i] = anomaly.Amount{
					Value: sums[end].Value - sums[end-hours].Value, Events: sums[end].Events - sums[end-hours].Events, Known: true,
				}
			}
		}
		return days
	}
	found, _ := anomaly.Level(series(24), series(6))
	return found.State
}

// alarms counts the alerts that a run of states raises.
type alarms struct {
	raised int
	open   bool
}

func (a *alarms) see(state anomaly.State) {
	if bad := state == anomaly.Fell || state == anomaly.Rose; bad && !a.open {
		a.raised, a.open = a.raised+1, true
	} else if state == anomaly.Usual {
		a.open = false
	}
}

func TestSteadyTrafficRaisesFewAlerts(t *testing.T) {
	random, total := rand.New(rand.NewPCG(1, 1)), 0
	for _, tr := range []traffic{
		{perDay: 3, swing: 0.3}, {perDay: 20, swing: 0.1}, {perDay: 60, swing: 0.25}, {perDay: 500, swing: 0.15},
		{perDay: 20000, swing: 0.1}, {perDay: 20000, swing: 0.3}, {perDay: 50, swing: 0.1, growth: 0.015},
		{perDay: 90000, swing: 0.1, growth: -0.015}, {perDay: 25, swing: 0.1, prices: true}, {perDay: 400, swing: 0.2, prices: true},
	} {
		var seen alarms
		sums := tr.sums(random, 365, 0, 1)
		for hour := 24; hour < len(sums); hour += 5 { // neighbouring hours share nearly all their data
			seen.see(levelAt(sums, hour))
		}
		if total += seen.raised; seen.raised > 2 {
			t.Errorf("%+v: %d false alarms in a year", tr, seen.raised)
		}
	}
	if t.Log(total, "false alarms in ten years"); total > 5 {
		t.Fail()
	}
}

func TestABreakIsCaught(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		traffic
		scale float64
		hours int
		want  anomaly.State
	}{
		{traffic{perDay: 2000, swing: 0.1}, 0, 6, anomaly.Fell},
		{traffic{perDay: 40, swing: 0.1}, 0, 24, anomaly.Fell},
		{traffic{perDay: 500, swing: 0.1}, 0.3, 24, anomaly.Fell},
		{traffic{perDay: 200, swing: 0.1, prices: true}, 0.1, 24, anomaly.Fell},
		{traffic{perDay: 200, swing: 0.1}, 5, 24, anomaly.Rose},
	} {
		caught := 0
		for range 100 {
			broken := 36*24 + random.IntN(7*24)
			sums := c.sums(random, 45, broken, c.scale)
			for hour := broken; hour <= broken+c.hours; hour++ {
				if levelAt(sums, hour) == c.want {
					caught++
					break
				}
			}
		}
		if t.Logf("%+v: caught %d of 100", c, caught); caught < 95 {
			t.Fail()
		}
	}
}

func TestAYoungAccountIsNotJudged(t *testing.T) {
	sums := traffic{perDay: 5000}.sums(rand.New(rand.NewPCG(3, 3)), 16, 14*24, 0)
	if young, older := levelAt(sums, 15*24-1), levelAt(sums, 15*24); young != anomaly.TooLittle || older != anomaly.Fell {
		t.Errorf("got %v and then %v", young, older)
	}
}

func tries(random *rand.Rand, mean, rate float64) anomaly.Share {
	hits := poisson(random, mean*rate)
	return anomaly.Share{Hits: hits, Tries: hits + poisson(random, mean*(1-rate))}
}

// releases has a version a fortnight, which takes over in five days, and an old one that has never worked.
func releases(random *rand.Rand, days int, perDay, rate float64) []anomaly.Versions {
	history := make([]anomaly.Versions, days)
	for day := range days {
		today := min(rate*math.Exp(0.06*random.NormFloat64())*[]float64{1, 1, 1, 1, 1, 0.8, 0.8}[day%7], 0.99)
		newer := min(float64(day%14)/5, 1)
		history[days-1-day] = anomaly.Versions{
			"old":                      tries(random, perDay/10, 0.02),
			string(rune('a' + day/14)): tries(random, perDay*(1-newer), today),
			string(rune('b' + day/14)): tries(random, perDay*newer, today),
		}
	}
	return history
}

func TestSteadyRatesRaiseFewAlerts(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var seen alarms
	for _, perDay := range []float64{10, 30, 100, 1000, 50000} {
		for _, rate := range []float64{0.1, 0.4, 0.9} {
			history := releases(random, 365, perDay, rate)
			for day := len(history) - 1; day >= 0; day-- {
				found, _ := anomaly.Rate(history[day:min(day+anomaly.Days, len(history))])
				seen.see(found.State)
			}
		}
	}
	if t.Log(seen.raised, "false alarms in 15 years of daily checks"); seen.raised > 2 {
		t.Fail()
	}
}

func TestABrokenReleaseIsNamedWhileItIsRolledOut(t *testing.T) {
	random, named := rand.New(rand.NewPCG(5, 5)), 0
	for range 100 {
		history := releases(random, anomaly.Days, 300, 0.91)
		history[1]["3.2"], history[0]["3.2"] = tries(random, 8, 0.04), tries(random, 40, 0.04)
		if found, version := anomaly.Rate(history); found.State == anomaly.Fell && version == "3.2" && found.Now < 0.2 {
			named++
		}
	}
	if t.Log("named", named, "of 100"); named < 95 {
		t.Fail()
	}
}

func TestAFallInEveryVersionNamesNone(t *testing.T) {
	history := releases(rand.New(rand.NewPCG(6, 6)), anomaly.Days, 300, 0.9)
	history[0] = anomaly.Versions{"c": {Hits: 10, Tries: 100}, "d": {Hits: 20, Tries: 200}}
	if found, version := anomaly.Rate(history); found.State != anomaly.Fell || version != "" || found.Now != 0.1 {
		t.Errorf("got %+v in %q", found, version)
	}
}

func TestTheOnlyVersionIsNamedOnlyIfItIsNew(t *testing.T) {
	history := slices.Repeat([]anomaly.Versions{{"3.1": {Hits: 90, Tries: 100}}}, 10)
	for today, want := range map[string]string{"3.1": "", "3.2": "3.2"} {
		history[0] = anomaly.Versions{today: {Hits: 4, Tries: 100}}
		if found, version := anomaly.Rate(history); found.State != anomaly.Fell || version != want {
			t.Errorf("%s: got %+v in %q", today, found, version)
		}
	}
}

func TestTheCauseIsTheNarrowestThatExplainsAChange(t *testing.T) {
	type by = map[string]float64
	platforms, campaigns := by{"ios": 600, "android": 400}, by{"spring": 500, "autumn": 500}
	for want, now := range map[string][2]by{
		"ios":    {{"ios": 10, "android": 390}, {"spring": 190, "autumn": 210}},
		"spring": {{"ios": 120, "android": 380}, {"autumn": 500}},
		"new":    {{"ios": 2400, "android": 1600}, {"spring": 500, "autumn": 520, "new": 2980}},
		"":       {{"ios": 170, "android": 130}, {"spring": 140, "autumn": 160}},
	} {
		got, found := anomaly.Explain([]anomaly.Split{{Now: now[0], Usual: platforms}, {Now: now[1], Usual: campaigns}}, 1)
		if got.Value != want || found != (want != "") {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	if got, found := anomaly.Explain([]anomaly.Split{{Now: by{"a": 2, "b": 2}, Usual: by{"a": 14, "b": 3}}}, 1); found {
		t.Errorf("so few could be chance: %+v", got)
	}
}
