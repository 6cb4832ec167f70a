// Package costs holds what an account paid for its ads, by day and in the currency that it paid.
// Reads apply the mappings and the exchange rates, so a change of either holds for the past too.
package costs

import (
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "costs", About: "What an ad campaign cost on each day of a month",
	Fate:     "When they are replaced or deleted.",
	Plain:    "seq user_id network ad_account campaign campaign_id app_id currency first_date last_date amount parts days",
	Mentions: "ad_account campaign campaign_id parts", Order: "seq",
}, {
	Name: "cost_revisions", About: "How often an account's costs have changed", Plain: "user_id revision",
}, {
	Name: "cost_mappings", About: "The campaign that an ad campaign's costs count under",
	Fate:     "When it is unmapped.",
	Plain:    "seq user_id network cost_campaign campaign is_automatic",
	Mentions: "cost_campaign campaign", Order: "seq",
}}

// Cost is what a campaign, or a part of it, cost on a day or over a period.
type Cost struct {
	Date     string // YYYY-MM-DD
	LastDate string // of a period, over which the cost is spread evenly; or ""

	Network, AdAccount, Campaign, CampaignID string
	Adgroup, AdgroupID, Creative, CreativeID string
	App, Country, Currency                   string

	Amount              money.Amount
	Impressions, Clicks int64
}

// Store adds costs in one transaction, in place of those that they overlap. It is for a few, as in a test:
// an upload is planned off the writer.
func Store(tx *storage.Tx, accountID int64, list ...Cost) error {
	var upload Upload
	for _, cost := range list {
		if err := upload.Add(cost); err != nil {
			return err
		}
	}
	plan, _, err := upload.Plan(tx, accountID)
	if err != nil {
		return err
	}
	return plan.Apply(tx, accountID)
}

// Network returns an ad network as reports spell it.
func Network(name string) string {
	if slices.Contains([]string{"apple", "apple ads"}, strings.ToLower(name)) { // as a link's source, these could mean anything
		return string(clicks.AppleSearchAds)
	}
	return string(clicks.NetworkOfSource(storage.Text(name)))
}

// NameKey is what the spellings of a name share that differ only in letter case or spaces.
func NameKey(name string) string { return strings.Join(strings.Fields(storage.Fold(name)), " ") }
