// Package linkfile reads links from CSV files and workbooks as other services and
// people save them, and writes Tapline's own CSV. It has no clock.
package linkfile

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/links"
)

// Options overrule what a file itself suggests.
type Options struct {
	Format Format
	Dates  table.DateOrder
	Map    map[string]string // a header to a field, or to "" to drop the column
	Sheet  string            // of a workbook
}

// File is a file whose header has been found.
type File struct {
	Format  Format
	Columns []Column
	table.Table

	mapping *mapping
	dates   table.DateOrder
	fields  []*field // by column; nil for one that is dropped
	stated  fieldSet // those that have a column
}

// Row is one link of a file, or the reason that a line gave none. Its AppID and
// TemplateID are ids or names.
type Row struct {
	Line      int
	Link      links.Link
	Generated bool // its slug
	Warnings  []string
	Err       error

	format Format
	stated fieldSet
}

// Open finds the header, and maps it to fields. It knows a workbook by its content. Its error is a refusal.
func Open(data []byte, options Options) (*File, error) {
	chosen, err := options.chosen()
	if err != nil {
		return nil, err
	}
	f := &File{}
	known := func(name string) bool { return knownHeaders[fold(name)] || chosen[fold(name)] != "" }
	f.Table, err = table.Open(data, table.Search{Known: known, Suits: holdsLinks, Sheet: options.Sheet})
	if err != nil {
		return nil, err
	}
	if fold(strings.Join(f.Header.Cells, "")) == "" {
		return nil, refusal.Invalid("The file has no rows that can be read")
	}
	f.Columns = newColumns(f.Header.Cells)
	for header := range options.Map {
		if !slices.ContainsFunc(f.Columns, func(c Column) bool { return c.folded == fold(header) }) {
			return nil, refusal.Invalid("The file has no column %q; %s", header, f.DescribeHeader())
		}
	}
	f.survey()
	f.Format = cmp.Or(options.Format, detect(f.Columns))
	f.mapping = newMapping(f.Columns, f.Format, chosen)
	for _, column := range f.Columns {
		f.fields = append(f.fields, fieldNamed(column.Field))
		f.stated |= setOf(column.Field)
	}
	f.dates = cmp.Or(options.Dates, f.orderShown())
	return f, nil
}

// holdsLinks reports whether a table has slugs or destinations under their names.
func holdsLinks(t *table.Table) bool {
	if t.Known == 0 || len(t.Header.Cells) > table.MaxColumns {
		return false
	}
	m := newMapping(newColumns(t.Header.Cells), Tapline, nil)
	for range t.Body {
		return (m.hasSlugs() || m.hasTarget()) && t.Known > 1
	}
	return false
}

func (o Options) chosen() (map[string]string, error) {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return nil, refusal.Invalid("The format must be tapline, firebase, bitly or branch").About("format")
	} else if o.Dates != "" && o.Dates != table.DayFirst && o.Dates != table.MonthFirst {
		return nil, refusal.Invalid("The order of dates must be dmy or mdy").About("dates")
	}
	chosen := map[string]string{}
	for _, header := range slices.Sorted(maps.Keys(o.Map)) {
		name := o.Map[header]
		if name != "" && fieldNamed(name) == nil {
			return nil, refusal.Invalid("There is no field %q; the fields are %s", name, strings.Join(Fields(), ", "))
		} else if name != "" && slices.Contains(slices.Collect(maps.Values(chosen)), name) {
			return nil, refusal.Invalid("Two columns are mapped to %s", name)
		}
		chosen[fold(header)] = name
	}
	return chosen, nil
}

func (f *File) survey() {
	seen := 0
	for r := range f.Body {
		for i, cell := range r.Cells[:min(len(r.Cells), len(f.Columns))] {
			if cell != "" {
				f.Columns[i].survey(cell, r.Notes[i].Link, seen < rowsSampled)
			}
		}
		seen++
	}
}

// orderShown returns the order of dates if the file shows only one.
func (f *File) orderShown() table.DateOrder {
	var dayFirst, monthFirst bool
	for i, field := range f.fields {
		if field == nil {
			continue
		} else if _, isDate := field.in(&draft{}).(*storage.Time); isDate {
			dayFirst, monthFirst = dayFirst || f.Columns[i].dayFirst, monthFirst || f.Columns[i].monthFirst
		}
	}
	switch {
	case dayFirst == monthFirst:
		return ""
	case dayFirst:
		return table.DayFirst
	}
	return table.MonthFirst
}

// Check refuses a file whose links would come without their destinations.
func (f *File) Check() error {
	leads := f.mapping.leads()
	unread := f.mapping.find(func(c Column) bool { return !c.settled && c.addresses })
	switch {
	case f.mapping.doubt != "":
		return refusal.Invalid("%s", f.mapping.doubt)
	case !leads && !f.mapping.hasSlugs():
		return refusal.Invalid("No column holds the slugs or the destinations; %s. "+
			"Put a row with the names slug and target above the links, or map columns to them", f.DescribeHeader())
	case unread != nil && (!leads || f.Format == Tapline && !f.mapping.fills("target", "canonical_url")):
		return refusal.Invalid("No column holds the destinations; %s. Map one, such as %q, to target, or drop it",
			f.DescribeHeader(), unread.name())
	}
	return nil
}

// Dropped names the columns that hold values and have no field.
func (f *File) Dropped() []string {
	names := []string{}
	for _, column := range f.Columns {
		if column.Field == "" && column.Sample != "" {
			names = append(names, column.name())
		}
	}
	return names
}

// Warnings are those of the whole file.
func (f *File) Warnings() (warnings []string) {
	for _, name := range f.Unread {
		warnings = append(warnings, fmt.Sprintf("the sheet %q is not read; to import it too, choose it as the sheet", name))
	}
	for r := range f.Records {
		if r.Line >= f.Header.Line {
			break
		} else if table.Filled(r.Cells) > 1 && slices.ContainsFunc(r.Cells, webAddress.MatchString) {
			warnings = append(warnings, fmt.Sprintf("line %d is not read, since it is above the header", r.Line))
		}
	}
	if !f.mapping.hasSlugs() && len(f.Dropped()) > 0 {
		warnings = append(warnings, "slugs are generated, since no column is known to hold them; if one does, map it to slug")
	}
	if f.mapping.fills("redirect_url") && !f.mapping.has("target", "canonical_url", "data", "fallback_url", "template") {
		warnings = append(warnings, "redirect_url is only for phones; to send computers there too, map its column to target")
	}
	return warnings
}

// Rows reads the links one by one. A line with two short links gives two.
func (f *File) Rows(now storage.Time) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		made := slugMaker{}
		for r := range f.Body {
			for _, row := range f.read(r, now) {
				if row.Generated {
					row.Link.Slug = made.slugFor(&row.Link)
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}
