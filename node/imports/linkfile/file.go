package linkfile

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

const maxColumns = 500

// Options overrule what a file itself suggests.
type Options struct {
	Format Format
	Dates  DateOrder
	Map    map[string]string // a header to a field, or to "" to drop the column
}

// File is a file whose header has been found.
type File struct {
	Format  Format
	Columns []Column

	text      string
	separator rune
	header    record
	dates     DateOrder
	fields    []*field // by column; nil for one that is dropped
}

// Row is one link of a file, or the reason that a line gave none. Its AppID and
// TemplateID are ids or names.
type Row struct {
	Line     int
	Link     links.Link
	Warnings []string
	Err      error
}

// Open finds the header, and maps it to fields. Its error is a refusal.
func Open(data []byte, options Options) (*File, error) {
	chosen, err := options.chosen()
	if err != nil {
		return nil, err
	}
	f := &File{}
	if f.text, err = decode(data); err != nil {
		return nil, err
	}
	known := func(name string) bool { return knownHeaders[fold(name)] || chosen[fold(name)] != "" }
	f.separator, f.header = findHeader(f.text, known)
	if fold(strings.Join(f.header.cells, "")) == "" {
		return nil, refusal.Invalid("The file has no rows that can be read")
	} else if len(f.header.cells) > maxColumns {
		return nil, refusal.Invalid("The file is over the limit of %d columns", maxColumns)
	}
	for header := range options.Map {
		if !slices.ContainsFunc(f.header.cells, func(cell string) bool { return fold(cell) == fold(header) }) {
			return nil, refusal.Invalid("The file has no column %q; %s", header, f.describeHeader())
		}
	}
	f.Format = cmp.Or(options.Format, detect(f.header.cells))
	f.Columns = mapColumns(f.header.cells, f.Format, chosen)
	for _, column := range f.Columns {
		f.fields = append(f.fields, fieldNamed(column.Field))
	}
	shown := f.survey()
	f.dates = cmp.Or(options.Dates, shown)
	return f, nil
}

func (o Options) chosen() (map[string]string, error) {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return nil, refusal.Invalid("The format must be tapline, firebase, bitly or branch").About("format")
	} else if o.Dates != "" && o.Dates != DayFirst && o.Dates != MonthFirst {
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

// survey takes each column's sample, and returns the order of dates if the file shows only one.
func (f *File) survey() DateOrder {
	var dateColumns []int
	for i, field := range f.fields {
		if field == nil {
			continue
		} else if _, isDate := field.in(&draft{}).(*storage.Time); isDate {
			dateColumns = append(dateColumns, i)
		}
	}
	shown := map[DateOrder]bool{}
	for r := range f.body() {
		for i, cell := range r.cells[:min(len(r.cells), len(f.Columns))] {
			f.Columns[i].Sample = cmp.Or(f.Columns[i].Sample, storage.Cut(cell, 100))
			if slices.Contains(dateColumns, i) {
				shown[orderShown(cell)] = true
			}
		}
	}
	if delete(shown, ""); len(shown) == 1 {
		return slices.Collect(maps.Keys(shown))[0]
	}
	return ""
}

// body leaves out a header that is repeated, as in files that were joined.
func (f *File) body() iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range records(f.text, f.separator) {
			if r.line > f.header.line && !slices.Equal(r.cells, f.header.cells) && !yield(r) {
				return
			}
		}
	}
}

// Check refuses a file that lacks a column that every link needs.
func (f *File) Check() error {
	has := func(names ...string) bool {
		return slices.ContainsFunc(f.Columns, func(c Column) bool { return slices.Contains(names, c.Field) })
	}
	switch {
	case !has("slug", "short_url", "custom_url"):
		return refusal.Invalid("No column holds the slugs or short links; %s. Map one to slug or short_url",
			f.describeHeader())
	case len(f.Dropped()) > 0 && !has("target", "redirect_url", "fallback_url", "ios_url", "android_url",
		"template", "data", "deep_link_path", "ios_deep_link_path", "android_deep_link_path"):
		return refusal.Invalid("No column holds the destinations; %s. Map one to target", f.describeHeader())
	}
	return nil
}

func (f *File) describeHeader() string {
	return fmt.Sprintf("the header seems to be line %d: %q", f.header.line,
		storage.Cut(strings.Join(f.header.cells, ", "), 300))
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

// Rows reads the links one by one. A line with two short links gives two.
func (f *File) Rows(now storage.Time) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for r := range f.body() {
			for _, row := range f.read(r, now) {
				if !yield(row) {
					return
				}
			}
		}
	}
}
