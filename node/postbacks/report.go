package postbacks

import (
	"cmp"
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
	err := s.reporter.InTurn(ctx, func(q storage.Querier) error {
		apps, err := links.Apps(q, accountID)
		if err != nil {
			return err
		}
		query := queryOf(scope, apps)
		query.AccountID, query.Source = accountID, source
		if err := r.count(q, query); err != nil {
			return err
		} else if r.Values, err = postbacks.Values(q, query); err != nil {
			return err
		} else if r.LeftOut, err = postbacks.LeftOutOf(q, query, storeIDs(apps)); err != nil {
			return err
		}
		r.Refused, err = postbacks.Refusals(q, query)
		return err
	})
	return r, err
}

func queryOf(scope reports.Scope, apps []links.App) (query postbacks.Query) {
	for _, f := range scope.Filters {
		switch f.Dimension {
		case engine.App:
			apps = slices.DeleteFunc(slices.Clone(apps), func(app links.App) bool { return slices.Contains(f.Values, app.ID) == f.Exclude })
		case engine.Network:
			query.Networks, query.OnlyNetworks = networkIDs(f.Values), !f.Exclude
		}
	}
	_, query.Edges = scope.Window.Buckets()
	query.StoreIDs = storeIDs(apps)
	return query
}

func storeIDs(apps []links.App) (ids []int64) {
	for _, app := range apps {
		ids = append(ids, app.StoreID())
	}
	return ids
}

func (r *PostbackReport) count(q storage.Querier, query postbacks.Query) error {
	buckets, err := postbacks.ByBucket(q, query)
	if err != nil {
		return err
	}
	dates, _ := r.Window.Buckets()
	for i, counts := range buckets {
		r.Days = append(r.Days, PostbackDay{dates[i], counts})
		r.Total.Add(counts)
	}
	sources, err := postbacks.BySource(q, query)
	r.Sources, r.Networks = []PostbackSource{}, []PostbackNetwork{}
	for _, source := range sources {
		name := networkName(source.Network)
		r.Sources = append(r.Sources, PostbackSource{name, source.Network, source.Source, source.Counts})
		i := slices.IndexFunc(r.Networks, func(n PostbackNetwork) bool { return n.Network == name })
		if i < 0 {
			i, r.Networks = len(r.Networks), append(r.Networks, PostbackNetwork{Network: name})
		}
		r.Networks[i].Add(source.Counts)
	}
	slices.SortStableFunc(r.Networks, func(a, b PostbackNetwork) int { return cmp.Compare(b.Installs, a.Installs) })
	return err
}
