package attribution

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/installs"
)

// Screen applies the fraud rules to a choice, and returns the verdict to store.
// It takes the number of clicks from the held click's address, in the StormPeriod up to it.
func Screen(f *Facts, c Choice, clicksNearby int64) installs.Verdict {
	v := c.verdict
	if click := cmp.Or(c.Held, c.Routed); click != nil && click.LinkGone {
		c.Held, c.Routed = nil, nil
		v.MatchSource, v.ReferrerSource, v.MatchConfidence, v.Details.Reason = "", "", "", installs.LinkGone
	}

	var blocks []string
	if len(f.Apps) > 0 {
		app := cmp.Or(f.appOf(cmp.Or(c.Held, c.Routed)), &f.Apps[0])
		v.AppID, blocks = storage.Text(app.ID), app.FraudBlockRules
	}
	v.Details.FraudChecks = f.checkFraud(c, clicksNearby)
	for _, flag := range ladderFlags {
		if slices.Contains(v.FraudFlags, flag) || slices.Contains(f.Install.FraudFlags, flag) {
			v.Details.FraudChecks = append(v.Details.FraudChecks, installs.FraudCheck{Rule: flag, Hit: true})
		}
	}
	v.FraudFlags = nil
	withheld := false
	for i, check := range v.Details.FraudChecks {
		if check.Hit {
			v.FraudFlags = append(v.FraudFlags, check.Rule)
		}
		stopsCredit := slices.Contains(creditRules, check.Rule)
		stopsRoute := v.Details.Stale && c.Routed == c.signal.Click
		if check.Hit && slices.Contains(blocks, check.Rule) && (stopsCredit || stopsRoute) {
			v.BlockedBy, v.Details.FraudChecks[i].Blocked, withheld = append(v.BlockedBy, check.Rule), true, true
		}
	}

	switch {
	case c.Held != nil:
		v.Matched, v.MatchedClickID = !withheld, storage.Text(c.Held.ID)
		v.MatchedLinkSeq, v.MatchedSlug = new(c.Held.LinkSeq), storage.Text(c.Held.LinkSlug)
	case c.Routed != nil && !withheld:
		v.RoutingClickID, v.MatchConfidence = storage.Text(c.Routed.ID), Medium
	}
	v.Details.ClickID, v.Details.Confidence = cmp.Or(v.MatchedClickID, v.RoutingClickID), v.MatchConfidence
	v.Details.ReferrerSource, v.Details.Reason = v.ReferrerSource, explain(v)
	return v
}
