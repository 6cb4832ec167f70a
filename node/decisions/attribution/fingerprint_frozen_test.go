package attribution

import (
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
)

func (p phone) frozenTap(version storage.Text) clicks.Linked {
	tap := p.bare().tap(1, time.Minute)
	tap.OSMajor, tap.OSMinor = nil, nil
	tap.UserAgent = "Mozilla/5.0 (iPhone; CPU iPhone OS " + version + " like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
	return tap
}

func TestWhichFrozenVersionASystemWritesIsLearned(t *testing.T) {
	var a account
	early := phone{"iphone 15", "en", 26, 0}
	for range 50 {
		a.launch(early, early.frozenTap("18_6"))
		for range 4 {
			a.launch(common, common.frozenTap("18_7"))
		}
	}
	factor := func(p phone, version storage.Text) float64 {
		return a.launch(p, p.frozenTap(version)).Details.Best.Signals[frozenTrait].Factor
	}
	rare, usual, unlike := factor(early, "18_6"), factor(common, "18_7"), factor(common, "18_6")
	if rare < 3 || usual < 1 || usual > 1.5 || unlike > 0.3 {
		t.Errorf("a rare version counts %v times, the usual one %v, and another system's %v", rare, usual, unlike)
	}
}
