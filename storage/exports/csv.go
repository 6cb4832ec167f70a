package exports

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"tapline/storage"
	"tapline/storage/exports/spreadsheet"
)

// A part ends at whichever comes first.
const partRows, partBytes = 4000, 1 << 20

// Sheet builds a piece of a CSV file in memory, where writing cannot fail.
type Sheet struct {
	text   bytes.Buffer
	writer *csv.Writer
	cells  []string
}

// NewSheet begins a file if it is given columns, and else continues one.
func NewSheet(columns []string) *Sheet {
	s := &Sheet{}
	s.writer, _ = spreadsheet.NewWriter(&s.text, columns)
	return s
}

// Add appends a row of text, numbers, times and lists.
func (s *Sheet) Add(values ...any) {
	s.cells = s.cells[:0]
	for _, value := range values {
		s.cells = append(s.cells, cell(reflect.ValueOf(value)))
	}
	_ = s.writer.Write(s.cells)
}

func (s *Sheet) addRow(row Row) {
	fields := reflect.ValueOf(row)
	s.cells = s.cells[:0]
	for i := 1; i < fields.NumField(); i++ { // the first is the Position
		s.cells = append(s.cells, cell(fields.Field(i)))
	}
	_ = s.writer.Write(s.cells)
}

// Bytes returns the text so far.
func (s *Sheet) Bytes() []byte {
	s.writer.Flush()
	return s.text.Bytes()
}

func cell(value reflect.Value) string {
	switch value = reflect.Indirect(value); {
	case !value.IsValid(), value.Type() == reflect.TypeFor[storage.Time]() && value.IsZero():
		return ""
	case value.Type() == reflect.TypeFor[storage.JSON]():
		return spreadsheet.Guard(oneLine.Replace(value.String()))
	case value.Kind() == reflect.String:
		return spreadsheet.Guard(value.String())
	case value.Kind() == reflect.Slice:
		list, _ := json.Marshal(value.Interface()) // strings always encode
		return spreadsheet.Guard(string(list))
	}
	return fmt.Sprint(value.Interface())
}

// JSON has line breaks only between values, where a guard would spoil it.
var oneLine = strings.NewReplacer("\r", " ", "\n", " ")

// Part is a run of whole lines of a CSV file.
type Part struct {
	Text []byte
	Rows int64
	Last Position
	More bool
}

// CSV returns the lines that follow a position, with the header at the start.
func (d *Dataset) CSV(q storage.Querier, s Selection, after Position) (Part, error) {
	var header []string
	if after == (Position{}) {
		header = d.Columns
	}
	sheet, part := NewSheet(header), Part{Last: after}
	err := d.ByTime(q, s, after, partRows+1, func(row Row) error {
		if part.More = part.Rows == partRows || sheet.text.Len() >= partBytes; part.More {
			return errEnough
		}
		sheet.addRow(row)
		part.Rows, part.Last = part.Rows+1, row.Place()
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	part.Text = sheet.Bytes()
	return part, err
}
