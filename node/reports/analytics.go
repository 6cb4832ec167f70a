package reports

import (
	"context"
	"slices"

	"tapline/node/frame/refusal"
	"tapline/node/frame/turns"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// mostAnswerRows bounds an answer, as a time series has a row for every bucket of every value.
const mostAnswerRows = 500_000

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
	Period
	Previous *Period `json:"previous,omitempty"`

	Unconverted    []money.Unconverted `json:"unconverted" jsonschema:"What revenue lacks for want of a rate, or ltv if only that was asked for"`
	UnconvertedLTV []money.Unconverted `json:"unconverted_ltv,omitempty" jsonschema:"What ltv leaves out, if both were asked for"`
}

// Period is the figures of a window, or of its comparison.
type Period struct {
	Data    []Row           `json:"data" jsonschema:"A row for each group, with the keys in group_by and then the metrics."`
	Totals  Row             `json:"totals" jsonschema:"The metrics of all rows together, with those past limit."`
	Partial bool            `json:"partial,omitempty" jsonschema:"True if rows that the period needs are no longer kept."`
	Cohorts []Cohort        `json:"cohorts,omitempty" jsonschema:"Which days count for each metric that follows installs by age."`
	LeftOut []MetricLeftOut `json:"left_out,omitempty" jsonschema:"What the totals do not count, for each metric that lacks anything."`

	RowsLeftOut []RowLeftOut `json:"rows_left_out,omitempty" jsonschema:"The same for each row of data that lacks anything."`
}

// ComponentName is the name in the API's document.
func (Period) ComponentName() string { return "AnalyticsPeriod" }

// ComponentName keeps the report from taking the name of the Period in it.
func (Report) ComponentName() string { return "Report" }

func periodOf(answer *Answer, rows []Row) Period {
	total := answer.Total()
	return Period{
		Data: rows, Totals: Row{Group: total}, Partial: answer.Partial, Cohorts: answer.Cohorts(),
		LeftOut: total.leftOut(), RowsLeftOut: leftOutOf(rows),
	}
}

// Run answers a query that ParseQuery returned.
func (a *Analytics) Run(ctx context.Context, account accounts.Account, query Query) (Report, error) {
	answers, err := a.askAndCompare(ctx, account, query.question())
	if err != nil {
		return Report{}, err
	}
	answer := answers[0]
	query.Window.Partial = answer.Partial
	groups := answer.Rows(query.order)
	report := Report{Query: query, Currency: account.Currency, Truncated: len(groups) > query.limit}
	groups = groups[:min(len(groups), query.limit)]
	if answer.OverTime && len(groups)*max(len(answer.starts), len(answers[len(answers)-1].starts)) > mostAnswerRows {
		return Report{}, refusal.InvalidField("limit", "gives over %d rows with timeseries: lower it, or shorten the window", mostAnswerRows)
	}
	report.Period = periodOf(answer, query.rowsOf(answer, groups))
	for _, before := range answers[1:] {
		for i, g := range groups {
			groups[i] = before.Row(g.Values...)
		}
		report.Previous = new(periodOf(before, query.rowsOf(before, groups)))
	}

	report.Unconverted = append([]money.Unconverted{}, report.Totals.unconverted()...)
	if slices.Contains(query.Event, "revenue") {
		report.UnconvertedLTV = report.Totals.sum.unconvertedLTV
	}
	return report, nil
}

// askAndCompare returns a second answer if the question has a comparison.
func (a *Analytics) askAndCompare(ctx context.Context, account accounts.Account, question Question) (answers []*Answer, err error) {
	before, compares := question, false
	if before.Scope, compares = question.Previous(); !compares {
		return a.Ask(ctx, account, question)
	}
	err = a.turns.View(ctx, func(q storage.Querier) error {
		if answers, _, err = a.AskIn(q, account, []Question{question, before}); err != nil {
			return err
		}
		from, _, isCut := before.Window.cutDay()
		frozen, err := reports.IsFrozen(q, account.ID, from)
		answers[1].Partial = answers[1].Partial || isCut && frozen // such a day counts whole, or not at all
		return err
	})
	return answers, err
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
