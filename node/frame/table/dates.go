package table

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tapline/storage"
)

// DateOrder says how to read 01/02/2027.
type DateOrder string

// With neither order, such a date is refused.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// ErrAmbiguousDate is worded to follow the value, as ParseTime's other error is.
var ErrAmbiguousDate = errors.New("could be day first or month first; give the order of dates, dmy or mdy")

var (
	errNoDate = errors.New("is not a date; write it as 2027-01-15 or 2027-01-15T08:00:00Z")

	clockAtEnd = regexp.MustCompile(`^(.+?)(?:T|,? AT |,? )(\d{1,2}:\d\d.*)$`)
	ornaments  = regexp.MustCompile(`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? |(\d)(?:ST|ND|RD|TH)\b`)
	dateMarks  = strings.NewReplacer("/", " ", "-", " ", ".", " ", ",", " ")
	clockMarks = strings.NewReplacer(" ", "", "UTC", "", "GMT", "")

	plainDates = []string{
		"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06",
	}
	clocks = []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"}
	zones  = []string{"", "Z07:00", "Z0700", "Z07"}
)

// ParseTime reads the usual spellings of a date. One with no zone is in UTC.
func ParseTime(text string, order DateOrder) (storage.Time, error) {
	if at, err := storage.ParseTime(text); err == nil {
		return at, nil
	}
	maybeDate := len(text) == len("20060102") && !strings.Contains(text, ".")
	if number, err := strconv.ParseFloat(text, 64); err == nil && !maybeDate {
		return fromNumber(number)
	}
	date, clock := ornaments.ReplaceAllString(strings.ToUpper(strings.Join(strings.Fields(text), " ")), "$1"), "0:00"
	if parts := clockAtEnd.FindStringSubmatch(date); parts != nil {
		date, clock = parts[1], parts[2]
	}
	day, err := parseDate(date, order)
	if err != nil {
		return 0, err
	}
	clock = clockMarks.Replace(clock)
	for _, layout := range clocks {
		for _, zone := range zones {
			if at, err := time.Parse(time.DateOnly+" "+layout+zone, day.Format(time.DateOnly)+" "+clock); err == nil {
				return storage.ParseTime(at.Format(time.RFC3339Nano))
			}
		}
	}
	return 0, errNoDate
}

func parseDate(text string, order DateOrder) (time.Time, error) {
	words := strings.Join(strings.Fields(dateMarks.Replace(text)), " ")
	first := func(layouts ...string) (time.Time, bool) {
		for _, layout := range layouts {
			if day, err := time.Parse(layout, words); err == nil {
				return day, true
			}
		}
		return time.Time{}, false
	}
	if day, ok := first(plainDates...); ok {
		return day, nil
	}
	dmy, isDMY := first("2 1 2006", "2 1 06")
	mdy, isMDY := first("1 2 2006", "1 2 06")
	switch {
	case isDMY && (!isMDY || dmy.Equal(mdy) || order == DayFirst || order == "" && strings.Contains(text, ".")):
		return dmy, nil
	case isMDY && (!isDMY || order == MonthFirst):
		return mdy, nil
	case isDMY:
		return time.Time{}, ErrAmbiguousDate
	}
	return time.Time{}, errNoDate
}

// fromNumber tells the units apart by size: each range covers 1973 to 2096 or so.
func fromNumber(n float64) (storage.Time, error) {
	const spreadsheetEpoch = 25569 // 1970, in a spreadsheet's days
	switch {
	case n >= 27e3 && n < 72e3:
		return storage.Time((n-spreadsheetEpoch)*86400+0.5) * 1000, nil
	case n >= 1e8 && n < 4e9:
		return storage.Time(n * 1e3), nil
	case n >= 1e11 && n < 4e12:
		return storage.Time(n), nil
	case n >= 1e14 && n < 4e15:
		return storage.Time(n / 1e3), nil
	}
	return 0, errNoDate
}

var numericDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-]\d\d`)

// OrderShown returns the order that a date such as 25/01/2027 gives away, or "".
func OrderShown(text string) DateOrder {
	if len(text) < len("1/1/27") || !strings.ContainsAny(text[1:3], "/-") { // every cell comes here
		return ""
	}
	parts := numericDate.FindStringSubmatch(text)
	over12 := func(part string) bool { return len(part) == 2 && part > "12" }
	switch {
	case parts != nil && over12(parts[1]):
		return DayFirst
	case parts != nil && over12(parts[2]):
		return MonthFirst
	}
	return ""
}
