package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table/workbook"
)

// The limits of a file.
const (
	MaxBytes   = 64 << 20
	MaxLines   = 500_000
	MaxColumns = 500

	MaxRowBytes = 1 << 20 // above the largest link; a row of commas takes 40 times its size to read
)

// ErrTooLarge refuses a file over MaxBytes.
var ErrTooLarge = refusal.Invalid("The file is over the limit of %d MB; split it", MaxBytes>>20)

var (
	errManyLines   = refusal.Invalid("The file is over the limit of %d lines; split it", MaxLines)
	errManyColumns = refusal.Invalid("The file is over the limit of %d columns", MaxColumns)
)

// PlainLineEnds ends each line as the cells of a table do, with \n. A strings.Replacer would copy a large file several times.
func PlainLineEnds(text string) string {
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return text
}

func decode(data []byte) (string, error) {
	decoded := bytes.TrimPrefix(data, []byte("\uFEFF"))
	var err error
	if !utf8.Valid(decoded) { // most files are spared a copy
		decoded, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	}
	decoded, _, hasZero := bytes.Cut(decoded, []byte{0})
	if err != nil || hasZero {
		return "", refusal.Invalid(
			`Line %d is not text in UTF-8, or in UTF-16 with a byte order mark; save the file as "CSV UTF-8" or .xlsx`,
			bytes.Count(decoded, []byte("\n"))+1)
	}
	text := PlainLineEnds(string(decoded))
	if strings.Count(strings.TrimRight(text, "\n"), "\n") >= MaxLines {
		return "", errManyLines
	}
	return text, nil
}

// Record is a row that is not blank, with its cells trimmed.
type Record struct {
	Line  int
	Cells []string
	Notes map[int]workbook.Note // of a workbook's cells, by column
	Err   error
}

// What can be wrong with a Record.
var (
	errOpenQuote = errors.New("a quoted cell does not end where it should; double each quote inside a cell")
	ErrLongRow   = errors.New("the row is over the limit of 1 MB")
)

// records goes on at the next line after a bad quote, which would otherwise
// swallow the rows below it.
func records(text string, separator rune) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		text := text // each pass begins at the top
		reader, skipped := newReader(text, separator), 0
		for {
			cells, err := reader.next()
			if errors.Is(err, io.EOF) {
				return
			}
			r := Record{Cells: cells}
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				var line string
				for range bad.StartLine {
					line, text, _ = strings.Cut(text, "\n")
				}
				skipped += bad.StartLine
				r, reader = Record{Line: skipped, Err: errOpenQuote}, newReader(text, separator)
				if errors.Is(err, ErrLongRow) || len(line) >= MaxRowBytes {
					r.Err = ErrLongRow
				} else if errors.Is(err, csv.ErrBareQuote) && bad.Line == bad.StartLine { // as in 5" screen
					lenient := newReader(line, separator)
					lenient.LazyQuotes = true
					r.Cells, r.Err = lenient.next()
				}
			} else {
				r.Line, _ = reader.FieldPos(0)
				r.Line += skipped
			}
			for i, cell := range r.Cells {
				r.Cells[i] = strings.TrimSpace(cell)
			}
			if (r.Err != nil || Filled(r.Cells) > 0) && !yield(r) {
				return
			}
		}
	}
}

type rowReader struct {
	*csv.Reader
	source *io.LimitedReader
}

func newReader(text string, separator rune) rowReader {
	source := &io.LimitedReader{R: strings.NewReader(text)}
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return rowReader{reader, source}
}

// next is Read, with a csv.ParseError for a row over MaxRowBytes.
func (r rowReader) next() ([]string, error) {
	r.source.N = MaxRowBytes
	cells, err := r.Read()
	if err == nil && r.source.N == 0 {
		line, _ := r.FieldPos(0)
		return nil, &csv.ParseError{StartLine: line, Err: ErrLongRow}
	}
	return cells, err
}

// Filled counts the cells that are not empty.
func Filled(cells []string) (count int) {
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}
