package reports

import (
	"slices"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// DimensionName is a dimension as people read it.
func DimensionName(d reports.Dimension) string {
	if d == "referrer" {
		return "Referring site"
	}
	return ui.Label(string(d))
}

// ValueNames words the values of dimensions.
type ValueNames struct{ apps []links.App }

// ValueNamesOf reads the names that are the account's own.
func ValueNamesOf(v *ui.Visit) (ValueNames, error) {
	apps, err := links.Apps(v.DB(), v.Account.ID)
	return ValueNames{apps}, err
}

// Of returns a dimension's value as people read it.
func (n ValueNames) Of(d reports.Dimension, value string) string {
	if i := slices.IndexFunc(n.apps, func(app links.App) bool { return app.ID == value }); d == "app" && i >= 0 {
		return n.apps[i].Name
	}
	return valueName(string(d), value)
}

// labelled are the dimensions whose values are Tapline's own identifiers.
var labelled = []reports.Dimension{reports.Device, reports.MatchSource, reports.EventSource}

func valueName(dimension, value string) string {
	switch {
	case value == reports.None || value == reports.Organic:
		return value
	case dimension == string(reports.MatchSource):
		return ui.MatchSourceName(value)
	case slices.Contains(labelled, reports.Dimension(dimension)):
		return ui.Label(value)
	case dimension == "country":
		return ui.CountryName(value)
	case dimension == "referrer":
		return ui.Bare(value)
	}
	return value
}

// valueOf undoes Of, since people type what the screens show them.
func (n ValueNames) valueOf(d reports.Dimension, typed string) string {
	named := func(app links.App) bool { return strings.EqualFold(app.Name, typed) }
	switch {
	case typed == reports.None || typed == reports.Organic:
	case d == "app" && slices.ContainsFunc(n.apps, named):
		return n.apps[slices.IndexFunc(n.apps, named)].ID
	case d == reports.MatchSource && strings.EqualFold(typed, ui.MatchSourceName("referrer")):
		return "referrer"
	case slices.Contains(labelled, d):
		return ui.Unlabel(typed)
	case d == "country":
		return ui.CountryCode(typed)
	case d == "referrer" && !strings.Contains(typed, "://"):
		return "https://" + typed
	}
	return typed
}

func (n ValueNames) ofFilter(f reports.Filter) string {
	values := make([]string, len(f.Values))
	for i, value := range f.Values {
		values[i] = n.Of(f.Dimension, value)
	}
	verb := " is "
	if f.Exclude {
		verb = " is not "
	}
	return DimensionName(f.Dimension) + verb + strings.Join(values, " or ")
}
