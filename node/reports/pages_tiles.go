package reports

import (
	"slices"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

// notBy says that a figure does not have a filter.
func notBy(d reports.Dimension) string {
	name := DimensionName(d)
	if name[1:] == strings.ToLower(name[1:]) { // not UTM or OS
		name = strings.ToLower(name)
	}
	return "Cannot be filtered by " + name
}

// Tile is one of the totals with its change, or else why it is unknown.
func (s Series) Tile(v *ui.Visit, name, note string) ui.Tile {
	metric := s.metrics[slices.IndexFunc(s.metrics, func(m Metric) bool { return m.Name == name })]
	value := s.Total.Of(name)
	tile := ui.Tile{Name: metric.Label, Value: value.Text(v.Account.Currency), Note: note, Unconverted: value.LeftOut.Unconverted}
	if change, known := s.Changes[name]; known {
		tile.Change, tile.Before = &change, s.before.Of(name).Text(v.Account.Currency)
	}
	if d := s.scope.lackedBy(metric.needs...); d != "" {
		tile.Note = notBy(d)
	}
	return tile
}

// Caveat says why the totals are short, or show no change. It is empty if they are whole.
func (s Series) Caveat() string {
	switch {
	case s.partial:
		return "This range begins before the rows that are kept, so these figures count only its later part, and show no change."
	case s.PreviousPartial:
		return "The comparison begins before the rows that are kept, so no change is shown."
	case s.ChangesOmitToday:
		return "The changes leave out today, since the day that it would be compared with is kept only as a whole."
	}
	return ""
}

// NotBy says which filter one of the totals does not have. It is empty if it has them all.
func (s Scope) NotBy(names ...string) string {
	for _, m := range Metrics(names...) {
		if d := s.lackedBy(m.needs...); d != "" {
			return m.Label + ": " + strings.ToLower(notBy(d)[:1]) + notBy(d)[1:] + "."
		}
	}
	return ""
}
