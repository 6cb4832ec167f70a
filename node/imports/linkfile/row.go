package linkfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/branchlink"
	"tapline/node/frame/fields"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/exports/spreadsheet"
	"tapline/storage/links"
)

var totalsRow = regexp.MustCompile(`(?i)^(?:(?:sub|grand )?total[se]?|sum|summe|gesamt)$`)

// reading is one line as it is read.
type reading struct {
	draft
	stated   fieldSet // what the file says something of, if only by an empty cell
	warnings []string
}

func (r *reading) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (f *File) read(line table.Record, now storage.Time) (rows []Row) {
	r := reading{stated: f.stated}
	err := f.readLine(&r, line)
	r.switchOn(now)
	slugs := r.slugs()
	if err == nil && !Leads(&r.Link) {
		err = f.checkStray(&r, line, slugs[0])
	}
	if err != nil {
		return []Row{{Line: line.Line, Link: links.Link{Slug: slugs[0]}, Err: err}}
	}
	if f.Format != Tapline {
		r.omitEmpty()
	}
	for _, slug := range slugs {
		row := Row{Line: line.Line, Link: r.Link, Generated: !r.namesSlug(), Warnings: r.warnings}
		row.Link.Slug, row.format, row.stated = slug, f.Format, r.stated
		rows = append(rows, row)
		r.ClickCount, r.ExternalID, r.warnings = 0, "", nil
		r.stated &^= setOf("external_id")
	}
	return rows
}

// omitEmpty is for another service's file, which has all of its columns whether they were used or not.
// An empty cell there is no wish to clear what has been set here since.
func (r *reading) omitEmpty() {
	for i := range allFields {
		if reflect.ValueOf(allFields[i].in(&r.draft)).Elem().IsZero() {
			r.stated &^= 1 << i
		}
	}
}

// checkStray refuses a row with no destination that is probably no link.
func (f *File) checkStray(r *reading, line table.Record, slug string) error {
	switch {
	case len(line.Cells) < len(f.Columns):
		return fmt.Errorf("the row has %d of the header's %d cells, and no destination", len(line.Cells), len(f.Columns))
	case (r.shortURL == "" || string(r.shortURL) == slug) && totalsRow.MatchString(slug):
		return errors.New("this looks like a row of totals, and has no destination")
	case !r.namesSlug() && r.ExternalID == "":
		return errors.New("the row has neither a slug nor a destination")
	}
	return nil
}

// readLine reads the cells and the data of a bad line too, since either may
// hold the slug by which the line is reported.
func (f *File) readLine(r *reading, line table.Record) error {
	badCell := f.readCells(r, line)
	badData := r.readData(f.dates)
	switch {
	case line.Err != nil:
		return line.Err
	case badCell != nil:
		return badCell
	case badData != nil:
		return badData
	}
	return r.settle(f)
}

func (f *File) readCells(r *reading, line table.Record) error {
	if err := f.CheckWidth(line); err != nil {
		return err
	}
	for i, cell := range line.Cells[:min(len(line.Cells), len(f.Columns))] {
		if f.fields[i] == nil {
			continue
		}
		value, err := r.valueOf(spreadsheet.Unguard(cell), line.Notes[i], f.fields[i])
		if err == nil && value != "" {
			err = f.fields[i].read(&r.draft, value, f.dates)
		}
		if err != nil && f.fields[i].is(note) {
			r.warn("%s is dropped where it %v", f.Columns[i].Header, err)
		} else if err != nil {
			return fmt.Errorf("%s %q %w", f.Columns[i].Header, storage.Cut(cell, 60), err)
		}
	}
	return nil
}

// readData reads Branch's link data: the keys that it defines are fields, and
// the app's own become metadata.
func (r *reading) readData(order table.DateOrder) error {
	if r.data == "" {
		return nil
	}
	data, err := fields.Parse([]byte(r.data))
	if err != nil {
		return errors.New("data is not a JSON object")
	}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(data)), branchlink.IsAppsOwn)
	for _, column := range newMapping(newColumns(keys[:min(len(keys), table.MaxColumns)]), Branch, nil).columns {
		value := string(data[column.Header])
		_ = json.Unmarshal(data[column.Header], &value) // anything but a string stays JSON
		if !data.Has(column.Header) {
			continue
		} else if column.Field == "" {
			r.warn("%s in data is dropped", storage.Cut(column.Header, 60))
		} else if err := fieldNamed(column.Field).read(&r.draft, strings.TrimSpace(value), order); err != nil {
			return fmt.Errorf("%s in data %w", column.Header, err)
		}
		r.stated |= setOf(column.Field)
	}
	maps.DeleteFunc(data, func(key string, _ json.RawMessage) bool { return !branchlink.IsAppsOwn(key) })
	if len(data) == 0 {
		return nil
	} else if r.Metadata != "" {
		r.warn("your own keys in data are dropped where the row has metadata too")
		return nil
	}
	own, err := json.Marshal(data)
	r.Metadata, r.stated = storage.JSON(own), r.stated|setOf("metadata")
	return err
}
