package reports

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/node/frame/turns"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// Analytics answers queries from this replica.
type Analytics struct {
	turns             *turns.Queue
	ReengagementHours int
	policy            retention.Policy
	now               func() storage.Time
}

// Report is a query and its answer.
type Report struct {
	Query
	Currency  string `json:"currency"`
	Truncated bool   `json:"truncated"`
	Data      []Row  `json:"data"`

	Unconverted    []money.Unconverted `json:"unconverted" jsonschema:"What revenue leaves out for lack of an exchange rate, or ltv if only that was asked for"`
	UnconvertedLTV []money.Unconverted `json:"unconverted_ltv,omitempty" jsonschema:"What ltv leaves out, if both were asked for"`
}

// Run answers a query that ParseQuery returned.
func (a *Analytics) Run(ctx context.Context, account accounts.Account, query Query) (Report, error) {
	asked := query.forRollups()
	asked.AccountID, asked.ReengagementHours = account.ID, a.ReengagementHours
	var result reports.Result
	var lacking lackingRevenue
	err := a.turns.View(ctx, func(q storage.Querier) (err error) {
		result, lacking, err = readWithLacking(q, asked)
		return err
	})
	if errors.Is(err, reports.ErrTooManyGroups) {
		return Report{}, refusal.InvalidField("group_by", "is too fine, since %v: add a filter, or shorten the window", err)
	} else if err != nil {
		return Report{}, err
	}
	keptSince := a.now().Add(-time.Duration(account.WindowDays(a.policy)) * retention.Day)
	query.Window.Partial = result.Partial || result.NeedsRawRows && asked.Edges[0] < keptSince

	values := [][2]string{{}}
	if len(asked.GroupBy) > 0 {
		lacking.addGroupsTo(result.Groups)
		values = query.ranked(result.Groups)
	}
	report := Report{Query: query, Currency: account.Currency, Truncated: len(values) > query.limit, Data: []Row{}}
	report.Unconverted, report.UnconvertedLTV = lacking.main.Total(), lacking.ltv.Total()
	layout := query.layout(asked.Dimensions())
	for bucket := range len(asked.Edges) - 1 {
		for _, value := range values[:min(len(values), query.limit)] {
			figures := result.Groups[reports.Key{Bucket: bucket, Values: value}]
			row := layout.row(query.Window.buckets[bucket], value, figures)
			row.Unconverted = lacking.main[reports.Key{Bucket: bucket, Values: value}]
			report.Data = append(report.Data, row)
		}
	}
	return report, nil
}

func (query Query) forRollups() reports.Query {
	edges := query.Window.edges
	asked := reports.Query{Edges: []storage.Time{edges[0], edges[len(edges)-1]}, Filters: query.Filters}
	for _, name := range query.GroupBy {
		if name == timeseries {
			asked.Edges = edges
		} else {
			asked.GroupBy = append(asked.GroupBy, reports.Dimension(name))
		}
	}
	asked.FirstTouch = query.IsFirstTouch()
	asked.Hourly = query.Window.Granularity == "hour"
	for _, event := range query.Event {
		asked.Metrics = append(asked.Metrics, metricsOf(event)...)
	}
	return asked
}

// ranked returns the groups' values, the largest first by each metric in turn.
func (query Query) ranked(groups map[reports.Key]reports.Figures) [][2]string {
	totals := map[[2]string]reports.Figures{}
	for key, figures := range groups {
		figures.Add(totals[key.Values])
		totals[key.Values] = figures
	}
	return slices.SortedFunc(maps.Keys(totals), func(a, b [2]string) int {
		for _, event := range query.Event {
			_, left := metricValue(event, totals[a])
			if _, right := metricValue(event, totals[b]); left != right {
				return cmp.Compare(right, left)
			}
		}
		return slices.Compare(a[:], b[:])
	})
}
