package abtest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tapline/node/decisions/abtest"
)

// world is a test's truth. Each visitor installs at their arm's rate, up to a week after the tap.
type world struct {
	shares   []int
	rates    []float64
	visitors int // on a usual day
	days     int
	kept     int // days, if the sweep takes any
}

// play looks at a test every day, and returns its first winner and the day of that, or -1.
func (w world) play(random *rand.Rand) (winner, day int) {
	type install struct{ arm, tapped int }
	arriving, byTap := make([][]install, w.days+7), make([][3]int64, w.days)
	tallies := make([]abtest.Tally, len(w.shares))
	for day := range w.days {
		visitors := float64(w.visitors) * (0.25 + 1.5*random.Float64())
		swept := 0
		if w.kept > 0 {
			swept = max(0, day+1-w.kept)
		}
		for arm, share := range w.shares {
			tallies[arm].Share = share
			for range successes(random, visitors, float64(share)/100*w.rates[arm]) {
				on := day + min(6, int(random.ExpFloat64()))
				arriving[on] = append(arriving[on], install{arm, day})
			}
			if swept > 0 {
				tallies[arm].Installers -= byTap[swept-1][arm]
			}
		}
		for _, i := range arriving[day] {
			byTap[i.tapped][i.arm]++
			tallies[i.arm].Installers++
		}
		if verdict := abtest.Judge(tallies, swept); verdict.Winner >= 0 {
			return verdict.Winner, day + 1
		}
	}
	return -1, w.days + 1
}

// successes skips from one to the next, which is quick for a low chance.
func successes(random *rand.Rand, tries, chance float64) (count int) {
	for rate := -math.Log1p(-chance); ; count++ {
		if tries -= math.Ceil(random.ExpFloat64() / rate); tries < 0 {
			return count
		}
	}
}

func TestEqualArmsThatAreCheckedDailySeldomHaveAWinner(t *testing.T) {
	for name, w := range map[string]world{
		"two arms":   {[]int{50, 50}, []float64{.05, .05}, 400, 90, 0},
		"three arms": {[]int{33, 33, 34}, []float64{.05, .05, .05}, 400, 60, 0},
		"uneven":     {[]int{95, 5}, []float64{.05, .05}, 400, 60, 0},
		"low rates":  {[]int{20, 80}, []float64{.002, .002}, 500, 90, 0},
		"a tie":      {[]int{30, 30, 40}, []float64{.05, .05, .02}, 300, 60, 0},
		"swept":      {[]int{50, 50}, []float64{.05, .05}, 100, 180, 14},
	} {
		random, named := rand.New(rand.NewPCG(17, 1)), 0
		for range 1000 {
			if winner, _ := w.play(random); winner >= 0 {
				named++
			}
		}
		if t.Logf("%s: %d of 1,000 named a winner", name, named); named > 50 {
			t.Errorf("%s: that is over 5%%", name)
		}
	}
}

func TestARealDifferenceIsFoundInTime(t *testing.T) {
	for name, c := range map[string]struct {
		world
		median int
	}{
		"5% and 7.5%": {world{[]int{50, 50}, []float64{.05, .075}, 1000, 60, 0}, 7},
		"5% and 6%":   {world{[]int{50, 50}, []float64{.05, .06}, 1000, 120, 0}, 25},
		"three arms":  {world{[]int{33, 33, 34}, []float64{.05, .075, .05}, 1000, 60, 0}, 12},
		"a small arm": {world{[]int{90, 10}, []float64{.05, .075}, 1000, 90, 0}, 16},
	} {
		random, days, right := rand.New(rand.NewPCG(17, 2)), []int{}, 0
		for range 200 {
			winner, day := c.play(random)
			if days = append(days, day); winner == 1 {
				right++
			}
		}
		slices.Sort(days)
		if t.Logf("%s: %d of 200 were right, half by day %d", name, right, days[100]); right < 195 || days[100] > c.median {
			t.Errorf("%s: want 195, and half by day %d", name, c.median)
		}
	}
}

func TestTheLeadIsBelowWhatWasSeen(t *testing.T) {
	verdict := abtest.Judge([]abtest.Tally{{80, 4000}, {10, 1000}, {10, 400}}, 0)
	if verdict.Winner != 1 || verdict.Lead < 1.7 || verdict.Lead >= 2 {
		t.Errorf("twice the installs for its share gave %+v", verdict)
	}
	if verdict := abtest.Judge([]abtest.Tally{{50, 0}, {50, 0}}, 0); verdict.Winner != -1 {
		t.Errorf("no installs gave %+v", verdict)
	}
}

func TestAnIntervalHoldsTheTruthEveryDay(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(17, 3)), 0
	for range 200 {
		var installs, squares int64
		for day := 1.0; day <= 20; day++ {
			for range successes(random, 200, .05) {
				together := 1 + 4*int64(random.IntN(2)) // one phone, or an office's five
				installs, squares = installs+together, squares+together*together
			}
			if low, high := abtest.Interval(installs, squares, 1); 30*day < low || 30*day > high {
				missed++
				break
			}
		}
	}
	if missed > 10 {
		t.Errorf("%d of 200 missed it on some day", missed)
	}
	if low, high := abtest.Interval(1000, 1000, 2); low < 870 || high > 1140 {
		t.Errorf("1,000 installs gave %.0f to %.0f", low, high)
	}
	if low, high := abtest.Interval(0, 0, 2); low != 0 || high < 3 || high > 12 {
		t.Errorf("no installs gave %.1f to %.1f", low, high)
	}
}
