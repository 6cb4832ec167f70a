package routing

import (
	"cmp"
	"fmt"
	"strings"

	"tapline/node/decisions/useragent"
)

// Explain is Route, with its reasons as sentences for the link's owner.
func (l *Link) Explain(t *Tap) (Decision, []string) {
	d := l.Route(t)
	why := []string{describe(&t.Agent)}
	if d.ruled {
		why = append(why, l.explainRules(t)...)
		for _, p := range t.Query {
			if (strings.HasPrefix(p.key, "dec_redirect") || p.key == "dec_fallback") && l.requested(t, p.key) == nil {
				sent, _, _ := strings.Cut(p.raw, "=")
				why = append(why, sent+" is ignored: it must be a web URL on a store, "+
					"on a host that the link or its app names, or on one that the account lists.")
			}
		}
	}
	if d.ruled && t.isRelayed() {
		why = append(why, "Private Relay hides the phone's address, so only a copied link can match its install.")
		if !l.readsPasteboard {
			why = append(why, "The app does not read the pasteboard.")
		}
	}
	why = append(why, d.reason)
	if d.to != nil {
		why = append(why, "The link leads to "+d.to.source+".")
	}
	if d.Counts {
		return d, append(why, "The tap counts as a click.")
	}
	return d, append(why, "This request does not count as a click.")
}

func describe(agent *useragent.Agent) string {
	switch agent.Class {
	case useragent.Bot:
		return "The visitor is a bot."
	case useragent.Library:
		return "The visitor is an HTTP library, which is routed as a computer."
	}
	return fmt.Sprintf("The visitor uses %s on %s.", cmp.Or(agent.Browser, "a browser"), cmp.Or(agent.OS, "an unknown system"))
}

func (l *Link) explainRules(t *Tap) (why []string) {
	for i := range l.rules {
		rule := &l.rules[i]
		mismatch := t.visitor().mismatch(&l.Link, i)
		if mismatch == "" {
			return append(why, fmt.Sprintf("The rule %q applies.", rule.rule.Name))
		}
		why = append(why, fmt.Sprintf("The rule %q does not apply: %s.", rule.rule.Name, mismatch))
	}
	return why
}
