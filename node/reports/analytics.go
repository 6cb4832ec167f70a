package reports

import (
	"context"
	"slices"

	"tapline/node/frame/turns"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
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
	Totals    Row    `json:"totals"`

	Unconverted    []money.Unconverted `json:"unconverted" jsonschema:"What revenue leaves out for lack of an exchange rate, or ltv if only that was asked for"`
	UnconvertedLTV []money.Unconverted `json:"unconverted_ltv,omitempty" jsonschema:"What ltv leaves out, if both were asked for"`
}

// Run answers a query that ParseQuery returned.
func (a *Analytics) Run(ctx context.Context, account accounts.Account, query Query) (Report, error) {
	answers, err := a.Ask(ctx, account, query.question())
	if err != nil {
		return Report{}, err
	}
	answer := answers[0]
	query.Window.Partial = answer.Partial
	report := Report{Query: query, Currency: account.Currency, Totals: Row{Group: answer.Total()}}
	rows := answer.Rows(query.order)
	report.Truncated = len(rows) > query.limit
	report.Data = query.rowsOf(answer, rows[:min(len(rows), query.limit)])

	total := answer.Total().sum
	if report.Unconverted, report.UnconvertedLTV = total.unconverted, total.unconvertedLTV; !slices.Contains(query.Event, "revenue") {
		report.Unconverted, report.UnconvertedLTV = total.unconvertedLTV, nil
	}
	report.Unconverted = append([]money.Unconverted{}, report.Unconverted...)
	return report, nil
}

// rowsOf gives each of the groups a row, or in a time series one for each bucket.
func (query Query) rowsOf(answer *Answer, groups []Group) []Row {
	if answer.OverTime {
		var all []Group
		for _, g := range groups {
			all = append(all, answer.Series(g.Values...)...)
		}
		if groups = all; query.order.By != "" {
			sortGroups(groups, query.order)
		} else {
			slices.SortStableFunc(groups, func(a, b Group) int { return a.bucket - b.bucket })
		}
	}
	rows, names := make([]Row, len(groups)), query.groupColumns()
	for i, g := range groups {
		rows[i] = Row{Group: g, names: names}
	}
	return rows
}
