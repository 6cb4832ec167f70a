package postbacks

import (
	"cmp"
	"slices"
	"strconv"

	"tapline/storage"
	"tapline/storage/postbacks"
)

// groups has a row for each key, which is that row before anything is added to it.
type groups[Row comparable] map[Row]*Row

func (g groups[Row]) of(key Row) *Row {
	if g[key] == nil {
		g[key] = new(key)
	}
	return g[key]
}

func (g groups[Row]) sorted(compare func(a, b Row) int) []Row {
	rows := make([]Row, 0, len(g))
	for _, row := range g {
		rows = append(rows, *row)
	}
	slices.SortFunc(rows, compare)
	return rows
}

func (r *PostbackReport) addDays(dates []string, counted []*postbacks.Tally) {
	for _, date := range dates {
		r.Days = append(r.Days, PostbackDay{Date: date})
	}
	for _, t := range counted {
		r.Total.Add(postbacks.CountsOf(t.Postback, t.Count))
		for _, in := range t.ByBucket {
			r.Days[in.Bucket].Add(postbacks.CountsOf(t.Postback, in.Count))
		}
	}
}

func (r *PostbackReport) addSources(counted []*postbacks.Tally) {
	networks, sources := groups[PostbackNetwork]{}, groups[PostbackSource]{}
	for _, t := range counted {
		name, counts := networkName(t.Network), postbacks.CountsOf(t.Postback, t.Count)
		networks.of(PostbackNetwork{Network: name}).Add(counts)
		sources.of(PostbackSource{Network: name, NetworkID: t.Network, Source: t.Source}).Add(counts)
	}
	r.Networks = networks.sorted(func(a, b PostbackNetwork) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(a.Network, b.Network))
	})
	r.Sources = sources.sorted(func(a, b PostbackSource) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(a.NetworkID, b.NetworkID), cmp.Compare(a.Source, b.Source))
	})
}

func valuesOf(counted []*postbacks.Tally) []postbacks.Value {
	values := groups[postbacks.Value]{}
	for _, t := range counted {
		if value := values.of(postbacks.Value{Window: t.Period, Value: t.Value}); t.Kind == postbacks.Reengagement {
			value.Reengagements += t.Count
		} else {
			value.Downloads += t.Count
		}
	}
	return values.sorted(func(a, b postbacks.Value) int { return cmp.Or(a.Window-b.Window, rank(a.Value)-rank(b.Value)) })
}

// rank puts the fine values first, then the coarse ones, and then none.
func rank(value storage.Text) int {
	if fine, err := strconv.Atoi(string(value)); err == nil {
		return fine
	}
	return 64 + slices.Index([]storage.Text{"low", "medium", "high", ""}, value)
}

func listLeftOut(q storage.Querier, accountID int64, edges []storage.Time, leftOut []*postbacks.Tally) ([]postbacks.LeftOut, error) {
	rows, newest := groups[postbacks.LeftOut]{}, map[*postbacks.LeftOut]*postbacks.Tally{}
	for _, t := range leftOut {
		key := postbacks.LeftOut{Reason: t.Standing, StoreID: t.StoreID, Network: t.Network}
		if t.Standing == postbacks.Won {
			key.Reason = postbacks.UnknownApp
		}
		row := rows.of(key)
		if row.Postbacks += t.Count; newest[row] == nil || t.LastBucket() > newest[row].LastBucket() {
			newest[row] = t
		}
	}
	for row, t := range newest {
		var err error
		if row.LastAt, err = postbacks.LastBefore(q, accountID, t.Postback, edges[t.LastBucket()+1]); err != nil {
			return nil, err
		}
	}
	return rows.sorted(func(a, b postbacks.LeftOut) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.StoreID, b.StoreID), cmp.Compare(a.Network, b.Network))
	}), nil
}
