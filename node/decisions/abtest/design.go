// Package abtest reads an A/B test out of a link's rules, and judges its counts
// in a way that stays valid however often the result is looked at.
package abtest

import (
	"cmp"
	"fmt"
	"slices"

	"tapline/storage/links"
)

// Arm is a share of the visitors who meet a test's conditions.
type Arm struct {
	Rule  string // "" for the rest, whom no share takes
	Share int    // in percent
}

// Design is the test that a link's rules make.
type Design struct {
	Arms []Arm
	// Audience holds the conditions that the arms have in common.
	Audience links.Rule
	// Unfair says why the arms get different kinds of visitor, if they do.
	Unfair string
}

// DesignOf returns false for a link whose rules do not split its visitors.
func DesignOf(link *links.Settings) (d Design, found bool) {
	rest, last := 100, -1
	for i := range link.RoutingRules {
		rule := link.Rule(i)
		switch {
		case rule.Percent == nil:
			continue
		case last < 0:
			d.Audience = rule.Audience()
		case !links.SameAudience(rule, d.Audience):
			d.Unfair = fmt.Sprintf("%q has other conditions than %q. Give every share the same ones.", rule.Name, d.Arms[0].Rule)
		case last != i-1:
			d.Unfair = cmp.Or(d.Unfair, fmt.Sprintf("%q takes visitors from some arms and not from others. Move it above them.",
				link.Rule(i-1).Name))
		}
		d.Arms, rest, last = append(d.Arms, Arm{rule.Name, *rule.Percent}), rest-*rule.Percent, i
	}
	switch {
	case last < 0 || rest <= 0:
	case !d.setsIPadsApart():
		d.Arms = append(d.Arms, Arm{Share: rest})
	case len(d.Arms) == 1:
		d.Unfair = "Reports do not tell an iPad from an iPhone, so the other iPads need a share of their own."
	}
	if d.Unfair != "" {
		d.Audience = links.Rule{}
	}
	return d, len(d.Arms) > 1 || d.Unfair != ""
}

func (d Design) setsIPadsApart() bool {
	return slices.Contains(d.Audience.Platforms, "ipad") && !slices.Contains(d.Audience.Platforms, "ios")
}

// ArmOf returns the index of the arm that a click with a rule's name is in, or -1. The rest have the
// link's own settings or a later rule. An earlier rule took its visitors before they were split.
func (d Design) ArmOf(link *links.Settings, rule string) int {
	index := func(name string) int { return slices.IndexFunc(d.Arms, func(arm Arm) bool { return arm.Rule == name }) }
	if own := index(rule); own >= 0 || rule == "" {
		return own
	}
	for i := len(link.RoutingRules) - 1; i >= 0 && link.RoutingRules[i].Percent == nil; i-- {
		if link.Rule(i).Name == rule {
			return index("")
		}
	}
	return -1
}

// Ended returns the rules by which everyone in the test gets what one arm got, from now on. The arm's
// rule stays, since taps that have yet to install name it, and other rules inherit the link's own settings.
func Ended(link *links.Settings, winner Arm) (rules []links.Rule) {
	for i := range link.RoutingRules {
		rule := link.Rule(i)
		if rule.Percent != nil {
			if rule.Name != winner.Rule {
				continue
			}
			rule.Percent, rule.StartsAt, rule.EndsAt = nil, 0, 0
			if links.SameAudience(rule, links.Rule{}) { // a rule needs a condition
				rule.Percent = new(100)
			}
		}
		rules = append(rules, rule)
	}
	return rules
}
