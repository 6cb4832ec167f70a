package cluster

import (
	"cmp"
	"slices"
	"time"
)

const (
	// A voter silent for this long gives its vote to a healthy replica. It
	// outlasts a restart, so that a deploy moves no votes.
	deadAfter = 15 * time.Second
	// A member that discovery no longer lists is dropped after this silence.
	dropAfter = 30 * time.Second
	// A member must be healthy for this long before a vote or the primary's role
	// moves to it for the sake of its region.
	steadyAfter = 10 * time.Second
)

// observed is a member as the primary finds it.
type observed struct {
	Member
	self     bool
	healthy  bool          // answers, follows this primary and is caught up
	silent   time.Duration // since it last answered
	replaced bool          // another node answers at its address
	unlisted bool          // a settled discovery list lacks it
	clockOff bool          // it may vote, but should not lead

	steady    bool // healthy, with a right clock, for steadyAfter
	region    string
	preferred bool // its region is where the primary should be
}

func (o observed) dead() bool { return o.replaced || o.silent >= deadAfter }

type action int

const (
	stay action = iota
	promote
	demote
	remove
	transfer
)

func (a action) String() string {
	return [...]string{"stay", "promote", "demote", "remove", "transfer"}[a]
}

// plan returns the next single change of membership. A failed voter loses its
// vote only after a replica has gained one, so a failure never lowers the
// number of voters. Votes spread over regions, so that losing one region leaves a majority.
func plan(members []observed, wantedVoters int) (action, Member) {
	members = slices.SortedFunc(slices.Values(members), func(a, b observed) int { return cmp.Compare(a.ID, b.ID) })
	voters := count(members, func(o observed) bool { return o.Voter })
	living := count(members, func(o observed) bool { return o.Voter && !o.dead() })
	surplus := voters > wantedVoters
	votes := func(o observed) int { // in its region
		return count(members, func(v observed) bool { return v.Voter && !v.dead() && v.region == o.region })
	}
	crowded := func(o observed) bool { return o.Voter && !o.dead() && votes(o) > 1 }
	misplaced := !slices.ContainsFunc(members, func(o observed) bool { return o.self && o.preferred })
	vacancy := func(o observed) bool { return living < wantedVoters && !o.Voter && o.healthy }
	spreads := func(o observed) bool {
		return !surplus && !o.Voter && o.steady && votes(o) == 0 && (o.preferred || slices.ContainsFunc(members, crowded))
	}
	// A primary with a wrong clock hands over, to a replica if it must. While no
	// node can take over it goes on, with the cluster's time instead of its own.
	unfit := slices.ContainsFunc(members, func(o observed) bool { return o.self && o.clockOff })
	relieves := func(o observed) bool { return unfit && o.healthy && !o.clockOff }
	noVoterCan := !slices.ContainsFunc(members, func(o observed) bool { return o.Voter && !o.dead() && !o.clockOff })

	for _, rule := range []struct {
		action action
		fits   func(observed) bool
	}{
		{transfer, func(o observed) bool { return relieves(o) && o.Voter }},
		{promote, func(o observed) bool { return relieves(o) && noVoterCan }},
		{remove, func(o observed) bool { return o.replaced && (!o.Voter || surplus) }},
		{remove, func(o observed) bool { return o.unlisted && o.silent >= dropAfter }},
		{demote, func(o observed) bool { return surplus && o.Voter && o.dead() }},
		{demote, func(o observed) bool { return surplus && o.Voter && !o.healthy }},
		{demote, func(o observed) bool { return surplus && o.Voter && o.clockOff }},
		{transfer, func(o observed) bool { return misplaced && o.Voter && o.preferred && o.steady }},
		{demote, func(o observed) bool { return surplus && crowded(o) }},
		{demote, func(o observed) bool { return surplus && o.Voter && !o.preferred }},
		{demote, func(o observed) bool { return surplus && o.Voter }},
		{promote, func(o observed) bool { return vacancy(o) && votes(o) == 0 && o.preferred }},
		{promote, func(o observed) bool { return vacancy(o) && votes(o) == 0 }},
		{promote, vacancy},
		{promote, spreads},
	} {
		for _, o := range members {
			if !o.self && rule.fits(o) {
				return rule.action, o.Member
			}
		}
	}
	return stay, Member{}
}

func count[T any](all []T, fits func(T) bool) (n int) {
	for _, one := range all {
		if fits(one) {
			n++
		}
	}
	return n
}
