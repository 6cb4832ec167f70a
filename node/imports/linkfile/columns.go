package linkfile

import (
	"cmp"
	"regexp"

	"tapline/node/frame/table"
	"tapline/storage"
)

// Column is one of a file's columns.
type Column struct {
	Header string `json:"header"`
	Field  string `json:"field"` // "" if it is dropped
	Sample string `json:"-"`     // its first value

	folded     string
	settled    bool // by a field, or by the choice of none
	addresses  bool // some value looks like a web address
	branchData bool // some value is JSON with one of Branch's keys
	dayFirst   bool // some value is a date that can only be read so
	monthFirst bool
}

// ComponentName names it in the OpenAPI document.
func (Column) ComponentName() string { return "ImportColumn" }

func newColumns(headers []string) []Column {
	columns := make([]Column, len(headers))
	for i, header := range headers {
		columns[i] = Column{Header: header, folded: fold(header)}
	}
	return columns
}

// The first rows show what kind of values a column holds.
const rowsSampled = 200

var webAddress = regexp.MustCompile(`^(?:[a-zA-Z][\w+.-]*://|mailto:|tel:|sms:|(?:[\pL\pN-]+\.)+\pL{2,}(?:[/?#:]|$))`)

// survey notes what a cell tells of its column. The first rows are looked at closely.
func (c *Column) survey(cell, link string, closely bool) {
	if closely || c.Sample == "" {
		c.addresses = c.addresses || link != "" || webAddress.MatchString(cell)
		c.branchData = c.branchData || branchKey.MatchString(cell)
		c.Sample = cmp.Or(c.Sample, storage.Cut(cell, 100))
	}
	switch table.OrderShown(cell) {
	case table.DayFirst:
		c.dayFirst = true
	case table.MonthFirst:
		c.monthFirst = true
	}
}

func (c *Column) name() string { return cmp.Or(c.Header, "with no header") }
