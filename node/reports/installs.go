package reports

import (
	"context"
	"maps"
	"slices"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

const mostSpans = 10_000

// installColumns are what the list can be sorted by, beside the time.
var installColumns = map[string]reports.Dimension{
	"device": reports.ModelFacet, "link": reports.TapLink, "flags": reports.FraudFlags, "verdict": reports.Verdict,
}

// A lister reads a page of a scope's installs. A rare filter would have SQL read them all, so it first
// asks the engine in which hours there are any, and reads only those.
type lister struct {
	q       storage.Querier
	query   reports.Query
	want    int     // how many to find, from the first page on
	seqs    []int64 // those found
	partial bool
}

// InstallCount is how many installs a list has on all of its pages, with those that were erased.
type InstallCount struct {
	Total   int64
	Partial bool // the window begins before those that are kept
}

// ListInstalls returns a page of a scope's installs of every kind.
func (r *Reporter) ListInstalls(
	ctx context.Context, account accounts.Account, s Scope, order ui.Order, limit, offset int,
) (page []installs.Install, count InstallCount, err error) {
	err = r.turns.View(ctx, func(q storage.Querier) (err error) {
		l := lister{q: q, query: r.Query(account.ID, s, reports.Launches), want: offset + limit}
		if by, sorts := installColumns[order.By]; sorts {
			count.Total, err = l.findBy(by, order.Descending)
		} else {
			count.Total, err = l.find(l.query, []string{""}, order.Descending)
		}
		if count.Partial = l.partial; err == nil {
			page, err = reports.InstallsBySeq(q, l.seqs[min(offset, len(l.seqs)):])
		}
		return err
	})
	return page, count, err
}

// findBy goes through a dimension's values in order, with those that have none last.
func (l *lister) findBy(by reports.Dimension, descending bool) (total int64, err error) {
	query := l.query
	query.GroupBy = []reports.Dimension{by}
	result, err := reports.Read(l.q, query)
	counts := tally{}
	for key, f := range result.Groups {
		counts[key.Values[0]], total = f.Launches, total+f.Launches
	}
	values := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return compareValues(a, b, descending) })
	for err == nil && len(values) > 0 && len(l.seqs) < l.want {
		taken, expected := 0, int64(len(l.seqs))
		for ; taken < len(values) && expected < int64(l.want); taken++ {
			expected += counts[values[taken]]
		}
		query.Filters = append(slices.Clone(l.query.Filters), reports.Filter{Dimension: by, Values: values[:taken]})
		_, err = l.find(query, values[:taken], true)
		values = values[taken:] // erased installs are counted and not listed, so it can take more
	}
	return total, err
}

func compareValues(a, b string, descending bool) int {
	missing := func(value string) bool { return value == reports.None || value == reports.Organic }
	switch {
	case missing(a) && !missing(b):
		return 1
	case missing(b) && !missing(a):
		return -1
	case descending:
		a, b = b, a
	}
	return strings.Compare(strings.ToLower(a)+"\x00"+a, strings.ToLower(b)+"\x00"+b)
}

// find reads the installs with each of some values of the query's one dimension, or with "" if it has none.
func (l *lister) find(query reports.Query, values []string, newestFirst bool) (total int64, err error) {
	query.Edges, query.Hourly = spansOf(query.Edges[0], query.Edges[1]), true
	result, err := reports.Read(l.q, query)
	if err != nil {
		return 0, err
	}
	l.partial = l.partial || result.Partial
	busy := map[string][]int{}
	for key, f := range result.Groups {
		busy[key.Values[0]], total = append(busy[key.Values[0]], key.Bucket), total+f.Launches
	}
	for _, value := range values {
		one := l.query
		for _, by := range query.GroupBy {
			one.Filters = append(slices.Clone(one.Filters), reports.Filter{Dimension: by, Values: []string{value}})
		}
		if slices.Sort(busy[value]); newestFirst {
			slices.Reverse(busy[value])
		}
		var periods []reports.Period
		for _, bucket := range busy[value] {
			periods = append(periods, reports.Period{AccountID: one.AccountID, From: query.Edges[bucket], To: query.Edges[bucket+1]})
		}
		found, err := reports.InstallsIn(l.q, one, periods, newestFirst, l.want-len(l.seqs))
		if l.seqs = append(l.seqs, found...); err != nil {
			return 0, err
		}
	}
	return total, nil
}

// spansOf cuts a time into whole quarters of an hour, or as few more each as keep their number down.
func spansOf(from, until storage.Time) (edges []storage.Time) {
	step := (until.Sub(from) / mostSpans).Truncate(quarterHour) + quarterHour
	for at := from; at < until; at = at.Add(step) {
		edges = append(edges, at)
	}
	return append(edges, until)
}
