package reports

import (
	"encoding/json"
	"fmt"
	"slices"

	"tapline/storage"
	"tapline/storage/columnar"
)

// reading is what one account's requests share, within one view.
type reading struct {
	q                 storage.Querier
	accountID         int64
	reengagementHours int

	ofLinks map[Dimension]map[int64]string
	changes *changes
	splitter
}

func newReading(q storage.Querier, accountID int64, reengagementHours int) *reading {
	return &reading{
		q: q, accountID: accountID, reengagementHours: reengagementHours,
		ofLinks: map[Dimension]map[int64]string{}, changes: &changes{q: q, accountID: accountID},
	}
}

// request is a query on its way to being answered.
type request struct {
	edges   []storage.Time
	groupBy []Dimension
	filters []filter
	metrics []Metric
	ages    []Age
	groups  *groups

	filtersKey string // is the same for requests with the same filters
	linksBySeq bool   // names a link by its seq, and not by its slug
	// rename can give a value another name.
	rename func(d Dimension, value string) string
	// spill, if there is one, takes the groups whenever they are many.
	spill func() error
}

type filter struct {
	dimension Dimension
	exclude   bool
	values    map[string]bool
	links     map[int64]bool  // for Link, in place of values
	lists     map[string]bool // for Tag, whether each list that was seen has one of the values
}

func (r *reading) newRequest(query Query) (*request, error) {
	asked := &request{
		edges: query.Edges, groupBy: query.GroupBy, ages: query.Ages, filtersKey: fmt.Sprintf("%#v", query.Filters),
		metrics: slices.Compact(slices.Sorted(slices.Values(query.Metrics))),
	}
	asked.groups = newGroups(asked.metrics, len(query.Ages))
	for _, f := range query.Filters {
		made := filter{dimension: f.Dimension, exclude: f.Exclude, values: map[string]bool{}, lists: map[string]bool{}}
		for _, value := range f.Values {
			made.values[f.Dimension.Spelling(value)] = true
		}
		if f.Dimension == Link {
			seqs, err := linkSeqs(r.q, r.accountID, f.Values)
			if err != nil {
				return nil, err
			}
			made.links = map[int64]bool{}
			for _, seq := range seqs {
				made.links[seq] = true
			}
		}
		asked.filters = append(asked.filters, made)
	}
	return asked, nil
}

// linkSeqs turns slugs into the seqs that rows hold.
func linkSeqs(q storage.Querier, accountID int64, slugs []string) ([]int64, error) {
	seqs, err := storage.All[int64](q, `SELECT seq FROM links WHERE user_id = ? AND slug IN (SELECT value FROM json_each(?))`,
		accountID, storage.List(slugs))
	if slices.Contains(slugs, Organic) {
		seqs = append(seqs, 0)
	}
	return seqs, err
}

// kept says, for each of a column's values, whether the filter keeps it.
func (r *reading) kept(f filter, column *columnar.Column) ([]bool, error) {
	keep := make([]bool, 0, column.Size())
	for _, text := range column.Texts {
		keep = append(keep, f.values[text] != f.exclude)
	}
	if f.dimension == Link {
		for _, seq := range column.Numbers {
			keep = append(keep, f.links[seq] != f.exclude)
		}
		return keep, nil
	}
	ofLinks, err := r.lookUp(f.dimension, column.Numbers)
	for _, seq := range column.Numbers {
		keep = append(keep, f.has(ofLinks[seq]) != f.exclude)
	}
	return keep, err
}

func (f filter) has(value string) bool {
	if f.dimension != Tag {
		return f.values[value]
	}
	found, known := f.lists[value]
	if !known {
		found = slices.ContainsFunc(tagsIn(value), func(tag string) bool { return f.values[tag] })
		f.lists[value] = found
	}
	return found
}

func tagsIn(list string) (tags []string) {
	_ = json.Unmarshal([]byte(list), &tags) // a link's tags are stored as a list
	return slices.Compact(slices.Sorted(slices.Values(tags)))
}

// lookUp returns what at least some links' seqs stand for in a dimension. A link that is gone has no slug.
func (r *reading) lookUp(d Dimension, seqs []int64) (map[int64]string, error) {
	if r.ofLinks[d] == nil || len(r.ofLinks[d]) > maxGroups {
		r.ofLinks[d] = map[int64]string{}
	}
	known := r.ofLinks[d]
	var unknown []int64
	for _, seq := range seqs {
		if _, found := known[seq]; !found {
			unknown = append(unknown, seq)
		}
	}
	if len(unknown) == 0 {
		return known, nil
	}
	type found struct {
		Seq   int64        `db:"seq"`
		Value storage.Text `db:"value"`
	}
	return known, storage.Each(r.q, func(f found) error { known[f.Seq] = string(f.Value); return nil },
		`SELECT wanted.value AS seq, `+ofLink(d, "wanted.value", "?1")+` AS value FROM json_each(?2) wanted`,
		r.accountID, storage.List(unknown))
}
