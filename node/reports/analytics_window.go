package reports

import (
	"cmp"
	"fmt"
	"net/url"
	"time"
	_ "time/tzdata" // a container may have no zone files

	"tapline/node/frame/refusal"
	"tapline/storage"
)

const (
	maxDays   = 366
	lastHours = "24h" // the one interval that is not whole days

	byHour = "hour"
	byDay  = "day"
)

var intervalDays = map[string]int{"7d": 7, "30d": 30, "90d": 90, "365d": 365}

// Window is the time that a report covers. Start and End name its first and last bucket.
type Window struct {
	Interval    storage.Text `json:"interval"` // null if start and end were given
	TZ          string       `json:"tz"`
	Start       string       `json:"start"`
	End         string       `json:"end"`
	Granularity string       `json:"granularity"`
	Partial     bool         `json:"partial"`

	buckets []string       // their names
	edges   []storage.Time // one more
}

func parseWindow(params url.Values, now time.Time) (Window, error) {
	w := Window{Interval: storage.Text(cmp.Or(params.Get("interval"), "30d")), TZ: cmp.Or(params.Get("tz"), "UTC")}
	zone, err := time.LoadLocation(w.TZ)
	if err != nil || zone == time.Local {
		return w, refusal.InvalidField("tz", "must be an IANA time zone, such as Europe/Berlin")
	}
	now = now.In(zone)
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	days := intervalDays[string(w.Interval)]
	switch {
	case days == 0 && w.Interval != lastHours:
		return w, refusal.InvalidField("interval", "must be 24h, 7d, 30d, 90d or 365d")
	case params.Get("start") != "" || params.Get("end") != "":
		first, last, err := parseDates(params.Get("start"), cmp.Or(params.Get("end"), today.Format(time.DateOnly)))
		if err != nil {
			return w, err
		}
		w.Interval = ""
		w.cutDays(first, last, zone)
	case days == 0:
		w.cutHours(now)
	default:
		w.cutDays(today.AddDate(0, 0, 1-days), today, zone)
	}
	w.Start, w.End = w.buckets[0], w.buckets[len(w.buckets)-1]
	return w, nil
}

func parseDates(start, end string) (first, last time.Time, err error) {
	if first, err = time.Parse(time.DateOnly, start); err != nil {
		return first, last, refusal.InvalidField("start", "must be a date, such as 2027-01-15")
	}
	if last, err = time.Parse(time.DateOnly, end); err != nil {
		return first, last, refusal.InvalidField("end", "must be a date, such as 2027-01-15")
	}
	if last.Before(first) || !last.Before(first.AddDate(0, 0, maxDays)) {
		err = refusal.InvalidFields("start", fmt.Sprintf("to %%s must be from 1 to %d days", maxDays), "end")
	}
	return first, last, err
}

func (w *Window) cutHours(now time.Time) {
	w.Granularity = byHour
	// Truncate works in UTC, where some zones' hours begin at :30 or :45.
	thisHour := now.Truncate(time.Minute).Add(-time.Duration(now.Minute()) * time.Minute)
	for back := 23; back >= 0; back-- {
		hour := thisHour.Add(-time.Duration(back) * time.Hour)
		w.buckets, w.edges = append(w.buckets, hour.Format("2006-01-02T15:04:05.000Z07:00")), append(w.edges, storage.At(hour))
	}
	w.edges = append(w.edges, storage.At(thisHour.Add(time.Hour)))
}

// cutDays takes dates as UTC midnights.
func (w *Window) cutDays(first, last time.Time, zone *time.Location) {
	w.Granularity = byDay
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		w.buckets, w.edges = append(w.buckets, date.Format(time.DateOnly)), append(w.edges, startOf(date, zone))
	}
	w.edges = append(w.edges, startOf(last.AddDate(0, 0, 1), zone))
}

func startOf(date time.Time, zone *time.Location) storage.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() == date.AddDate(0, 0, -1).Day() { // the clocks skip this midnight
		_, start = start.ZoneBounds()
	}
	return storage.At(start)
}

// Span returns the window's first moment, and the first after it.
func (w Window) Span() (from, until storage.Time) { return w.edges[0], w.edges[len(w.edges)-1] }
