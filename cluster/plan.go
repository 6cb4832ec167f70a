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
)

// observed is a member as the primary finds it.
type observed struct {
	Member
	self     bool
	healthy  bool          // answers, follows this primary and is caught up
	silent   time.Duration // since it last answered
	replaced bool          // another node answers at its address
	unlisted bool          // a settled discovery list lacks it
}

func (o observed) dead() bool { return o.replaced || o.silent >= deadAfter }

type action int

const (
	stay action = iota
	promote
	demote
	remove
)

func (a action) String() string { return [...]string{"stay", "promote", "demote", "remove"}[a] }

// plan returns the next single change of membership. A failed voter loses its
// vote only after a replica has gained one, so a failure never lowers the
// number of voters.
func plan(members []observed, wantedVoters int) (action, Member) {
	members = slices.SortedFunc(slices.Values(members), func(a, b observed) int { return cmp.Compare(a.ID, b.ID) })
	voters := count(members, func(o observed) bool { return o.Voter })
	living := count(members, func(o observed) bool { return o.Voter && !o.dead() })
	surplus := voters > wantedVoters

	for _, rule := range []struct {
		action action
		fits   func(observed) bool
	}{
		{remove, func(o observed) bool { return o.replaced && (!o.Voter || surplus) }},
		{remove, func(o observed) bool { return o.unlisted && o.silent >= dropAfter }},
		{demote, func(o observed) bool { return surplus && o.Voter && o.dead() }},
		{demote, func(o observed) bool { return surplus && o.Voter && !o.healthy }},
		{demote, func(o observed) bool { return surplus && o.Voter }},
		{promote, func(o observed) bool { return living < wantedVoters && !o.Voter && o.healthy }},
	} {
		for _, o := range members {
			if !o.self && rule.fits(o) {
				return rule.action, o.Member
			}
		}
	}
	return stay, Member{}
}

func count(members []observed, fits func(observed) bool) (n int) {
	for _, o := range members {
		if fits(o) {
			n++
		}
	}
	return n
}
