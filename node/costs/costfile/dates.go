package costfile

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/width"

	"tapline/node/frame/table"
	"tapline/storage"
)

// period is two dates as YYYY-MM-DD, both included.
type period struct{ first, last string }

// The months in German, French, Spanish, Portuguese, Italian, Dutch and Russian, and their short forms.
var englishMonths = func() map[string]string {
	english := map[string]string{}
	for i, names := range []string{
		"januar janvier janv enero ene janeiro gennaio gen januari января январь",
		"februar février févr febrero fevereiro fev febbraio februari февраля февраль",
		"märz mär mars marzo março maart mrt марта март",
		"avril avr abril abr aprile апреля апрель",
		"mai mayo maio maggio mag mei мая май",
		"juni juin junio junho giugno giu июня июнь",
		"juli juillet juil julio julho luglio lug июля июль",
		"août agosto ago augustus августа август",
		"sept septembre septiembre setembro set settembre сентября сентябрь",
		"oktober okt octobre octubre outubro out ottobre ott октября октябрь",
		"novembre noviembre novembro ноября ноябрь",
		"dezember dez décembre déc diciembre dic dezembro dicembre декабря декабрь",
	} {
		for name := range strings.FieldsSeq(names) {
			english[name] = time.Month(i + 1).String()
		}
	}
	english["de"], english["г"] = "", ""
	return english
}()

var (
	periodMark = regexp.MustCompile(`\s+(?:-|to|bis|au|a|al)\s+|\s*[–—~～〜]\s*`)
	word       = regexp.MustCompile(`\pL+`)
	clock      = regexp.MustCompile(`(?:T|,? +)\d{1,2}:\d\d.*$`)
	asianMarks = strings.NewReplacer("年", " ", "月", " ", "日", " ", "년", " ", "월", " ", "일", " ")
	onlyMonth  = regexp.MustCompile(`^(?:\d{4}[-/. ]+\d\d?|\pL+[-. ]+\d{4})\s*$`)

	errBackwards = errors.New("ends before it begins")
	errNoDate    = errors.New("is not a date; write it as 2027-01-15")
)

func inEnglish(text string) string {
	text = asianMarks.Replace(strings.ToLower(clock.ReplaceAllString(width.Narrow.String(text), "")))
	return strings.TrimSpace(word.ReplaceAllStringFunc(text, func(name string) string {
		if english, isKnown := englishMonths[name]; isKnown {
			return english
		}
		return name
	}))
}

// parseDate takes a date as it is written: a time and a zone after it do not move it.
func parseDate(text string, order table.DateOrder) (string, error) {
	at, err := table.ParseTime(inEnglish(text), order)
	if err != nil && !errors.Is(err, table.ErrAmbiguousDate) {
		err = errNoDate
	}
	return at.UTC().Format(time.DateOnly), err
}

// parsePeriod reads a date, two with a dash between them, or a month.
func parsePeriod(text string, order table.DateOrder) (p period, err error) {
	edges := periodMark.Split(text, 2)
	if plain := inEnglish(text); len(edges) == 1 && onlyMonth.MatchString(plain) {
		if plain[0] > '9' {
			p.first, err = parseDate("1 "+plain, order)
		} else {
			p.first, err = parseDate(plain+" 1", order)
		}
		return period{p.first, moved(p.first, 1, -1)}, err
	}
	for _, edge := range edges {
		if order == "" {
			order = table.OrderShown(edge)
		}
	}
	if p.first, err = parseDate(edges[0], order); err == nil {
		p.last, err = parseDate(edges[len(edges)-1], order)
	}
	return p, err
}

func moved(date string, months, days int) string {
	day, _ := time.Parse(time.DateOnly, date) // it was written so
	return day.AddDate(0, months, days).Format(time.DateOnly)
}

// CheckPeriod refuses dates, as YYYY-MM-DD, that are more likely a mistake than a cost's. Its error is worded to follow them.
func CheckPeriod(first, last string, now storage.Time) error {
	return boundsAt(now).check(period{first, last})
}

func boundsAt(now storage.Time) period {
	return period{now.UTC().AddDate(-10, 0, 0).Format(time.DateOnly), now.UTC().AddDate(1, 0, 0).Format(time.DateOnly)}
}

func (bounds period) check(p period) error {
	switch {
	case p.last < p.first:
		return errBackwards
	case p.first < bounds.first:
		return errors.New("is over ten years ago")
	case p.last > bounds.last:
		return errors.New("is over a year ahead")
	}
	return nil
}
