package reports

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

const (
	tapsBefore, tapsAfter, tapsElsewhere = 8, 2, 3

	// How far beyond the fingerprint's window a tap is still worth showing.
	lookBack, lookAhead = 7 * day, time.Hour
)

// Explanation is an install's verdict in plain words. It holds no address, and no id of the device.
type Explanation struct {
	Headline string `json:"headline"`
	Summary  string `json:"summary"`
	Advice   string `json:"advice,omitempty"`
	Steps    []Step `json:"steps"`
	// Taps are the nearest to an install that holds none, as they and the app's settings are now.
	Taps  []NearTap `json:"nearest_taps"`
	Fraud []Check   `json:"fraud"`

	AdCampaign *installs.AdCampaign `json:"ad_campaign,omitempty"`
}

// Step is one way to a match, and what came of it.
type Step struct {
	Name string `json:"name"`
	Won  bool   `json:"won"`
	Text string `json:"text"`
	// Grounds are what the fingerprint's probability rests on.
	Grounds []string `json:"grounds,omitempty"`
}

// NearTap is a tap, and what ruled it out.
type NearTap struct {
	Slug      string       `json:"slug"`
	ClickedAt storage.Time `json:"clicked_at"`
	When      string       `json:"when"` // from the first launch
	Device    string       `json:"device"`
	Rule      string       `json:"rule"` // a key of match_details.excluded; other_address, after_launch, or candidate
	Text      string       `json:"text"`
}

// Check is a fraud rule, and what it found.
type Check struct {
	Rule   string `json:"rule"`
	Result string `json:"result"` // blocked, flagged, clear or unchecked
	Text   string `json:"text"`   // what raises it
}

// Explain tells why an install did or did not match.
func (r *Reporter) Explain(ctx context.Context, install installs.Install) (Explanation, error) {
	e := Explanation{Steps: matchSteps(install), Fraud: fraudChecks(install.Verdict)}
	e.Headline, e.Summary, e.Advice = verdictInWords(install)
	if install.Details.Displaced {
		e.Summary += " It was first credited to a tap that another install then proved to be its own."
	}
	if !install.Matched && install.AdCampaignSeq != nil {
		var err error
		if e.AdCampaign, err = installs.CampaignBySeq(r.db.Reader(ctx), install.AdCampaignSeq); err != nil || e.AdCampaign == nil {
			return e, err
		}
		e.Headline, e.Summary, e.Advice = campaignInWords(install, *e.AdCampaign)
	}
	if install.MatchedClickID != "" || len(install.IPHash) == 0 || install.Details.FingerprintSkipped == attribution.Proxied {
		return e, nil
	}
	err := r.turns.View(ctx, func(q storage.Querier) (err error) {
		e.Taps, err = r.nearTaps(q, install)
		return err
	})
	return e, err
}

func (r *Reporter) nearTaps(q storage.Querier, install installs.Install) (near []NearTap, err error) {
	hours := r.windows
	facts := attribution.Facts{
		Install: install,
		Windows: attribution.Windows{Wide: hours.WindowHours, Short: hours.LowEntropyHours},
	}
	if facts.Apps, err = links.Apps(q, install.AccountID); err != nil {
		return nil, err
	}
	at := func(from, to time.Duration) clicks.Address {
		return clicks.Address{
			AccountID: install.AccountID,
			IPHash:    install.IPHash,
			From:      install.CreatedAt.Add(from),
			To:        install.CreatedAt.Add(to),
		}
	}
	add := func(tap clicks.Linked, rule, text string) {
		when := ui.Span(install.CreatedAt.Sub(tap.ClickedAt)) + " before"
		if tap.ClickedAt > install.CreatedAt {
			when = ui.Span(tap.ClickedAt.Sub(install.CreatedAt)) + " after"
		}
		device := cmp.Or(ui.ModelName("", string(tap.DeviceModel)), ui.Label(string(tap.DeviceType)))
		near = append(near, NearTap{tap.LinkSlug, tap.ClickedAt, when, device, rule, text})
	}

	before, err := clicks.RecentAt(q, at(-time.Duration(hours.WindowHours)*time.Hour-lookBack, 0), tapsBefore)
	if err != nil {
		return nil, err
	}
	for _, tap := range before {
		holder, err := installs.Holding(q, install.AccountID, tap.ID)
		if err != nil {
			return nil, err
		}
		review := facts.Review(&tap, holder != nil && holder.Seq < install.Seq)
		add(tap, cmp.Or(review.Excluded, "candidate"), reviewInWords(install, tap, review, hours.WindowHours))
	}
	after, err := clicks.RecentAt(q, at(time.Millisecond, lookAhead), tapsAfter)
	if err != nil {
		return nil, err
	}
	for _, tap := range after {
		add(tap, "after_launch", "It came after the first launch, so it cannot have brought the install.")
	}
	if len(before) > 0 {
		return near, nil
	}
	elsewhere, err := clicks.RecentElsewhere(q, at(-time.Duration(hours.LowEntropyHours)*time.Hour, 0),
		installs.PlatformOf(install.OS), tapsElsewhere)
	for _, tap := range elsewhere {
		add(tap, "other_address", "It came from another network address, so it was never compared.")
	}
	return near, err
}

func fraudChecks(v installs.Verdict) (list []Check) {
	for _, rule := range fraudRules {
		check := Check{rule, "unchecked", fraudWords[rule]}
		switch {
		case slices.Contains(v.BlockedBy, rule):
			check.Result = "blocked"
		case slices.Contains(v.FraudFlags, rule):
			check.Result = "flagged"
		case slices.ContainsFunc(v.Details.FraudChecks, func(c installs.FraudCheck) bool { return c.Rule == rule }),
			slices.ContainsFunc(v.Details.Ladder, func(r installs.Rung) bool {
				return rule == attribution.ClickReuse || rule == "stale_"+string(r.Method)
			}):
			check.Result = "clear"
		}
		list = append(list, check)
	}
	return list
}
