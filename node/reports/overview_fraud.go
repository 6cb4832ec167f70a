package reports

import (
	"cmp"
	"slices"

	"tapline/storage/reports"
)

// Flags counts the first installs that a fraud rule flagged, and those that it acted on.
type Flags struct {
	Rule    string `json:"rule,omitempty" jsonschema:"The rule's name, unless this is about any."`
	Flagged int64  `json:"flagged" jsonschema:"How many were flagged."`
	Blocked int64  `json:"blocked" jsonschema:"How many of those had their credit withheld for it."`
}

// flagged is a query for a scope's flagged first installs. They go by their tap even if its credit was withheld.
func (p *pass) flagged(s Scope, by ...reports.Dimension) reports.Query {
	query := p.Query(p.account.ID, s, reports.InstallCount)
	query.GroupBy = by
	return query.OfFlagged()
}

type fraud struct {
	all    Flags
	byRule map[string]Flags
}

func askFraud(p *pass, s Scope) *fraud {
	found := &fraud{byRule: map[string]Flags{}}
	p.count(p.flagged(s, reports.FraudFlags, reports.BlockedBy), func(key reports.Key, f reports.Figures) {
		blockers := reports.RulesIn(key.Values[1])
		found.all = found.all.plus(f.Installs, len(blockers) > 0)
		for _, rule := range reports.RulesIn(key.Values[0]) {
			found.byRule[rule] = found.byRule[rule].plus(f.Installs, slices.Contains(blockers, rule))
		}
	})
	return found
}

func (f Flags) plus(count int64, blocked bool) Flags {
	if f.Flagged += count; blocked {
		f.Blocked += count
	}
	return f
}

func (f *fraud) rules() []Flags {
	rules := []Flags{}
	for rule, flags := range f.byRule {
		rules = append(rules, Flags{rule, flags.Flagged, flags.Blocked})
	}
	slices.SortFunc(rules, func(a, b Flags) int { return cmp.Or(cmp.Compare(b.Flagged, a.Flagged), cmp.Compare(a.Rule, b.Rule)) })
	return rules
}
