package reports

import (
	"errors"
	"slices"

	"tapline/storage"
	"tapline/storage/money"
)

// ErrTooManyGroups means that a query needs a shorter window, or a filter.
var ErrTooManyGroups = errors.New("the query has over 500,000 groups, or 64 MB of their values")

// Query asks for an account's totals.
type Query struct {
	AccountID         int64
	ReengagementHours int // the deployment's
	// Edges rise, and each pair of neighbours is a bucket. The first and the
	// last can be any times; the others must be whole quarters of an hour.
	Edges   []storage.Time
	Hourly  bool        // the edges are too fine for a frozen day's totals
	GroupBy []Dimension // at most four
	Filters []Filter
	Metrics []Metric // one that lacks a dimension in use stays zero
	Ages    []Age    // for Cohort, CohortActive and CohortRevenue
	// FirstTouch credits a lead or a payment to what first earned its customer, and never to a link that reopened the app.
	FirstTouch bool
}

// Filter keeps the rows with any of its values, or drops them.
type Filter struct {
	Dimension Dimension `json:"dimension"`
	Exclude   bool      `json:"exclude"`
	Values    []string  `json:"values"`
}

// Age is some UTC days of an install's life, in which the day of the install is 0.
// A payment from before the install counts for day 0. Activity is known for days 1 to 62.
type Age struct {
	First, Last  int
	From, Before storage.Time // only the installs between them count; zero is no bound
}

// AgeFigures are what a group's first installs did at an age.
type AgeFigures struct {
	Installs, Tracked, Active int64 // those with a device id are tracked
	Revenue                   money.Amount
	Unconverted               int64 // how many amounts Revenue lacks, for want of a rate
}

// Key names a group: the index of its bucket, and its value in each dimension.
type Key struct {
	Bucket int
	Values [4]string
}

// Result has a group for each key with a figure other than zero.
type Result struct {
	Groups map[Key]Figures
	Ages   map[Key][]AgeFigures // for the groups that have any
	// Since is the time from which the figures are whole, if retention has taken rows that they
	// need. Partial says that the window begins before it.
	Since   storage.Time
	Partial bool
	// NeedsRawRows says that the totals of frozen days cannot answer the query.
	NeedsRawRows bool
}

// Dimensions returns those that the query groups or filters by.
func (query Query) Dimensions() []Dimension {
	used := slices.Clone(query.GroupBy)
	for _, f := range query.Filters {
		used = append(used, f.Dimension)
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// Read answers a query exactly, however far the blocks and rollups are. Pass a view.
func Read(q storage.Querier, query Query) (Result, error) {
	results, err := ReadAll(q, query)
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// ReadAll answers one account's queries in a single pass over its rows. Pass a view.
func ReadAll(q storage.Querier, queries ...Query) ([]Result, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	state, err := RollupStateOf(q, queries[0].AccountID)
	if err != nil {
		return nil, err
	}
	r := newReading(q, queries[0].AccountID, queries[0].ReengagementHours)
	results, requests := make([]Result, len(queries)), make([]*request, len(queries))
	var parts []part
	for i, query := range queries {
		if requests[i], err = r.newRequest(query); err != nil {
			return nil, err
		}
		p := planOf(query, requests[i], state)
		results[i].Since, results[i].NeedsRawRows = storage.Time(p.since), p.needsRawRows
		results[i].Partial = max(0, query.Edges[0]) < results[i].Since
		parts = append(parts, p.parts...)
	}
	if err := r.run(parts); err != nil {
		return nil, err
	}
	for i, asked := range requests {
		results[i].Groups, results[i].Ages = asked.groups.results(asked.groupBy)
	}
	return results, nil
}
