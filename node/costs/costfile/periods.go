package costfile

import (
	"cmp"
	"errors"
	"slices"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage/costs"
)

// This file finds the days that a row is of.

// isDated reports whether each row says its own days.
func (f *File) isDated() bool {
	return slices.ContainsFunc([]field{date, week, month}, f.has) || f.has(firstDate) && f.has(lastDate) || f.has(start) && f.has(end)
}

// findWhole takes the file's period from the caller, or else from the lines above its header.
func (r *reader) findWhole() (err error) {
	if r.options.From != "" && r.isDated() {
		r.note("The dates that you gave are not used, since the file's rows have their own.")
	} else if r.options.From != "" {
		r.whole = period{r.options.From, r.options.To}
		return nil
	}
	if r.stated.period == "" {
		return nil
	}
	if r.whole, err = parsePeriod(r.stated.period, r.spelling.order); err == nil {
		err = r.bounds.check(r.whole)
	}
	if err == nil {
		r.upload.FirstDate, r.upload.LastDate = r.whole.first, r.whole.last
	} else if r.whole = (period{}); !r.isDated() {
		return refusal.Invalid("The file's period %q %v", r.stated.period, err).About(optionFor(err, "from"))
	}
	return nil
}

func optionFor(err error, otherwise string) string {
	if errors.Is(err, table.ErrAmbiguousDate) {
		return "dates"
	}
	return otherwise
}

func (r *reader) readPeriod(row table.Record, c *costs.Cost) error {
	first, last := r.datedBy()
	if first < 0 {
		if c.Date, c.LastDate = r.whole.first, r.whole.last; c.Date == "" {
			return refusal.Invalid("The file does not say which days it covers. Export it by day, or give its first and last date").About("from")
		}
		return nil
	}
	if first == date && isNothing(r.cell(row, last)) { // a person's own file has a last date only where it needs one
		last = first
	}
	from, err := r.periodIn(row, first)
	if err != nil {
		return err
	}
	to, err := r.periodIn(row, last)
	if err != nil {
		return err
	}
	p := r.widened(period{from.first, to.last}, first)
	if err := r.bounds.check(p); err != nil {
		return r.badCell(row, last, err)
	}
	c.Date, c.LastDate = p.first, p.last
	return nil
}

// datedBy returns the fields of a row's first and last day, or -1.
func (r *reader) datedBy() (first, last field) {
	switch {
	case r.has(date) && r.has(lastDate) && !r.has(firstDate):
		return date, lastDate
	case r.has(date) && r.has(end) && !r.has(start):
		return date, end
	case r.has(date):
		return date, date
	case r.has(firstDate) && r.has(lastDate):
		return firstDate, lastDate
	case r.has(start) && r.has(end):
		return start, end
	case r.has(week):
		return week, week
	case r.has(month):
		return month, month
	}
	return -1, -1
}

// widened makes a week or a month of its first day, as far as the file covers it.
func (r *reader) widened(p period, by field) period {
	if by != week && by != month {
		return p
	}
	if p.first == p.last && by == week {
		p.last = moved(p.first, 0, 6)
	} else if p.first == p.last {
		p.last = moved(p.first, 1, -1)
	}
	return period{max(p.first, r.whole.first), min(p.last, cmp.Or(r.whole.last, p.last))}
}

// Far more spellings of dates than this are no file's, and are not remembered.
const datesRemembered = 10_000

func (r *reader) periodIn(row table.Record, field field) (period, error) {
	cell := r.cell(row, field)
	p, isKnown := r.periods[cell]
	if isKnown {
		return p, nil
	}
	p, err := parsePeriod(cell, r.spelling.order)
	if err != nil {
		return p, r.badCell(row, field, err).About(optionFor(err, ""))
	} else if len(r.periods) < datesRemembered {
		r.periods[cell] = p
	}
	return p, nil
}
