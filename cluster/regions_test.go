package cluster

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestVotesSettleAcrossRegionsWithThePrimaryInItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		regions := rapid.SliceOfN(rapid.SampledFrom([]string{"iad", "fra", "sin", "gru"}), 1, 8).Draw(t, "regions")
		wanted := rapid.IntRange(1, 5).Draw(t, "wanted")
		members := make([]observed, len(regions))
		for i, region := range regions {
			member := Member{ID: fmt.Sprint(i), Voter: i == 0 || rapid.Bool().Draw(t, "voter")}
			members[i] = observed{Member: member, self: i == 0, healthy: true, steady: true, region: region, preferred: region == "iad"}
		}
		for changes := 0; ; changes++ {
			next, member := plan(members, wanted)
			if next == stay {
				break
			} else if changes > 20 || next == remove {
				t.Fatalf("change %d is to %s %s: %+v", changes, next, member.ID, members)
			}
			for i, o := range members {
				if next == transfer {
					members[i].self = o.ID == member.ID
				} else if o.ID == member.ID {
					members[i].Voter = next == promote
				}
			}
		}

		var voting []string
		for _, o := range members {
			if o.Voter {
				voting = append(voting, o.region)
			}
			if o.self && !o.preferred && slices.Contains(regions, "iad") {
				t.Errorf("the primary stays in %s", o.region)
			}
		}
		distinct := func(regions []string) int { return len(slices.Compact(slices.Sorted(slices.Values(regions)))) }
		if len(voting) != min(wanted, len(regions)) || distinct(voting) != min(wanted, distinct(regions)) {
			t.Errorf("the votes are in %v", voting)
		}
	})
}
