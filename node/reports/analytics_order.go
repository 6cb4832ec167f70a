package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

const timeColumn = "time"

// parseOrder reads a column's name, which has a minus before it for the largest first.
func parseOrder(text string, columns []string) (o ui.Order, err error) {
	if o.By, o.Descending = strings.CutPrefix(text, "-"); text != "" && !slices.Contains(columns, o.By) {
		err = refusal.InvalidField("sort", "must be one of %s, with a minus before it for the largest first", strings.Join(columns, ", "))
	}
	return o, err
}

// rank is what a row is sorted by.
type rank struct {
	Group
	name    string
	figures []float64 // the column's, and then each metric's. An unknown one is NaN.
}

// sortGroups puts unknown figures last. Ties, and all rows under the zero Order, go largest first by each metric in turn.
func sortGroups(rows []Group, o ui.Order) {
	ranks := make([]rank, len(rows))
	for i, row := range rows {
		ranks[i] = rankOf(row, o.By)
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		return cmp.Or(a.compare(b, o.Descending), slices.Compare(b.figures, a.figures), slices.Compare(a.Values, b.Values), a.bucket-b.bucket)
	})
	for i := range ranks {
		rows[i] = ranks[i].Group
	}
}

func rankOf(g Group, column string) rank {
	r := rank{Group: g, figures: make([]float64, 1+len(g.answer.Metrics))}
	if place := slices.Index(g.answer.By, reports.Dimension(column)); place >= 0 {
		r.name = strings.ToLower(g.Values[place])
	} else if column == timeColumn {
		r.figures[0] = float64(g.bucket)
	}
	for i, m := range g.answer.Metrics {
		r.figures[1+i] = math.NaN()
		if v := g.value(m); v.Known {
			r.figures[1+i] = v.Number()
		}
		if m.Name == column {
			r.figures[0] = r.figures[1+i]
		}
	}
	return r
}

func (r rank) compare(other rank, descending bool) int {
	falling := cmp.Or(cmp.Compare(other.name, r.name), cmp.Compare(other.figures[0], r.figures[0])) // NaN is the least
	if !descending && !math.IsNaN(r.figures[0]) && !math.IsNaN(other.figures[0]) {
		return -falling
	}
	return falling
}
