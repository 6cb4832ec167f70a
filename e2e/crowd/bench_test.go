package crowd

import (
	"cmp"
	"flag"
	"fmt"
	"testing"
)

var (
	firstSeed = flag.Uint64("crowd.seed", 1, "the first seed")
	seeds     = flag.Uint64("crowd.seeds", 1, "how many seeds to play and add up")
	installs  = flag.Int("crowd.installs", 0, "how many installs a crowd has, if not its own number")
	brief     = flag.Bool("crowd.brief", false, "print no tables")
)

// BenchmarkCrowd is named Crowd/VARIANT/SETUP. Run it with -benchtime 1x.
func BenchmarkCrowd(b *testing.B) {
	for _, variant := range Variants {
		b.Run(variant.Name, func(b *testing.B) {
			for _, setup := range Setups {
				b.Run(setup.Name, func(b *testing.B) { measure(b, variant, setup) })
			}
		})
	}
}

func measure(b *testing.B, variant Variant, setup Setup) {
	a := variant.Assumptions()
	a.Installs = cmp.Or(*installs, a.Installs)
	var all Outcomes
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		outcomes := Play(b, Generate(a, seed), setup, variant.Pace)
		all = append(all, outcomes...)
		if ios := outcomes.On(IOS).Score(); *seeds > 1 {
			fmt.Printf("%s, seed %d: iOS found %v, right %v\n", b.Name(), seed, ios.Found, ios.Right)
		}
	}
	if !*brief {
		fmt.Printf("%s\n%s\n", b.Name(), all.Table())
	}
	for _, platform := range []Platform{IOS, Android} {
		score := all.On(platform).Score()
		b.ReportMetric(score.Found.Percent(), "%found-"+string(platform))
		b.ReportMetric(score.Right.Percent(), "%right-"+string(platform))
	}
}
