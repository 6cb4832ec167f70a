package costs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
)

// Report is what an upload did.
type Report struct {
	DryRun   bool     `json:"dry_run" jsonschema:"True if nothing was changed, and this is what would happen."`
	Rows     int      `json:"rows" jsonschema:"How many rows were read as costs. Totals and remarks are not among them."`
	Added    Summary  `json:"added" jsonschema:"The upload's costs."`
	Replaced Summary  `json:"replaced" jsonschema:"The stored costs that they took the place of."`
	Kept     Summary  `json:"kept" jsonschema:"Stored costs of the same networks and days that stay, as it does not name their campaigns."`
	Notes    []string `json:"notes" jsonschema:"What to check about the way that a file was read, in English."`
}

// ComponentName names it in the OpenAPI document.
func (Report) ComponentName() string { return "CostReport" }

func (r *Report) complete(effect costs.Effect) {
	r.Added, r.Replaced, r.Kept = summarize(effect.Added.Totals()), summarize(effect.Removed.Totals()), summarize(effect.Beside.Totals())
	if r.Notes = append([]string{}, r.Notes...); r.Added.Spread {
		r.Notes = append(r.Notes, "Costs that cover several days are spread evenly over them. Export by day for exact days.")
	}
}

// Deletion is what a delete did.
type Deletion struct {
	DryRun  bool    `json:"dry_run" jsonschema:"True if nothing was changed, and this is what would happen."`
	Deleted Summary `json:"deleted" jsonschema:"The costs that are gone."`
}

// ComponentName names it in the OpenAPI document.
func (Deletion) ComponentName() string { return "CostDeletion" }

const namesListed = 20

// Summary describes some costs.
type Summary struct {
	Totals        []CurrencyTotal `json:"totals" jsonschema:"One for each currency, as it was sent. Empty if there are no costs."`
	FirstDate     storage.Text    `json:"first_date" jsonschema:"The first day that has a cost, or null."`
	LastDate      storage.Text    `json:"last_date" jsonschema:"The last day that has a cost, or null."`
	Networks      []string        `json:"networks" jsonschema:"As reports spell them; the first 20."`
	Campaigns     int             `json:"campaigns" jsonschema:"How many campaigns have a cost, an impression or a click."`
	CampaignNames []string        `json:"campaign_names" jsonschema:"The first 20 of them."`
	Impressions   int64           `json:"impressions" jsonschema:"As the networks counted them."`
	Clicks        int64           `json:"clicks" jsonschema:"As the networks counted them."`
	Spread        bool            `json:"spread" jsonschema:"True if some of it is an even share of a longer period's cost."`
}

// ComponentName names it in the OpenAPI document.
func (Summary) ComponentName() string { return "CostSummary" }

// CurrencyTotal is costs in one currency.
type CurrencyTotal struct {
	Currency string       `json:"currency" jsonschema:"An ISO 4217 code."`
	Cost     money.Amount `json:"cost" jsonschema:"In units of that currency."`
}

// ComponentName names it in the OpenAPI document.
func (CurrencyTotal) ComponentName() string { return "CostTotal" }

// summarize takes totals in the order that storage gives them.
func summarize(totals []*costs.Total) Summary {
	s := Summary{Totals: []CurrencyTotal{}, Networks: []string{}, CampaignNames: []string{}}
	for i, total := range totals {
		at := slices.IndexFunc(s.Totals, func(t CurrencyTotal) bool { return t.Currency == total.Currency })
		if at < 0 {
			at, s.Totals = len(s.Totals), append(s.Totals, CurrencyTotal{Currency: total.Currency})
		}
		s.Totals[at].Cost = s.Totals[at].Cost.Plus(total.Amount)
		first, last := storage.Text(total.FirstDate), storage.Text(total.LastDate)
		s.FirstDate, s.LastDate = min(cmp.Or(s.FirstDate, first), first), max(s.LastDate, last)
		s.Impressions, s.Clicks, s.Spread = s.Impressions+total.Impressions, s.Clicks+total.Clicks, s.Spread || total.Spread

		isNewNetwork := i == 0 || totals[i-1].Network != total.Network
		if isNewNetwork && len(s.Networks) < namesListed {
			s.Networks = append(s.Networks, total.Network)
		}
		if isNewNetwork || totals[i-1].Campaign != total.Campaign {
			if s.Campaigns++; s.Campaigns <= namesListed {
				s.CampaignNames = append(s.CampaignNames, total.Campaign)
			}
		}
	}
	return s
}

// String is a phrase such as "365.22 GBP for 1 campaign on google, 2026-01-27 to 2026-02-23", or "" for no costs.
func (s Summary) String() string {
	if s.Campaigns == 0 {
		return ""
	}
	amounts := make([]string, len(s.Totals))
	for i, total := range s.Totals {
		amounts[i] = total.Cost.String() + " " + total.Currency
	}
	campaigns := fmt.Sprintf("%d campaigns", s.Campaigns)
	if s.Campaigns == 1 {
		campaigns = "1 campaign"
	}
	return fmt.Sprintf("%s for %s on %s, %s", strings.Join(amounts, " and "), campaigns, strings.Join(s.Networks, ", "), s.Days())
}

// Days is the first and the last date.
func (s Summary) Days() string {
	if s.FirstDate == s.LastDate {
		return string(s.FirstDate)
	}
	return string(s.FirstDate + " to " + s.LastDate)
}
