package table

import (
	"bytes"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table/workbook"
)

// Sheets is what became of a workbook's sheets.
type Sheets struct {
	Sheet  string   // the one that is read
	Unread []string // the others that hold anything
}

// IsWorkbook is also true of the old format, which is refused by name.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte(workbook.ZipMark)) || bytes.HasPrefix(data, []byte(workbook.CompoundMark))
}

// workbookTable reads the named sheet, or else the first visible one that suits.
func workbookTable(data []byte, search Search) (Table, error) {
	named, known := search.Sheet, search.Known
	book, err := workbook.Open(data, search.Amounts)
	if err != nil {
		return Table{}, err
	}
	defer book.Close()

	var sheets Sheets
	var best Table
	for _, sheet := range book.Sheets {
		top, err := sheetTable(book.Rows(sheet.Name, headerSearch+2), known)
		if err != nil {
			return Table{}, err
		} else if top.Header.Cells == nil {
			continue
		}
		sheets.Unread = append(sheets.Unread, sheet.Name)
		better := !sheet.Hidden && !search.Suits(&best) && (search.Suits(&top) || top.fitsBetter(&best))
		if named == "" && better || named != "" && strings.EqualFold(sheet.Name, named) {
			best, sheets.Sheet = top, sheet.Name
		}
	}
	switch {
	case len(sheets.Unread) == 0:
		return Table{}, nil
	case sheets.Sheet == "" && named != "":
		return Table{}, refusal.Invalid("The workbook has no sheet %q with rows; it has %q", named, sheets.Unread)
	case sheets.Sheet == "":
		return Table{}, refusal.Invalid("Only hidden sheets have rows: %q. Unhide or choose one", sheets.Unread)
	}
	sheets.Unread = slices.DeleteFunc(sheets.Unread, func(name string) bool { return name == sheets.Sheet })
	whole, err := sheetTable(book.Rows(sheets.Sheet, MaxLines+1), known)
	whole.Sheets = sheets
	return whole, err
}

// keptRow has its cells in one text, which takes a fraction of a list's memory.
type keptRow struct {
	line  int
	cells string
	notes []placedNote
}

type placedNote struct {
	column int
	workbook.Note
}

const cellSeparator = "\x00"

func sheetTable(rows workbook.Rows, known func(name string) bool) (Table, error) {
	var t Table
	var kept []keptRow
	width := 0
	for row, err := range rows {
		if err != nil {
			return t, err
		}
		k, cells := keptRow{line: row.Number}, make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = strings.TrimSpace(PlainLineEnds(strings.ReplaceAll(cell.Text, cellSeparator, "")))
			if cell.Note != (workbook.Note{}) {
				k.notes, t.Bytes = append(k.notes, placedNote{i, cell.Note}), t.Bytes+len(cell.Link)+noteBytes
			}
		}
		k.cells = strings.Join(cells, cellSeparator)
		kept, t.Bytes, width = append(kept, k), t.Bytes+len(k.cells), max(width, len(cells))
		switch {
		case len(kept) > MaxLines:
			return t, errManyLines
		case width > MaxColumns:
			return t, errManyColumns
		case t.Bytes > MaxBytes:
			return t, errMuchText
		}
	}
	t.Records = func(yield func(Record) bool) {
		for _, k := range kept {
			if r := k.record(width); (Filled(r.Cells) > 0 || r.uncomputed()) && !yield(r) {
				return
			}
		}
	}
	t.findHeader(known)
	return t, nil
}

const noteBytes = 32

var errMuchText = refusal.Invalid("The sheet is over the limit of %d MB of text; split it", MaxBytes>>20)

func (k keptRow) record(width int) Record {
	r := Record{Line: k.line, Cells: slices.AppendSeq(make([]string, 0, width), strings.SplitSeq(k.cells, cellSeparator))}
	r.Cells = r.Cells[:width] // a workbook leaves empty cells out
	if len(k.notes) > 0 {
		r.Notes = make(map[int]workbook.Note, len(k.notes))
	}
	for _, note := range k.notes {
		r.Notes[note.column] = note.Note
	}
	if len(k.cells) > MaxRowBytes {
		r.Err = ErrLongRow
	}
	return r
}

func (r Record) uncomputed() bool {
	for _, note := range r.Notes {
		if note.Uncomputed {
			return true
		}
	}
	return false
}
