package rollups

import (
	"strconv"

	"tapline/storage"
)

const (
	linkRowKey      = `user_id = ? AND link_seq = ? AND day = ? AND platform = ?`
	breakdownRowKey = `user_id = ? AND dimension = ? AND starts_at = ? AND value = ?`
)

type linkKey struct {
	AccountID int64  `db:"user_id"`
	LinkSeq   int64  `db:"link_seq"`
	Day       Day    `db:"day"`
	Platform  string `db:"platform"`
}

type linkRow struct {
	linkKey
	Slug string `db:"slug"`
	Totals
}

func (r linkRow) key() []any { return []any{r.AccountID, r.LinkSeq, r.Day, r.Platform} }

type breakdownRow struct {
	AccountID int64     `db:"user_id"`
	Dimension Dimension `db:"dimension"`
	StartsAt  int64     `db:"starts_at"`
	Value     string    `db:"value"`
	Totals
}

func (r breakdownRow) key() []any { return []any{r.AccountID, r.Dimension, r.StartsAt, r.Value} }

func (s State) scan(from, to int64) scan {
	return scan{accountID: s.AccountID, reengagementHours: s.ReengagementHours, from: from, to: to, metrics: RolledUp}
}

// merged runs a scan, and adds up the groups that its sources share.
func (s scan) merged(q storage.Querier, sources ...*Source) ([]group, error) {
	var groups []group
	places := map[group]int{}
	err := s.run(q, func(g group) error {
		key := group{Period: g.Period, First: g.First, Second: g.Second}
		if place, ok := places[key]; ok {
			groups[place].add(g.Totals, 1)
		} else if g.Totals != (Totals{}) {
			places[key], groups = len(groups), append(groups, g)
		}
		return nil
	}, sources...)
	return groups, err
}

// countLinks returns what raw rows add to link_daily.
func countLinks(q storage.Querier, rows scan, sources ...*Source) ([]linkRow, error) {
	rows.period, rows.groupBy = oneDay, []Dimension{Link, Device}
	groups, err := rows.merged(q, sources...)
	if err != nil {
		return nil, err
	}
	seqs := make([]string, len(groups))
	for i, g := range groups {
		seqs[i] = g.First
	}
	slugs, err := slugsOf(q, seqs)
	counted := make([]linkRow, len(groups))
	for i, g := range groups {
		seq, _ := strconv.ParseInt(g.First, 10, 64) // SQLite wrote it from an integer
		counted[i] = linkRow{linkKey{rows.accountID, seq, Day(g.Period), g.Second}, slugs[g.First], g.Totals}
	}
	return counted, err
}

// countBreakdowns returns what raw rows add to breakdowns.
func countBreakdowns(q storage.Querier, rows scan) (counted []breakdownRow, err error) {
	for _, d := range brokenDown {
		rows.period, rows.groupBy = 0, []Dimension{d}
		if d == timeAlone {
			rows.period, rows.groupBy = oneQuarter, nil
		}
		groups, err := rows.merged(q, rawSources...)
		if err != nil {
			return nil, err
		}
		for _, g := range groups {
			counted = append(counted, breakdownRow{rows.accountID, d, max(g.Period, rows.from), g.First, g.Totals})
		}
	}
	return counted, nil
}

// slugsOf maps each seq, as text, to the slug of its link if that still exists.
func slugsOf(q storage.Querier, seqs []string) (map[string]string, error) {
	slugs := map[string]string{}
	return slugs, storage.Each(q, func(g group) error { slugs[g.First] = g.Second; return nil },
		`SELECT CAST(seq AS TEXT) AS first, slug AS second FROM links WHERE seq IN (SELECT CAST(value AS INTEGER) FROM json_each(?))`,
		storage.List(seqs))
}
