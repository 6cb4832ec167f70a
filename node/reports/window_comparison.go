package reports

import (
	"net/url"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
)

// What a window can be compared with.
const (
	previousPeriod = "previous"
	yearBefore     = "last_year"
	ownDates       = "custom"
	noComparison   = "none"
)

var comparisons = []string{previousPeriod, yearBefore, ownDates, noComparison}

// Comparison is the period that a window's changes are measured against.
type Comparison struct {
	With  string       `json:"with" match:"previous|last_year|custom" jsonschema:"How the period was chosen."`
	Start string       `json:"start" jsonschema:"Its first bucket, in the form of the window's."`
	End   string       `json:"end" jsonschema:"Its last bucket, which is included."`
	Until storage.Time `json:"until" jsonschema:"The first moment left out. While the window runs, it is as far into the period."`

	window Window
}

// Compared returns the window of the comparison, if there is one. It can end within its last bucket.
func (w Window) Compared() (Window, bool) {
	if w.Comparison == nil {
		return Window{}, false
	}
	return w.Comparison.window, true
}

func comparisonIn(params url.Values, usually bool) (string, error) {
	switch with := params.Get("compare"); {
	case with != "" && !slices.Contains(comparisons, with):
		return "", refusal.InvalidField("compare", "must be previous, last_year, custom or none")
	case with != "":
		return with, nil
	case params.Get("compare_start") != "" || params.Get("compare_end") != "":
		return ownDates, nil
	case usually:
		return previousPeriod, nil
	}
	return noComparison, nil
}

func (w Window) parseComparison(params url.Values, chosen preset, now time.Time, usually bool) (*Comparison, error) {
	with, err := comparisonIn(params, usually)
	if err != nil || with == noComparison || chosen.name == allTime {
		return nil, err
	}
	other := w.earlier(with, chosen)
	if with == ownDates {
		first, last, err := parseDates(params, "compare_start", "compare_end", dateOf(now))
		if err != nil {
			return nil, err
		}
		other = daysIn(w.zone, first, last)
	}
	if with != ownDates || len(other.buckets) == len(w.buckets) && other.Granularity == w.Granularity {
		other = other.asFarAs(w, now)
	}
	if from, _ := w.Span(); from > storage.At(now) {
		return nil, nil // what has not begun has not fallen
	}
	_, until := other.Span()
	return &Comparison{With: with, Start: other.Start, End: other.End, Until: until, window: other}, nil
}

// earlier returns the whole period before the window, or the window a year before.
func (w Window) earlier(with string, chosen preset) Window {
	from, _ := w.Span()
	start := from.UTC().In(w.zone)
	if w.Granularity == byHour && with == yearBefore {
		return hoursUpTo(start.AddDate(-1, 0, 0).Add(day - time.Hour))
	} else if w.Granularity == byHour {
		return hoursIn(w.zone, from.Add(-day), from)
	}
	first, _ := time.Parse(time.DateOnly, w.Start) // daysIn wrote it
	if with == yearBefore {
		return daysIn(w.zone, lastYear(first), lastYear(first.AddDate(0, 0, len(w.buckets)-1)))
	}
	if chosen.name == "" {
		chosen.days = len(w.buckets)
	}
	first, last := chosen.before(first)
	return daysIn(w.zone, first, last)
}

// lastYear takes 29 February to the 28th.
func lastYear(date time.Time) time.Time {
	if before := date.AddDate(-1, 0, 0); before.Day() == date.Day() {
		return before
	}
	return date.AddDate(-1, 0, -1)
}

// asFarAs ends w at the point that a running window has reached.
// Against a whole day, a day that has just begun would look like a fall.
func (w Window) asFarAs(running Window, now time.Time) Window {
	next, _ := slices.BinarySearch(running.edges, storage.At(now)+1)
	if next == 0 || next > len(running.buckets) || next > len(w.buckets) {
		return w
	}
	begun := w.edges[next-1]
	reached := begun.Add(storage.At(now).Sub(running.edges[next-1])).UTC()
	if w.Granularity == byDay { // by the clock, which a day of 23 or 25 hours moves
		date := begun.UTC().In(w.zone)
		reached = time.Date(date.Year(), date.Month(), date.Day(), now.Hour(), now.Minute(), now.Second(), now.Nanosecond(), w.zone)
	}
	until := min(max(storage.At(reached), begun)+1, w.edges[next])
	w = w.first(next)
	w.edges[next] = until
	return w
}

// cutDay returns the part that a window has of its last day, if that is not all of it.
func (w Window) cutDay() (from, until storage.Time, isCut bool) {
	from, until = w.edges[len(w.edges)-2], w.edges[len(w.edges)-1]
	return from, until, w.Granularity == byDay && until != startOf(dateOf(from.UTC().In(w.zone)).AddDate(0, 0, 1), w.zone)
}

// first returns a window of only some of w's buckets.
func (w Window) first(buckets int) Window {
	until := w.edges[buckets]
	w.buckets, w.edges = w.buckets[:buckets], slices.Clone(w.edges[:buckets])
	return w.endingAt(until)
}
