// Package table reads rows from CSV files and workbooks as other services and people save them.
// It has no clock, and no I/O but the temporary files of a large workbook.
package table

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/storage"
)

// How many rows of titles and notes can stand above the header.
const headerSearch = 50

// Table is the rows of a text file or of one sheet.
type Table struct {
	Records   iter.Seq[Record]
	Header    Record
	Known     int  // how many of the header's names
	Separator rune // of a text file
	Bytes     int  // of the text that it keeps, which for a workbook is not the file's size
	Sheets
}

// Search says which table of a file is wanted.
type Search struct {
	Known func(name string) bool // whether a cell can be a header's
	Suits func(*Table) bool      // whether a sheet, of which it gets the top, is the one to read
	Sheet string                 // the name of that sheet, if the caller knows it
	// Amounts has a workbook give each number in full, and not as a format such as $0 shows it.
	Amounts bool
}

// Open finds the header. It knows a workbook by its content. Its error is a refusal.
func Open(data []byte, search Search) (t Table, err error) {
	switch {
	case len(data) > MaxBytes:
		return t, ErrTooLarge
	case IsWorkbook(data):
		t, err = workbookTable(data, search)
	case search.Sheet != "":
		return t, refusal.Invalid("The file is text, and has no sheet %q", search.Sheet).About("sheet")
	default:
		t, err = textTable(data, search.Known)
	}
	if len(t.Header.Cells) > MaxColumns {
		return Table{}, errManyColumns
	}
	return t, err
}

// DescribeHeader is for a message about a column that is missing.
func (t *Table) DescribeHeader() string {
	where := fmt.Sprintf("line %d", t.Header.Line)
	if t.Sheet != "" {
		where = fmt.Sprintf("row %d of the sheet %q", t.Header.Line, t.Sheet)
	}
	return fmt.Sprintf("the header seems to be %s: %q", where, storage.Cut(strings.Join(t.Header.Cells, ", "), 300))
}

// CheckWidth refuses a row that has values beyond the header's last column.
func (t *Table) CheckWidth(r Record) error {
	if width := len(t.Header.Cells); len(r.Cells) > width && Filled(r.Cells[width:]) > 0 {
		return fmt.Errorf("the row has %d cells and the header %d; put quotes around a cell that holds %q", len(r.Cells), width, t.Separator)
	}
	return nil
}

// findHeader takes the row with the most known names, and among equals the first with the most cells.
func (t *Table) findHeader(known func(name string) bool) {
	seen := 0
	for r := range t.Records {
		names := map[string]bool{} // a row of values can repeat a word
		for _, cell := range r.Cells {
			if len(cell) < maxNameBytes && known(cell) {
				names[cell] = true
			}
		}
		if other := (Table{Header: r, Known: len(names)}); other.fitsBetter(t) {
			t.Header, t.Known = r, other.Known
		}
		if seen++; seen > headerSearch {
			break
		}
	}
}

const maxNameBytes = 1000

func (t *Table) fitsBetter(than *Table) bool {
	return slices.Compare([]int{t.Known, Filled(t.Header.Cells)}, []int{than.Known, Filled(than.Header.Cells)}) > 0
}

// textTable reads a text file with the separator that gives the best header.
func textTable(data []byte, known func(name string) bool) (Table, error) {
	text, err := decode(data)
	if err != nil {
		return Table{}, err
	}
	var best Table
	for _, separator := range ",;\t|" {
		candidate := Table{Records: records(text, separator), Separator: separator, Bytes: len(text)}
		if candidate.findHeader(known); candidate.fitsBetter(&best) {
			best = candidate
		}
	}
	return best, nil
}

// Body leaves out a header that is repeated, as in files that were joined.
func (t *Table) Body(yield func(Record) bool) {
	for r := range t.Records {
		if r.Line > t.Header.Line && !slices.Equal(r.Cells, t.Header.Cells) && !yield(r) {
			return
		}
	}
}
