package costfile

import (
	"regexp"
	"strings"

	"tapline/storage/clicks"
	"tapline/storage/money"
)

// statement is what the lines above the header say of the whole file.
type statement struct {
	period   string // as it is written
	currency string
	exporter string
}

var (
	statedCurrency = regexp.MustCompile(`(?i)\bcurrency:[ ,]*([a-z]{3})\b`)
	statedEdge     = regexp.MustCompile(`(?i)^(start|end) date:[ ,]*(.+)`)
	label          = regexp.MustCompile(`^[^\d:]+:[ ,]*`)
)

func (f *File) readStatement() (s statement) {
	edges := map[string]string{}
	for r := range f.Records {
		if r.Line >= f.Header.Line {
			break
		}
		line := lineOf(r.Cells)
		if found := statedCurrency.FindStringSubmatch(line); found != nil && money.IsCurrency(strings.ToUpper(found[1])) {
			s.currency = strings.ToUpper(found[1])
		}
		if strings.HasPrefix(line, "Parameters applied:") {
			s.exporter = string(clicks.AppleSearchAds)
		}
		if found := statedEdge.FindStringSubmatch(line); found != nil {
			edges[strings.ToLower(found[1])] = found[2]
		} else if period := periodIn(line); period != "" {
			s.period = period
		}
	}
	if len(edges) == 2 {
		s.period = edges["start"] + " - " + edges["end"]
	}
	return s
}

// lineOf joins cells again, since a date such as March 27, 2026 may have lost its quotes.
func lineOf(cells []string) string { return strings.Trim(strings.Join(cells, " "), " ") }

// periodIn returns the period that a line consists of, after any label, or "".
func periodIn(line string) string {
	text := label.ReplaceAllString(line, "")
	if len(text) > 100 || !periodMark.MatchString(text) {
		return ""
	}
	if _, err := parsePeriod(text, "dmy"); err != nil {
		return ""
	}
	return text
}
