package reports

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

const (
	day         = 24 * time.Hour
	quarterHour = 15 * time.Minute
	maxDays     = 3660

	byHour = "hour"
	byDay  = "day"

	hourLayout = "2006-01-02T15:04:05.000Z07:00"
)

// Window is the time that a report covers: calendar days in one zone, or the last 24 hours.
// Start and End name its first and last bucket.
type Window struct {
	Interval    storage.Text `json:"interval"` // null if start and end were given
	TZ          string       `json:"tz"`
	Start       string       `json:"start"`
	End         string       `json:"end"`
	Granularity string       `json:"granularity"`
	Partial     bool         `json:"partial"`
	Comparison  *Comparison  `json:"comparison"`

	zone    *time.Location
	buckets []string       // their names
	edges   []storage.Time // one more; all but the last are whole quarters of an hour
}

// Usual is what a window is when its parameters do not say.
type Usual struct {
	Interval string // a preset
	Compares bool   // with the period before
}

// ParseWindow reads interval or range, start, end, tz, compare, compare_start and compare_end. Its error is a 400.
func ParseWindow(params url.Values, account accounts.Account, now time.Time, usual Usual) (Window, error) {
	zone, err := fields.Zone("tz", cmp.Or(params.Get("tz"), account.TimeZone, "UTC"))
	if err != nil {
		return Window{}, err
	}
	now = now.In(zone)
	chosen, err := presetIn(params, usual.Interval)
	if err != nil {
		return Window{}, err
	}
	var w Window
	switch {
	case params.Get("start") != "" || params.Get("end") != "":
		first, last, err := parseDates(params, "start", "end", dateOf(now))
		if err != nil {
			return w, err
		}
		w, chosen = daysIn(zone, first, last), preset{}
	case chosen.name == lastHours:
		w = hoursUpTo(now)
	default:
		first, last := chosen.dates(dateOf(now))
		w = daysIn(zone, first, last)
	}
	w.Interval = storage.Text(chosen.name)
	w.Comparison, err = w.parseComparison(params, chosen, now, usual.Compares)
	return w, err
}

func parseDates(params url.Values, start, end string, today time.Time) (first, last time.Time, err error) {
	if first, err = time.Parse(time.DateOnly, params.Get(start)); err != nil {
		return first, last, refusal.InvalidField(start, "must be a date, such as 2027-01-15")
	}
	if last, err = time.Parse(time.DateOnly, cmp.Or(params.Get(end), today.Format(time.DateOnly))); err != nil {
		return first, last, refusal.InvalidField(end, "must be a date, such as 2027-01-15")
	}
	if last.Before(first) || !last.Before(first.AddDate(0, 0, maxDays)) {
		err = refusal.InvalidFields(start, fmt.Sprintf("to %%s must be from 1 to %d days", maxDays), end)
	}
	return first, last, err
}

// dateOf returns a moment's calendar date as a UTC midnight, which is the form of every date here.
func dateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func daysIn(zone *time.Location, first, last time.Time) Window {
	w := Window{Granularity: byDay, zone: zone}
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		w.buckets, w.edges = append(w.buckets, date.Format(time.DateOnly)), append(w.edges, startOf(date, zone))
	}
	return w.endingAt(startOf(last.AddDate(0, 0, 1), zone))
}

// hoursUpTo returns the hour that holds a moment, and the 23 before.
func hoursUpTo(now time.Time) Window {
	// Truncate works in UTC, where some zones' hours begin at :30 or :45.
	next := now.Truncate(time.Minute).Add(time.Hour - time.Duration(now.Minute())*time.Minute)
	return hoursIn(now.Location(), storage.At(next.Add(-day)), storage.At(next))
}

func hoursIn(zone *time.Location, from, until storage.Time) Window {
	w := Window{Granularity: byHour, zone: zone}
	for hour := from; hour < until; hour = hour.Add(time.Hour) {
		w.buckets, w.edges = append(w.buckets, hour.UTC().In(zone).Format(hourLayout)), append(w.edges, hour)
	}
	return w.endingAt(until)
}

func (w Window) endingAt(until storage.Time) Window {
	w.edges = append(w.edges, until)
	w.TZ, w.Start, w.End = w.zone.String(), w.buckets[0], w.buckets[len(w.buckets)-1]
	return w
}

func startOf(date time.Time, zone *time.Location) storage.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() == date.AddDate(0, 0, -1).Day() { // the clocks skip this midnight
		_, start = start.ZoneBounds()
	}
	return storage.At(start.Truncate(quarterHour)) // long ago, some zones kept odd minutes
}

// Span returns the window's first moment, and the first after it.
func (w Window) Span() (from, until storage.Time) { return w.edges[0], w.edges[len(w.edges)-1] }

// Zone is the zone that TZ names.
func (w Window) Zone() *time.Location { return w.zone }

// Dates returns the first and the last calendar day that the window touches, as YYYY-MM-DD.
func (w Window) Dates() (first, last string) {
	return w.Start[:len(time.DateOnly)], w.End[:len(time.DateOnly)]
}

// Params name the window for another page or route: by its dates, so that it does not move at midnight.
func (w Window) Params() url.Values {
	if w.Granularity == byHour {
		return url.Values{"interval": {lastHours}, "tz": {w.TZ}}
	}
	return url.Values{"start": {w.Start}, "end": {w.End}, "tz": {w.TZ}}
}

// Day names the calendar day that holds a moment.
func (w Window) Day(at storage.Time) string { return at.UTC().In(w.zone).Format("2 Jan 2006") }

// Words are the window's dates as people read them.
func (w Window) Words() string {
	from, until := w.Span()
	first, last := from.UTC().In(w.zone), until.UTC().In(w.zone)
	if w.Granularity == byHour {
		return first.Format("2 Jan, 15:04") + " to " + last.Format("2 Jan 2006, 15:04")
	}
	var cut string
	last = last.Add(-time.Millisecond)
	if _, _, isCut := w.cutDay(); isCut {
		cut = last.Format(", until 15:04")
	}
	switch {
	case w.Interval == allTime:
		return "Up to " + last.Format("2 Jan 2006")
	case w.Start == w.End:
		return first.Format("2 Jan 2006") + cut
	case first.Year() == last.Year():
		return first.Format("2 Jan") + " to " + last.Format("2 Jan 2006") + cut
	}
	return first.Format("2 Jan 2006") + " to " + last.Format("2 Jan 2006") + cut
}
