// Package spreadsheet writes CSV that a spreadsheet opens as it was meant, and
// never runs.
package spreadsheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// NewWriter begins a file if it is given a header, and else continues one.
func NewWriter(to io.Writer, header []string) (*csv.Writer, error) {
	w := csv.NewWriter(to)
	if w.UseCRLF = true; header == nil {
		return w, nil
	}
	if _, err := io.WriteString(to, "\uFEFF"); err != nil { // or Excel reads UTF-8 as a local code page
		return nil, err
	}
	if err := w.Write(header); err != nil {
		return w, err
	}
	return w, nil
}

// Some spreadsheets trim a cell first. Where lists are separated by semicolons,
// Excel ignores a comma's quotes and starts a cell after each semicolon and line
// break. Text that looks guarded already is guarded again, so that Unguard is exact.
var (
	innerFormula = regexp.MustCompile(`([;\r\n][\pZ\pC"]*)('*[=+@-])`)
	innerGuard   = regexp.MustCompile(`([;\r\n][\pZ\pC"]*)'('*[=+@-])`)
)

func beginsFormula(text string) bool {
	start := strings.TrimLeftFunc(strings.TrimLeft(text, "'"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return start != "" && strings.IndexByte("=+-@", start[0]) >= 0
}

// Guard puts an apostrophe before whatever a spreadsheet would take for a formula.
func Guard(text string) string {
	begins := beginsFormula(text)
	if strings.ContainsAny(text, ";\r\n") {
		text = innerFormula.ReplaceAllString(text, "$1'$2")
	}
	if begins {
		return "'" + text
	}
	return text
}

// Unguard undoes Guard.
func Unguard(cell string) string {
	if strings.ContainsAny(cell, ";\r\n") {
		cell = innerGuard.ReplaceAllString(cell, "$1$2")
	}
	if beginsFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
