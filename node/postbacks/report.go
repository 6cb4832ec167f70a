package postbacks

import (
	"context"
	"slices"

	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/postbacks"
	engine "tapline/storage/reports"
)

// A postback has no other dimension of the reports'.
var dimensions = []engine.Dimension{engine.App, engine.Network}

const sourceParameter = "source"

// PostbackReport is an account's postbacks, by the day on which they arrived.
type PostbackReport struct {
	Window   reports.Window      `json:"window" jsonschema:"When they arrived, which is days after the install."`
	Total    postbacks.Counts    `json:"total" jsonschema:"Never add these to other installs: one install can be in both."`
	Days     []PostbackDay       `json:"days" jsonschema:"Each day of the window, or each hour, oldest first."`
	Networks []PostbackNetwork   `json:"networks" jsonschema:"Each ad network, the most installs first."`
	Sources  []PostbackSource    `json:"sources" jsonschema:"Each network's source identifiers, the most installs first."`
	Values   []postbacks.Value   `json:"conversion_values" jsonschema:"What the app reported. Apple does not sign it."`
	LeftOut  []postbacks.LeftOut `json:"left_out" jsonschema:"Verified postbacks that are in no figure, of any app."`
	Refused  []postbacks.Refused `json:"refused" jsonschema:"Requests that were not believed, whatever the filters. Kept for 90 days."`
}

// PostbackDay is one bucket of the window.
type PostbackDay struct {
	Date string `json:"date" jsonschema:"The day, or the start of the hour."`
	postbacks.Counts
}

// PostbackNetwork is one ad network.
type PostbackNetwork struct {
	Network string `json:"network" jsonschema:"meta, google or tiktok, or else the network's id at Apple."`
	postbacks.Counts
}

// PostbackSource is one campaign, as far as Apple tells.
type PostbackSource struct {
	Network   string `json:"network" jsonschema:"meta, google or tiktok, or else the network's id at Apple."`
	NetworkID string `json:"network_id" jsonschema:"The network's id at Apple."`
	Source    string `json:"source" jsonschema:"The last 2 to 4 digits of the source identifier, or before SKAdNetwork 4 the campaign id."`
	postbacks.Counts
}

// ComponentName keeps the three from taking the name of the counts that they embed.
func (PostbackDay) ComponentName() string { return "PostbackDay" }

// ComponentName is its name in the API's document.
func (PostbackNetwork) ComponentName() string { return "PostbackNetwork" }

// ComponentName is its name in the API's document.
func (PostbackSource) ComponentName() string { return "PostbackSource" }

func (s *Service) report(ctx context.Context, accountID int64, scope reports.Scope, source string) (PostbackReport, error) {
	r := PostbackReport{Window: scope.Window}
	dates, edges := scope.Window.Buckets()
	err := s.reporter.InTurn(ctx, func(q storage.Querier) error {
		apps, err := links.Apps(q, accountID)
		if err != nil {
			return err
		}
		tallies, err := postbacks.Tallies(q, accountID, edges)
		if err != nil {
			return err
		}
		counted, leftOut := sift(tallies, apps, scope.Filters, source)
		r.addDays(dates, counted)
		r.addSources(counted)
		r.Values = valuesOf(counted)
		if r.LeftOut, err = listLeftOut(q, accountID, edges, leftOut); err != nil {
			return err
		}
		r.Refused, err = postbacks.Refusals(q, accountID, edges[0], edges[len(edges)-1])
		return err
	})
	return r, err
}

// sift does not apply a filter of apps to what is left out, most of which is no app's.
func sift(all []*postbacks.Tally, apps []links.App, filters []engine.Filter, source string) (counted, leftOut []*postbacks.Tally) {
	chosen := map[int64]bool{} // it has every app's App Store id
	for _, app := range apps {
		chosen[app.StoreID()] = chosen[app.StoreID()] || keeps(filters, engine.App, func(id string) bool { return id == app.ID })
	}
	for _, t := range all {
		isChosen, isKnown := chosen[t.StoreID]
		switch {
		case source != "" && source != t.Source:
		case !keeps(filters, engine.Network, func(named string) bool { return isNetwork(t.Network, named) }):
		case t.Standing != postbacks.Won || !isKnown:
			leftOut = append(leftOut, t)
		case isChosen:
			counted = append(counted, t)
		}
	}
	return counted, leftOut
}

func keeps(filters []engine.Filter, d engine.Dimension, is func(value string) bool) bool {
	return !slices.ContainsFunc(filters, func(f engine.Filter) bool {
		return f.Dimension == d && slices.ContainsFunc(f.Values, is) == f.Exclude
	})
}
