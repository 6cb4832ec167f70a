package reports

import (
	"strconv"
	"strings"

	"tapline/storage"
)

// Has reports whether the source's rows can be filtered by a dimension.
func (s *Source) Has(d Dimension) bool { return s.dimensions[d] != "" }

// Where returns a query's filters as SQL conditions on the row r, so that an
// export holds the rows that a report counts.
func (s *Source) Where(q storage.Querier, query Query) (where []string, args []any, err error) {
	filters, err := conditions(q, query)
	for _, f := range filters {
		test := s.under(query).dimensions[f.dimension] + " IN (SELECT value FROM json_each(?))"
		if f.exclude {
			test = "NOT (" + test + ")"
		}
		where, args = append(where, withWindow(test, query.ReengagementHours)), append(args, f.values)
	}
	return where, args, err
}

// Reopened is SQL for whether the event r is credited to the link that last opened the app.
func Reopened(reengagementHours int) string { return withWindow(reopened, reengagementHours) }

func withWindow(sql string, reengagementHours int) string {
	return strings.ReplaceAll(sql, deploymentWindow, strconv.Itoa(reengagementHours))
}
