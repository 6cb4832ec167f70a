package costfile

import (
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/table"
)

// spelling is how a file writes what could be read in two ways. Either can be unknown.
type spelling struct {
	mark  byte // of decimals
	order table.DateOrder
}

// votes are the ways that a file's cells show.
type votes[T comparable] map[T]bool

func (v votes[T]) only() (way T) {
	delete(v, way)
	for shown := range v {
		if len(v) == 1 {
			return shown
		}
	}
	return way
}

// The other columns of the first rows are enough to show how numbers are written.
const rowsSampled = 200

var figure = regexp.MustCompile(`^\p{Sc}?\d[\d.,]*\s?[%\p{Sc}]?$`)

// survey takes the spelling from the options, or else from those cells that can be read in only one way.
func (f *File) survey() spelling {
	ofCosts, ofOthers, orders := votes[byte]{}, votes[byte]{}, votes[table.DateOrder]{}
	for _, edge := range periodMark.Split(f.stated.period, 2) {
		orders[table.OrderShown(edge)] = true
	}
	seen := 0
	for r := range f.Body {
		for _, dated := range []field{date, firstDate, lastDate, week, start, end} {
			orders[table.OrderShown(f.cell(r, dated))] = true
		}
		if number, _, err := undress(f.cell(r, cost)); err == nil && !scientific.MatchString(number) {
			mark, _ := markShown(number)
			ofCosts[mark] = true
		}
		// A workbook's numbers always have a point, whatever its texts have.
		if seen++; seen <= rowsSampled && !f.isWorkbook {
			f.surveyFigures(r, ofOthers)
		}
	}
	found := spelling{decimalMarks[f.options.Decimal], table.DateOrder(f.options.Dates)}
	if found.order == "" {
		found.order = orders.only()
	}
	if found.mark == 0 {
		if found.mark = ofCosts.only(); len(ofCosts) == 0 {
			found.mark = ofOthers.only()
		}
	}
	return found
}

func (f *File) surveyFigures(r table.Record, marks votes[byte]) {
	for i, cell := range r.Cells {
		held := field(slices.Index(f.columns[:], i))
		isCount := held == impressions || held == clickCount
		if held >= 0 && !isCount || !figure.MatchString(cell) {
			continue
		}
		number := strings.TrimFunc(cell, func(r rune) bool { return r < '0' || r > '9' })
		if mark, isAmbiguous := markShown(number); isAmbiguous && isCount { // which has no decimals
			marks['.'+','-number[len(number)-4]] = true
		} else if _, _, err := ParseAmount(number, 0); err == nil { // and not a date with dots
			marks[mark] = true
		}
	}
}
