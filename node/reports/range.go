package reports

import (
	"net/url"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

// Range is the time that a report covers. To is left out.
type Range struct {
	Name string       `json:"name"`
	From storage.Time `json:"from"`
	To   storage.Time `json:"to"`
}

// Range returns the scope's span.
func (s Scope) Range() Range {
	from, until := s.Window.Span()
	return Range{s.Window.Start + s.Window.End + s.Window.TZ, from, until}
}

func (r Range) previous() Range { return Range{r.Name, r.From - (r.To - r.From), r.From} }

func (r Range) of(accountID int64) reports.Period {
	return reports.Period{AccountID: accountID, From: r.From, To: r.To}
}

// Range returns a preset's span in UTC.
func (r *Reporter) Range(name string) (Range, error) {
	scope, err := ParseScope(url.Values{"range": {name}}, accounts.Account{}, r.now().UTC(), Usual{Interval: "7d"})
	if err != nil {
		return Range{}, err
	}
	return scope.Range(), nil
}
