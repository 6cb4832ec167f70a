package reports

import (
	"errors"
	"slices"

	"tapline/storage"
	"tapline/storage/money"
)

// These bound the memory of one read.
const (
	maxGroups     = 500_000
	maxValueBytes = 64 << 20
)

// ErrTooManyGroups means that a query needs a shorter window, or a filter.
var ErrTooManyGroups = errors.New("the query has over 500,000 groups, or 64 MB of their values")

// Query asks for an account's totals.
type Query struct {
	AccountID         int64
	ReengagementHours int // the deployment's
	// Edges rise, and each pair of neighbours is a bucket. Two make one total,
	// over any times; more must all be whole quarters of an hour.
	Edges   []storage.Time
	Hourly  bool        // the edges are too fine for a frozen day's totals
	GroupBy []Dimension // at most two
	Filters []Filter
	Metrics []Metric // one that lacks a dimension in use stays zero
	// FirstTouch credits an event to what first earned its customer, and never to a link that reopened the app.
	FirstTouch bool
}

// Filter keeps the rows with any of its values, or drops them.
type Filter struct {
	Dimension Dimension `json:"dimension"`
	Exclude   bool      `json:"exclude"`
	Values    []string  `json:"values"`
}

// Key names a group: the index of its bucket, and its value in each dimension.
type Key struct {
	Bucket int
	Values [2]string
}

// Figures are a group's metrics.
type Figures struct {
	Totals
	Cohort        int64
	CohortRevenue money.Amount
}

// Add adds other to f.
func (f *Figures) Add(other Figures) {
	f.add(other.Totals, 1)
	f.Cohort, f.CohortRevenue = f.Cohort+other.Cohort, f.CohortRevenue.Plus(other.CohortRevenue)
}

// Result has a group for each key with a figure other than zero.
type Result struct {
	Groups map[Key]Figures
	// NeedsRawRows says that frozen days cannot answer the query, and Partial
	// that its window also holds one.
	NeedsRawRows, Partial bool

	valueBytes int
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

// Read answers a query exactly, however far the rollups are. Pass a view.
func Read(q storage.Querier, query Query) (Result, error) {
	state, err := RollupStateOf(q, query.AccountID)
	if err != nil {
		return Result{}, err
	}
	if state.ReengagementHours != query.ReengagementHours {
		state.Through = state.Frozen
	}
	filters, err := conditions(q, query)
	if err != nil {
		return Result{}, err
	}
	parts, needsRawRows := plan(query, state)
	result := Result{
		Groups:       map[Key]Figures{},
		NeedsRawRows: needsRawRows,
		Partial:      needsRawRows && int64(max(0, query.Edges[0])) < state.Frozen.end(),
	}
	for _, p := range parts {
		rows := scan{
			accountID: query.AccountID, reengagementHours: query.ReengagementHours, from: p.from, to: p.to, period: p.period,
			groupBy: query.GroupBy, filters: filters, metrics: p.metrics,
		}
		if err := rows.runWithTallies(q, func(g group) error { return result.add(query.Edges, g, p.shift) }, p.sources...); err != nil {
			return result, err
		}
	}
	result.Groups, err = nameLinks(q, result.Groups, query.GroupBy)
	return result, err
}

func (r *Result) add(edges []storage.Time, g group, shift int64) error {
	figures := Figures{g.Totals, g.Cohort, g.CohortRevenue}
	if figures == (Figures{}) {
		return nil
	}
	key := Key{bucketOf(edges, g.Period+shift), [2]string{g.First, g.Second}}
	before, known := r.Groups[key]
	if !known {
		r.valueBytes += len(g.First) + len(g.Second)
	}
	if figures.Add(before); figures == (Figures{}) {
		delete(r.Groups, key) // a refund has undone a purchase
		return nil
	}
	if r.Groups[key] = figures; len(r.Groups) > maxGroups || r.valueBytes > maxValueBytes {
		return ErrTooManyGroups
	}
	return nil
}

// conditions turns slugs into the seqs that rows hold.
func conditions(q storage.Querier, query Query) ([]condition, error) {
	list := make([]condition, len(query.Filters))
	for i, f := range query.Filters {
		values := make([]string, len(f.Values))
		for j, value := range f.Values {
			values[j] = f.Dimension.Spelling(value)
		}
		list[i] = condition{f.Dimension, f.Exclude, storage.List(values)}
		if f.Dimension == Link {
			seqs, err := storage.All[int64](q, `SELECT seq FROM links WHERE user_id = ? AND slug IN (SELECT value FROM json_each(?))`,
				query.AccountID, list[i].values)
			if err != nil {
				return nil, err
			}
			if slices.Contains(f.Values, Organic) {
				seqs = append(seqs, 0)
			}
			list[i].values = storage.List(seqs)
		}
	}
	return list, nil
}
