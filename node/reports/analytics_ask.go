package reports

import (
	"context"
	"errors"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// Question asks for metrics in a scope.
type Question struct {
	Scope
	Metrics    []Metric
	By         []reports.Dimension
	OverTime   bool // also for each of the window's days or hours
	FirstTouch bool
}

func (question Question) dimensions() []reports.Dimension {
	return reports.Query{GroupBy: question.By, Filters: question.Filters}.Dimensions()
}

// Ask answers questions from one view, in one pass over the data.
//
//	answers, err := analytics.Ask(ctx, account, Question{Scope: s, Metrics: Metrics("clicks", "conversion"), By: by})
//	answers[0].Total().Of("clicks").Count
//	answers[0].Rows(ui.Order{})
func (a *Analytics) Ask(ctx context.Context, account accounts.Account, questions ...Question) (answers []*Answer, err error) {
	err = a.turns.View(ctx, func(q storage.Querier) (err error) {
		answers, _, err = a.AskIn(q, account, questions)
		return err
	})
	return answers, err
}

// AskIn is Ask in the caller's view. Queries of the caller's own go to the engine in the same pass.
func (a *Analytics) AskIn(
	q storage.Querier, account accounts.Account, questions []Question, own ...reports.Query,
) (answers []*Answer, results []reports.Result, err error) {
	keptSince := a.now().Add(-time.Duration(account.WindowDays(a.policy)) * retention.Day)
	base := reports.Query{AccountID: account.ID, ReengagementHours: a.ReengagementHours}
	queries := slices.Clone(own)
	for _, question := range questions {
		answer := newAnswer(question, base)
		for _, p := range answer.parts {
			queries = append(queries, p.query)
		}
		answers = append(answers, answer)
	}
	if results, err = readAll(q, queries...); err != nil {
		return nil, nil, explainTooFine(err)
	}
	rest := results[len(own):]
	for _, answer := range answers {
		if err := answer.take(q, rest, keptSince); err != nil {
			return nil, nil, explainTooFine(err)
		}
		rest = rest[len(answer.parts):]
	}
	return answers, results[:len(own)], nil
}

func readAll(q storage.Querier, queries ...reports.Query) (results []reports.Result, err error) {
	results = make([]reports.Result, len(queries))
	for i, query := range queries {
		if results[i], err = reports.Read(q, query); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func explainTooFine(err error) error {
	if errors.Is(err, reports.ErrTooManyGroups) {
		return refusal.InvalidField("group_by", "is too fine, since %v: add a filter, or shorten the window", err)
	}
	return err
}
