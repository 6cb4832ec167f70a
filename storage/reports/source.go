package reports

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Source is rows that can be added up. In its SQL the row is r, and ?1 is the account.
type Source struct {
	name        string // that its blocks are stored under; with none it has no blocks
	table, time string
	counted     string // which rows count at all, by their own columns
	joins       []join
	metrics     map[Metric]string // what one row adds to each
	dimensions  map[Dimension]string
	details     map[string]string // the other columns, by the names below
	credits     []string          // the ids of the taps and the install that it takes values from
	settings    string            // a query for whatever else its values depend on
	personal    []string          // the columns that an erasure blanks in blocks
	firstTouch  *Source           // the same rows by first touch, if that differs

	columns map[string]string // the SQL of each distinct column
	aliases map[string]string // the column that holds each dimension, metric and detail
}

// The names of details.
const (
	seqColumn       = "seq"
	quarterColumn   = "quarter"   // of an hour, counted from 1970
	installedColumn = "installed" // the quarter of the install whose value a payment adds to
	trackedColumn   = "tracked"
	activeColumn    = "active_days"
	payerColumn     = "payer"
)

// join is a LEFT JOIN that finds at most one row. It is made only if its alias is used.
type join struct{ alias, table, on string }

// deploymentWindow stands for REENGAGEMENT_WINDOW_HOURS in a source's SQL.
const deploymentWindow = "{reengagement_hours}"

func withWindow(sql string, reengagementHours int) string {
	return strings.ReplaceAll(sql, deploymentWindow, strconv.Itoa(reengagementHours))
}

func metricColumn(m Metric) string { return "#" + string(m) }

func creditColumn(i int) string { return "credit" + strconv.Itoa(i) }

// isHashed reports whether a column holds a number in place of each text.
func isHashed(column string) bool {
	return column == payerColumn || strings.HasPrefix(column, "credit")
}

// define works out a source's columns. Names with the same SQL share one.
func define(s Source) *Source {
	named := map[string]string{quarterColumn: "r." + s.time + " / " + strconv.Itoa(oneQuarter)}
	if s.name != "" {
		named[seqColumn] = "r.seq"
	}
	maps.Copy(named, s.details)
	for d, sql := range s.dimensions {
		named[string(d)] = sql
	}
	for m, sql := range s.metrics {
		named[metricColumn(m)] = sql
	}
	for i, sql := range s.credits {
		named[creditColumn(i)] = sql
	}
	s.columns, s.aliases = map[string]string{}, map[string]string{}
	first := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		sql := named[name]
		if s.aliases[name] = name; !isHashed(name) && !slices.Contains(personal, Dimension(name)) && !slices.Contains(s.personal, name) {
			first[sql] = cmp.Or(first[sql], name)
			s.aliases[name] = first[sql]
		}
		s.columns[s.aliases[name]] = sql
	}
	return &s
}

// blockColumns are those that blocks hold, in order.
func (s *Source) blockColumns() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.columns)), func(name string) bool {
		return slices.Contains(personal, Dimension(name))
	})
}

// joinsFor returns the joins that some SQL needs.
func (s *Source) joinsFor(sql string) (joins string) {
	for _, j := range slices.Backward(s.joins) {
		if alias := j.alias + "."; strings.Contains(sql, alias) || strings.Contains(joins, alias) {
			joins = ` LEFT JOIN ` + j.table + ` ` + j.alias + ` ON ` + j.on + joins
		}
	}
	return joins
}

// takesFromCredit reports whether a column can change with a tap or an install that is not the row itself.
func (s *Source) takesFromCredit(column string) bool {
	joins := s.joinsFor(s.columns[column])
	return strings.Contains(joins, "JOIN clicks ") || strings.Contains(joins, "JOIN app_installs ")
}

// alone makes SQL that needs joins stand where there is only the row r.
func (s *Source) alone(sql string) string {
	if joins := s.joinsFor(sql); joins != "" {
		return `(SELECT ` + sql + ` FROM (SELECT 1)` + joins + `)`
	}
	return sql
}

// Table is the name of a table of raw rows.
func (s *Source) Table() string { return s.table }

// Has reports whether the source's rows can be filtered by a dimension.
func (s *Source) Has(d Dimension) bool { return s.dimensions[d] != "" }

func (s *Source) has(dimensions []Dimension) bool {
	return !slices.ContainsFunc(dimensions, func(d Dimension) bool { return !s.Has(d) })
}

// Has reports whether a metric can be grouped or filtered by all the dimensions.
func (m Metric) Has(dimensions []Dimension) bool {
	return slices.ContainsFunc(slices.Concat(rawSources, cohortPayments), func(s *Source) bool {
		return s.metrics[m] != "" && s.has(dimensions)
	})
}
