package reports

import (
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

// A pass gathers what a report needs, to ask the engine for all of it at once.
type pass struct {
	*Reporter
	account accounts.Account

	questions []Question
	queries   []reports.Query
	takers    []func(answers []*Answer, results []reports.Result)
	then      []func(storage.Querier) error // what follows from the answers, in the same view
	partial   bool                          // a query of count reaches past the kept rows
}

func (r *Reporter) passFor(account accounts.Account) *pass {
	return &pass{Reporter: r, account: account}
}

// ask has run call take with the answers to some questions.
func (p *pass) ask(take func([]*Answer), questions ...Question) {
	first := len(p.questions)
	p.questions = append(p.questions, questions...)
	p.takers = append(p.takers, func(answers []*Answer, _ []reports.Result) { take(answers[first : first+len(questions)]) })
}

// count has run call take for each group of a query. It is for facets, which a Question cannot name.
func (p *pass) count(query reports.Query, take func(reports.Key, reports.Figures)) {
	place := len(p.queries)
	p.queries = append(p.queries, query)
	p.takers = append(p.takers, func(_ []*Answer, results []reports.Result) {
		p.partial = p.partial || results[place].Partial
		for key, figures := range results[place].Groups {
			take(key, figures)
		}
	})
}

// launches is a query for a scope's installs of every kind.
func (p *pass) launches(s Scope, by ...reports.Dimension) reports.Query {
	query := p.Query(p.account.ID, s, reports.Launches, reports.InstallCount, reports.Reinstalls)
	query.GroupBy = by
	return query
}

func (p *pass) run(q storage.Querier) error {
	answers, results, err := p.Analytics.AskIn(q, p.account, p.questions, p.queries...)
	if err != nil {
		return err
	}
	for _, take := range p.takers {
		take(answers, results)
	}
	for _, next := range p.then {
		if err := next(q); err != nil {
			return err
		}
	}
	return nil
}
