package routing

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/storage/links"
)

// variant is a link's destinations under one routing rule, or under none.
type variant struct {
	rule                       links.Rule
	firstBucket                int // of the rule's share
	target, redirect, fallback *destination
}

func (l *Link) prepareRules() {
	taken := 0
	for i, rule := range l.RoutingRules {
		rule.Name = cmp.Or(rule.Name, "rule "+strconv.Itoa(i+1))
		l.rules = append(l.rules, variant{
			rule: rule, firstBucket: taken,
			target:   cmp.Or(l.named(rule.Target, "the rule's target"), l.plain.target),
			redirect: cmp.Or(l.named(rule.RedirectURL, "the rule's redirect URL"), l.plain.redirect),
			fallback: cmp.Or(l.named(rule.FallbackURL, "the rule's fallback URL"), l.plain.fallback),
		})
		if rule.Percent != nil {
			taken += *rule.Percent
		}
	}
}

func (l *Link) variantFor(t *Tap) *variant {
	for i := range l.rules {
		if l.mismatch(&l.rules[i], t) == "" {
			return &l.rules[i]
		}
	}
	return &l.plain
}

// mismatch says which of a rule's conditions a tap fails, or "".
func (l *Link) mismatch(v *variant, t *Tap) string {
	switch rule := &v.rule; {
	case len(rule.Platforms) > 0 && !onPlatform(t.Agent, rule.Platforms):
		return "it is for other devices"
	case len(rule.Countries) > 0 && !slices.Contains(rule.Countries, string(t.Network.Country)):
		return "it is for other countries"
	case len(rule.Languages) > 0 && !slices.Contains(rule.Languages, t.Language):
		return "it is for other languages"
	case t.Now < rule.StartsAt:
		return "it has not started"
	case rule.EndsAt != 0 && t.Now >= rule.EndsAt:
		return "it has ended"
	case rule.Percent != nil:
		if place := l.bucket(t) - v.firstBucket; place < 0 || place >= *rule.Percent {
			return "the visitor is outside its share"
		}
	}
	return ""
}

// bucket is from 0 to 99, and the same for an address on every node. The link
// is mixed in, or one half of all visitors would get the first arm of every test.
func (l *Link) bucket(t *Tap) int {
	hash := fnv.New64a()
	_, _ = hash.Write(binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(l.Seq))) // a hash never fails
	if _, _ = hash.Write(t.Network.IPHash); len(t.Network.IPHash) == 0 {
		_, _ = hash.Write([]byte(t.ClickID)) // or everyone behind a proxy would get one arm
	}
	return int(hash.Sum64() >> 24 % 100)
}

// onPlatform reports whether a visitor meets a rule's platforms. An iPad is both ios and ipad.
func onPlatform(agent useragent.Agent, platforms []string) bool {
	return slices.Contains(platforms, string(agent.Class)) || isIPad(agent) && slices.Contains(platforms, "ipad")
}

func isIPad(agent useragent.Agent) bool {
	return agent.Class == useragent.IOS && (strings.Contains(agent.Raw, "iPad") || strings.Contains(agent.Raw, "Macintosh"))
}
