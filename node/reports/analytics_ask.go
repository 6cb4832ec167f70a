package reports

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/costs"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

// Question asks for metrics in a scope.
type Question struct {
	Scope
	Metrics    []Metric
	By         []reports.Dimension
	OverTime   bool // also for each of the window's days or hours
	ByWeek     bool // with OverTime: for each week from Monday instead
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
	r := reading{
		base: reports.Query{AccountID: account.ID, ReengagementHours: a.ReengagementHours}, now: a.now(),
		costs: costReader{q, account.ID, map[costSpan][]costs.Spend{}},
	}
	if expired := r.now.Add(-time.Duration(account.WindowDays(a.policy)) * retention.Day); expired > account.CreatedAt {
		r.keptSince = expired
	}
	if r.cohortsSince, err = r.findCohortsSince(q, questions); err != nil {
		return nil, nil, err
	}
	answers, results, err = r.answer(q, questions, own)
	return answers, results, explainTooFine(err)
}

// reading is what the questions of one view share.
type reading struct {
	base                    reports.Query
	now                     storage.Time
	keptSince, cohortsSince storage.Time // when raw rows begin by the policy, and from when cohorts are whole
	costs                   costReader
}

func (r reading) answer(q storage.Querier, questions []Question, own []reports.Query) ([]*Answer, []reports.Result, error) {
	answers, queries := make([]*Answer, len(questions)), slices.Clone(own)
	for i, question := range questions {
		answers[i] = newAnswer(question, r)
		if err := answers[i].plan(r); err != nil {
			return nil, nil, err
		}
		for _, p := range answers[i].parts {
			if p.place = slices.IndexFunc(queries, func(other reports.Query) bool { return reflect.DeepEqual(other, p.query) }); p.place < 0 {
				p.place, queries = len(queries), append(queries, p.query)
			}
		}
	}
	results, err := reports.ReadAll(q, queries...)
	if err != nil {
		return nil, nil, err
	}
	for _, answer := range answers {
		for _, p := range answer.parts {
			if err := p.take(q, *p, results[p.place]); err != nil {
				return nil, nil, err
			}
		}
	}
	return answers, results[:len(own)], nil
}

// findCohortsSince asks about no time at all, since the answer decides which installs the real queries ask for.
func (r reading) findCohortsSince(q storage.Querier, questions []Question) (storage.Time, error) {
	followsAge := func(m Metric) bool { return m.age != nil }
	if !slices.ContainsFunc(questions, func(question Question) bool { return slices.ContainsFunc(question.Metrics, followsAge) }) {
		return 0, nil
	}
	query := r.base
	query.Edges, query.Metrics = []storage.Time{0, 0}, []reports.Metric{reports.Cohort}
	result, err := reports.Read(q, query)
	return result.Since, err
}

func explainTooFine(err error) error {
	if errors.Is(err, reports.ErrTooManyGroups) {
		return refusal.InvalidField("group_by", "is too fine, since %v: add a filter, or shorten the window", err)
	}
	return err
}
