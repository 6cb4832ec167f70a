package alerts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"tapline/node/decisions/anomaly"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/reports"
)

// A version is no suspect here: each release takes the last one's installs, which would pass for a fall in that one.
var suspects = []reports.Dimension{reports.Device, reports.Campaign, reports.Network, reports.Country}

// explain returns the dimension and the value behind most of a change, or "".
// It holds the latest hours against those of the two last ordinary weeks, since campaigns come and go.
// Those are scaled to the usual total, unless that is given as zero.
func (f figures) explain(l level, days []anomaly.Amount, usual float64, sudden bool) (reports.Dimension, anomaly.Cause, error) {
	var compared []int
	var value, events float64
	for back := 7; back < len(days) && len(compared) < 2; back += 7 {
		if days[back].Known {
			compared, value, events = append(compared, back), value+days[back].Value, events+days[back].Events
		}
	}
	var queries []reports.Query
	for _, d := range suspects {
		queries = append(queries, f.query([]reports.Dimension{d}, l.metric))
	}
	results, err := reports.ReadAll(f.q, queries...)
	if errors.Is(err, reports.ErrTooManyGroups) || value <= 0 || events == 0 { // the alert matters more than its cause
		return "", anomaly.Cause{}, nil
	} else if err != nil {
		return "", anomaly.Cause{}, err
	}
	var splits []anomaly.Split
	for _, result := range results {
		splits = append(splits, f.split(l, result, compared, sudden).ScaledTo(cmp.Or(usual, value/float64(len(compared)))))
	}
	cause, explained := anomaly.Explain(splits, value/events)
	if !explained {
		return "", cause, nil
	}
	return suspects[cause.Split], cause, nil
}

func (f figures) split(l level, result reports.Result, compared []int, sudden bool) anomaly.Split {
	split := anomaly.Split{Now: map[string]float64{}, Usual: map[string]float64{}}
	for key, group := range result.Groups {
		switch back, late := f.edges.day(key.Bucket); {
		case sudden && !late:
		case back == 0:
			split.Now[key.Values[0]] += l.of(group).Value
		case slices.Contains(compared, back):
			split.Usual[key.Values[0]] += l.of(group).Value
		}
	}
	return split
}

// place words a cause, to follow "mostly".
func place(d reports.Dimension, value string) string {
	noun := map[reports.Dimension]string{reports.Device: "platform", reports.Network: "source"}[d]
	if noun == "" {
		noun = string(d)
	}
	switch {
	case value == reports.Organic:
		return "organic"
	case value == reports.None:
		return "with no " + noun
	case d == reports.Device:
		return "on " + ui.Label(value)
	case d == reports.Country:
		return "in " + ui.CountryName(value)
	}
	return "from the " + noun + " " + quoted(value)
}

// Anyone can name a campaign in a tap, or a version in an install, and the name goes into a mail's subject.
const longestName = 80

func quoted(name string) string { return "“" + oneLine(name) + "”" }

func oneLine(name string) string {
	return storage.Cut(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "), longestName)
}

func text(format string, args ...any) storage.Text { return storage.Text(fmt.Sprintf(format, args...)) }

func percent(share float64) string { return ui.Percent(math.Round(100 * share)) }
