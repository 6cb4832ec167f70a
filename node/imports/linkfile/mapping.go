package linkfile

import (
	"fmt"
	"slices"
	"strings"

	"tapline/node/decisions/routing"
)

// mapping gives each field at most one column.
type mapping struct {
	columns []Column
	doubt   string // why a person has to choose, or ""
}

// newMapping fills in the columns' fields. Chosen goes from a folded header to a field, or to "" for none.
func newMapping(columns []Column, format Format, chosen map[string]string) *mapping {
	m := &mapping{columns: columns}
	for i := range columns {
		if field, ok := chosen[columns[i].folded]; ok {
			m.give(&columns[i], field)
			columns[i].settled = true
		}
	}
	m.placePaths()
	for _, n := range namingsOf[format] {
		for _, name := range n.names {
			// In Italian and Portuguese, Data is a date.
			if c := m.free(name); c != nil && (n.field != "data" || c.Sample == "" || c.Sample[0] == '{' || format == Branch) {
				m.give(c, n.field)
			}
		}
	}
	if target := m.column("target"); target != nil && chosen[target.folded] == "" {
		m.doubtTarget(target)
	}
	m.placeAddresses(format)
	if c := m.free(deepLinkNames...); c != nil && c.addresses && !m.hasTarget() && !routing.IsAppAddress(c.Sample) {
		m.give(c, "target")
	}
	m.give(m.free(deepLinkNames...), "deep_link_path")
	m.give(m.free(websiteNames...), "target")
	return m
}

// free returns the first column with one of the names that has no field yet, or nil.
func (m *mapping) free(names ...string) *Column {
	return m.find(func(c Column) bool { return !c.settled && slices.Contains(names, c.folded) })
}

// column returns the one that fills a field, or nil.
func (m *mapping) column(field string) *Column {
	return m.find(func(c Column) bool { return c.Field == field })
}

func (m *mapping) find(is func(Column) bool) *Column {
	if i := slices.IndexFunc(m.columns, is); i >= 0 {
		return &m.columns[i]
	}
	return nil
}

func (m *mapping) give(c *Column, field string) {
	if c != nil && m.column(field) == nil {
		c.Field, c.settled = field, true
	}
}

func (m *mapping) has(fields ...string) bool {
	return m.find(func(c Column) bool { return slices.Contains(fields, c.Field) }) != nil
}

func (m *mapping) hasSlugs() bool  { return m.has("slug", "short_url", "custom_url") }
func (m *mapping) hasTarget() bool { return m.has("target", "canonical_url", "data") }

// leads reports whether any column says where the links lead.
func (m *mapping) leads() bool {
	return m.hasTarget() || m.has("redirect_url", "fallback_url", "ios_url", "android_url", "template",
		"deep_link_path", "ios_deep_link_path", "android_deep_link_path")
}

// fills reports whether any of the fields has a column with a value.
func (m *mapping) fills(fields ...string) bool {
	return m.find(func(c Column) bool { return c.Sample != "" && slices.Contains(fields, c.Field) }) != nil
}

// placePaths is for a list of redirects, whose Source is /spring and no campaign's.
func (m *mapping) placePaths() {
	namesSlugs := slices.ContainsFunc(namingsOf[Tapline], func(n naming) bool {
		return (n.field == "slug" || n.field == "short_url") && m.free(n.names...) != nil
	})
	if c := m.free(pathNames...); c != nil && strings.HasPrefix(c.Sample, "/") && !namesSlugs && !m.hasSlugs() {
		m.give(c, "slug")
	}
}

// doubtTarget lets go of a column such as a campaign's Target, which holds an audience, if another holds the URLs.
func (m *mapping) doubtTarget(target *Column) {
	other := m.free(addressNames...)
	if m.hasSlugs() && !target.addresses && target.Sample != "" && other != nil && other.addresses {
		target.Field = ""
	}
}

// placeAddresses decides whether a column called URL or Link holds destinations or short links.
func (m *mapping) placeAddresses(format Format) {
	first := m.free(addressNames...)
	if first == nil {
		return
	}
	second := m.find(func(c Column) bool {
		return !c.settled && c.folded != first.folded && slices.Contains(addressNames, c.folded) && c.Sample != ""
	})
	switch {
	case format == Tapline && m.hasTarget() && m.isOnlyDestination(first):
		if empty := m.column("target"); empty != nil {
			empty.Field = ""
		}
		m.give(first, "target")
	case m.hasTarget():
		m.give(first, "short_url")
	case second != nil && first.Sample == "":
		m.give(second, "target")
	case second != nil:
		m.placeTwo(first, second)
	case format == Branch && !m.has("short_url"):
		m.placeBranchURL(first)
	default:
		m.give(first, "target")
	}
}

// isOnlyDestination reports whether a column is no short link, though another seemed to hold the destinations.
func (m *mapping) isOnlyDestination(c *Column) bool {
	if !c.addresses || m.fills("target") {
		return false
	}
	slug := m.column("slug")
	if slug == nil {
		return !m.has("target", "canonical_url")
	}
	_, path := splitAddress(c.Sample)
	return lastSegment(path) != slug.Sample && serviceOf(c.Sample) == ""
}

func (m *mapping) placeTwo(short, long *Column) {
	if shortness(long) > shortness(short) {
		short, long = long, short
	}
	if shortness(short) == shortness(long) {
		m.doubt = fmt.Sprintf("Either %q or %q could hold the destinations. Map one to target", short.Header, long.Header)
		return
	}
	m.give(short, "short_url")
	m.give(long, "target")
}

// shortness ranks how much a column looks like slugs or short links.
func shortness(c *Column) int {
	_, path := splitAddress(c.Sample)
	switch {
	case !c.addresses || serviceOf(c.Sample) != "":
		return 2
	case path != "" && !strings.ContainsAny(path, "/.") && !strings.Contains(c.Sample, "?"):
		return 1
	}
	return 0
}

// placeBranchURL is for a file with no other destination. Branch's own url is the
// short link, but people put its keys into sheets whose URL is the destination.
func (m *mapping) placeBranchURL(c *Column) {
	slug := m.column("slug")
	_, path := splitAddress(c.Sample)
	switch isShort := slug == nil || serviceOf(c.Sample) == Branch; {
	case isShort && m.leads():
		m.give(c, "short_url")
	case isShort || slug.folded != "slug" && (slug.Sample == "" || slug.Sample == path):
		m.doubt = fmt.Sprintf("%q could hold short links or destinations. Map it to short_url or target", c.Header)
	default:
		m.give(c, "target")
	}
}
