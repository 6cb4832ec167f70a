package reports

import (
	"slices"

	"tapline/storage"
)

// bucketOf returns the bucket that a time is in.
func bucketOf(edges []storage.Time, at int64) int {
	after, _ := slices.BinarySearch(edges, storage.Time(at+1))
	return max(0, after-1)
}

// nameLinks turns seqs into slugs, and drops the links whose history is being deleted.
func nameLinks[V any](q storage.Querier, groups map[Key]V, groupBy []Dimension) (map[Key]V, error) {
	place := slices.Index(groupBy, Link)
	if place < 0 {
		return groups, nil
	}
	var seqs []string
	for key := range groups {
		seqs = append(seqs, key.Values[place])
	}
	slices.Sort(seqs)
	slugs, err := slugsOf(q, slices.Compact(seqs))
	slugs["0"] = Organic
	named := make(map[Key]V, len(groups))
	for key, figures := range groups {
		if key.Values[place] = slugs[key.Values[place]]; key.Values[place] != "" {
			named[key] = figures
		}
	}
	return named, err
}
