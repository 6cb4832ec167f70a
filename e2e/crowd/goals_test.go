package crowd

import (
	"fmt"
	"sync"
	"testing"

	"tapline/testenv"
)

func TestTheGoalsForIOSHoldOnFiveSeeds(t *testing.T) {
	testenv.SlowLogic(t, "plays ten crowds")
	a := Typical()
	a.Installs = 1200 // of which a tap brings about 400 to an iPhone
	for _, goal := range []struct {
		setup        Setup
		found, right float64
	}{{WithoutASN, 66, 95}, {CopyPage, 85, 97}} { // the second has an ASN file
		// A play waits for the disk much of its time, so more of them run at once than t.Parallel would let.
		var plays sync.WaitGroup
		for seed := uint64(1); seed <= 5; seed++ {
			plays.Go(func() {
				t.Run(fmt.Sprintf("%s/seed %d", goal.setup.Name, seed), func(t *testing.T) {
					outcomes := Play(t, Generate(a, seed), goal.setup, InTime)
					ios := outcomes.On(IOS).Score()
					t.Logf("found %v, right %v", ios.Found, ios.Right)
					if met := ios.Found.Percent() >= goal.found && ios.Right.Percent() >= goal.right; !met {
						t.Errorf("want %v%% found and %v%% right:\n%s", goal.found, goal.right, outcomes.Table())
					}
				})
			})
		}
		plays.Wait()
	}
}
