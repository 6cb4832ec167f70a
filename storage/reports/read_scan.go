package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tapline/storage"
)

// scan adds up one account's rows of a source, in groups.
type scan struct {
	accountID         int64
	reengagementHours int
	from, to          int64 // to is left out
	period            int64 // groups by periods of this length, unless it is 0
	groupBy           []Dimension
	filters           []condition
	metrics           []Metric
	// If lastSeq is set, only the rows with a seq in this range.
	firstSeq, lastSeq int64
}

// condition keeps or drops the rows whose value is in a JSON list.
type condition struct {
	dimension Dimension
	exclude   bool
	values    string
}

func (s scan) dimensions() []Dimension {
	used := append([]Dimension{}, s.groupBy...)
	for _, f := range s.filters {
		used = append(used, f.dimension)
	}
	return used
}

// run visits each group. A source that lacks a dimension, or every metric, has none.
func (s scan) run(q storage.Querier, visit func(group) error, sources ...*Source) error {
	for _, source := range sources {
		sums := s.sums(source)
		if s.from >= s.to || len(sums) == 0 || !source.has(s.dimensions()) {
			continue
		}
		if empty, err := s.findsNothing(q, source); err != nil {
			return err
		} else if empty {
			continue
		}
		keys, groups := s.keys(source)
		from, args := s.rows(source)
		query := "SELECT " + strings.Join(append(keys, sums...), ", ") + from + groups
		query = strings.ReplaceAll(query, deploymentWindow, strconv.Itoa(s.reengagementHours))
		if err := storage.Each(q, func(g group) error { return visit(g.joinMoney()) }, query, args...); err != nil {
			return err
		}
	}
	return nil
}

func (s scan) findsNothing(q storage.Querier, source *Source) (bool, error) {
	if !source.sparse {
		return false, nil
	}
	return storage.One[bool](q, "SELECT NOT EXISTS (SELECT 1 FROM "+source.table+
		" WHERE user_id = ? AND "+source.time+" >= ? AND "+source.time+" < ?)",
		s.accountID, s.from, s.to)
}

func (s scan) sums(source *Source) (sums []string) {
	for _, m := range s.metrics {
		if each := source.metrics[m]; each != "" {
			sums = append(sums, m.sumSQL(each))
		}
	}
	return sums
}

func (s scan) keys(source *Source) (columns []string, groupBy string) {
	var groups []string
	for i, d := range s.groupBy {
		columns = append(columns, "CAST("+source.dimensions[d]+" AS TEXT) AS "+[]string{"first", "second"}[i])
		groups = append(groups, source.dimensions[d])
	}
	if s.period != 0 {
		columns = append(columns, fmt.Sprintf("r.%s / %d * %[2]d AS period", source.time, s.period))
		groups = append(groups, "period")
	}
	if len(groups) == 0 {
		return nil, ""
	}
	return columns, " GROUP BY " + strings.Join(groups, ", ")
}

func (s scan) rows(source *Source) (sql string, args []any) {
	sql = " FROM " + source.table + " r"
	where := []string{"r.user_id = ?1", "r." + source.time + " >= ?", "r." + source.time + " < ?"}
	args = []any{s.accountID, s.from, s.to}
	if s.lastSeq != 0 {
		sql += " NOT INDEXED"
		where, args = append(where, "r.seq BETWEEN ? AND ?"), append(args, s.firstSeq, s.lastSeq)
	}
	namesLinks := slices.ContainsFunc(s.filters, func(f condition) bool { return f.dimension == Link && !f.exclude })
	if source == linkDaily && !namesLinks {
		// Naming the links lets SQLite read each one's days in key order, with no sort.
		where = append(where, "r.link_seq IN (SELECT seq FROM links WHERE user_id = ?1 UNION ALL SELECT 0)")
	}
	if source.counted != "" {
		where = append(where, source.counted)
	}
	for _, f := range s.filters {
		in := " IN "
		if f.exclude {
			in = " NOT IN "
		}
		where, args = append(where, source.dimensions[f.dimension]+in+"(SELECT value FROM json_each(?))"), append(args, f.values)
	}
	return sql + " WHERE (" + strings.Join(where, ") AND (") + ")", args
}
