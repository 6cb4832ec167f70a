package costs

import (
	"errors"

	"tapline/node/costs/costfile"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// Stored is what one campaign cost.
type Stored struct {
	Network     string       `json:"network" jsonschema:"As reports spell it."`
	AdAccount   storage.Text `json:"ad_account" jsonschema:"Null if the upload did not say."`
	Campaign    string       `json:"campaign" jsonschema:"The campaign's name in the costs."`
	CampaignID  storage.Text `json:"campaign_id" jsonschema:"The network's id of it, or null."`
	AppID       storage.Text `json:"app_id" jsonschema:"Null if the upload did not say."`
	FirstDate   string       `json:"first_date" jsonschema:"The first selected day that has a cost."`
	LastDate    string       `json:"last_date" jsonschema:"The last selected day that has a cost."`
	Cost        money.Amount `json:"cost" jsonschema:"In units of its own currency."`
	Currency    string       `json:"currency" jsonschema:"The one that it was sent in. Reports convert it."`
	Impressions int64        `json:"impressions" jsonschema:"As the network counted them."`
	Clicks      int64        `json:"clicks" jsonschema:"As the network counted them."`
	Spread      bool         `json:"spread" jsonschema:"True if some of it is an even share of a longer period's cost."`
	CountsUnder string       `json:"counts_under" jsonschema:"The campaign that reports show it under."`
	Matched     bool         `json:"matched" jsonschema:"True if that campaign has had a click or an install since the oldest cost."`
}

// ComponentName names it in the OpenAPI document.
func (Stored) ComponentName() string { return "StoredCost" }

// matching knows what each campaign of an account's costs counts under.
type matching struct {
	mappings   costs.Mappings
	mapper     costs.Mapper
	reported   []string
	isReported map[string]bool
}

func readMatching(q storage.Querier, accountID int64, now storage.Time) (m matching, err error) {
	if m.mappings, err = costs.MappingsOf(q, accountID); err != nil {
		return m, err
	}
	if m.reported, err = reportedCampaigns(q, accountID, now); errors.Is(err, reports.ErrTooManyGroups) {
		err = nil // the costs are still worth showing
	}
	m.mapper, m.isReported = m.mappings.Mapper(), map[string]bool{}
	for _, name := range m.reported {
		m.isReported[name] = true
	}
	return m, err
}

func (m matching) show(t *costs.Total) Stored {
	under, _ := m.mapper.CampaignOf(t.Network, t.Campaign, t.CampaignID)
	return Stored{
		Network: t.Network, AdAccount: storage.Text(t.AdAccount), Campaign: t.Campaign, CampaignID: storage.Text(t.CampaignID),
		AppID: storage.Text(t.App), FirstDate: t.FirstDate, LastDate: t.LastDate, Cost: t.Amount, Currency: t.Currency,
		Impressions: t.Impressions, Clicks: t.Clicks, Spread: t.Spread, CountsUnder: under, Matched: m.isReported[under],
	}
}

// readSelection takes a query's or a form's values.
func readSelection(q storage.Querier, accountID int64, get func(name string) string) (costs.Selection, error) {
	s := costs.Selection{
		FirstDate: get("from"), LastDate: get("to"), Network: networkNamed(get("network")),
		Campaign: costfile.Name(get("campaign")), AdAccount: costfile.Name(get("ad_account")),
	}
	for _, name := range []string{"from", "to"} {
		if err := checkDate(name, get(name)); err != nil && get(name) != "" {
			return s, err
		}
	}
	if s.LastDate != "" && s.LastDate < s.FirstDate {
		return s, refusal.InvalidFields("to", "must not be before %s", "from")
	}
	apps, err := findApps(q, accountID)
	if s.App = apps.id(get("app")); s.App == "" {
		s.App = get("app") // the id of one that was deleted
	}
	return s, err
}
