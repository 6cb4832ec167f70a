package reports

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/reports"
)

// origins are the overview's campaigns and sources. A tap, and what it earned, goes by its UTM values. An ad's
// install goes by the ad's name and network, since Apple's has no UTM values and Meta's name no campaign.
type origins struct {
	campaigns, sources               tally
	flaggedCampaigns, flaggedSources map[string]int64
	ads                              []reports.AdInstalls
}

// readCounts takes one view, so that each install that lists moves is in the line that it leaves.
func (o *origins) readCounts(q storage.Querier, query reports.Query, within Range) (err error) {
	if o.campaigns, err = readTally(q, query, "utm_campaign"); err != nil {
		return err
	}
	if o.sources, err = readTally(q, query, "utm_source"); err != nil {
		return err
	}
	o.ads, err = reports.InstallsFromAds(q, query.AccountID, within.From, within.To)
	return err
}

func (o *origins) readFlagged(q storage.Querier, accountID int64, within Range) (err error) {
	o.flaggedCampaigns, o.flaggedSources, err = reports.FlaggedInstalls(q, accountID, within.From, within.To,
		"utm_campaign", "utm_source")
	return err
}

func (o *origins) lists() (campaigns, sources List) {
	for value, flagged := range o.flaggedCampaigns {
		o.campaigns.line(value).Flagged = flagged
	}
	for value, flagged := range o.flaggedSources {
		o.sources.line(value).Flagged = flagged
	}
	for _, ad := range o.ads {
		o.campaigns.move(ad, string(ad.UTMCampaign), ad.Name())
		o.sources.move(ad, string(ad.UTMSource), cmp.Or(string(ad.Network), reports.None))
	}
	return o.campaigns.top(topLines), o.sources.top(topLines)
}

func (t tally) move(ad reports.AdInstalls, from, to string) {
	left, joined := t.line(from), t.line(to)
	left.Installs -= ad.Installs
	left.Reinstalls -= ad.Reinstalls
	joined.Installs += ad.Installs
	joined.Reinstalls += ad.Reinstalls
	joined.Flagged += ad.Flagged
}
