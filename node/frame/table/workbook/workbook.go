// Package workbook reads the cells of an .xlsx file as their author sees them, in bounded memory.
// Its errors are refusals that say what to do.
package workbook

import (
	"bytes"
	"iter"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"tapline/node/frame/refusal"
)

// A part above this is unzipped to a temporary file.
const inMemoryBytes = 256 << 10

var errDamaged = refusal.Invalid("The workbook is damaged or incomplete; open it in a spreadsheet and save it again")

// Memory is the process's, so one workbook is open at a time.
var turn sync.Mutex

// Book is an open workbook. It must be closed.
type Book struct {
	Sheets []Sheet

	file  *excelize.File
	parts parts
	paths map[string]string // of the sheets, by name
	notes struct {          // of the sheet that was read last
		sheet string
		list  []note
	}
}

// Sheet is one of a workbook's tables.
type Sheet struct {
	Name   string
	Hidden bool
}

// Row is a row that holds something, under the number that a spreadsheet shows.
type Row struct {
	Number int
	Cells  []Cell
}

// Cell has a date as ISO 8601, a number without its grouping, and a formula as its saved value.
type Cell struct {
	Text string
	Note
}

// Note is what a workbook knows of a cell beside its text.
type Note struct {
	Link       string // where a click on it leads
	HiddenLink bool   // a formula gives it a link that cannot be worked out
	Uncomputed bool   // it is a formula that was saved without its value
}

// Rows ends at the first error.
type Rows = iter.Seq2[Row, error]

// Open waits until no other workbook is open. With bareNumbers, no format but a date's counts.
func Open(data []byte, bareNumbers bool) (*Book, error) {
	parts, err := unpack(data)
	if err != nil {
		return nil, err
	}
	turn.Lock()
	b, opened := &Book{parts: parts, paths: map[string]string{}}, false
	defer func() {
		if !opened {
			b.Close()
		}
	}()
	if err := b.open(bareNumbers); err != nil {
		return nil, err
	}
	opened = true
	return b, nil
}

func (b *Book) open(bareNumbers bool) error {
	trimmed, err := b.parts.trimmed()
	if err != nil {
		return err
	}
	options := excelize.Options{UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: inMemoryBytes}
	if b.file, err = excelize.OpenReader(bytes.NewReader(trimmed), options); err != nil || b.file.WorkBook == nil {
		return errDamaged
	}
	targets, err := b.parts.relations(workbookPath)
	if err != nil {
		return err
	}
	for _, sheet := range b.file.WorkBook.Sheets.Sheet {
		if path := partPath(workbookPath, targets[sheet.ID]); isSheet(path) && b.parts[path] != nil {
			b.paths[sheet.Name] = path
			b.Sheets = append(b.Sheets, Sheet{sheet.Name, sheet.State != "" && sheet.State != "visible"})
		}
	}
	return plainFormats(b.file, bareNumbers)
}

// Close removes the temporary files.
func (b *Book) Close() {
	defer turn.Unlock()
	if b.file != nil {
		_ = b.file.Close() // nothing was written
	}
}

// Rows returns at most limit rows of a sheet.
func (b *Book) Rows(sheet string, limit int) Rows {
	return func(yield func(Row, error) bool) {
		if err := b.read(sheet, limit, yield); err != nil {
			yield(Row{}, err)
		}
	}
}

func (b *Book) read(sheet string, limit int, yield func(Row, error) bool) error {
	notes, err := b.notesOf(sheet)
	if err != nil {
		return err
	}
	rows, err := b.file.Rows(sheet)
	if err != nil {
		return errDamaged
	}
	defer rows.Close()
	for number := 1; limit > 0 && rows.Next(); number++ {
		texts, err := rows.Columns()
		if err != nil {
			return errDamaged
		}
		row := Row{Number: number, Cells: make([]Cell, len(texts))}
		for i, text := range texts {
			row.Cells[i].Text = b.plainDate(text)
		}
		notes.apply(&row)
		for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1].isEmpty() {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
		if len(row.Cells) == 0 {
			continue
		} else if limit--; !yield(row, nil) {
			return nil
		}
	}
	if rows.Error() != nil {
		return errDamaged
	}
	return nil
}

func (c Cell) isEmpty() bool { return strings.TrimSpace(c.Text) == "" && !c.Uncomputed }
