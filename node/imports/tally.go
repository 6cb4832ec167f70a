package imports

import (
	"fmt"
	"strings"
)

// Tally is what became of some links.
type Tally struct {
	Created  int       `json:"created"`
	Existing int       `json:"existing"`
	Errors   []Failure `json:"errors"`
	Warnings []Warning `json:"warnings"`
}

// Failure is a link that was not imported. Only a file has lines.
type Failure struct {
	Line  int    `json:"line,omitempty"`
	Slug  string `json:"slug"`
	Error string `json:"error"`
}

// Warning is one kind of loss, with the first lines that had it.
type Warning struct {
	Warning string `json:"warning"`
	Count   int    `json:"count"`
	Lines   []int  `json:"lines,omitempty"`
}

func (f Failure) String() string {
	switch {
	case f.Line > 0:
		return fmt.Sprintf("line %d: %s", f.Line, f.Error)
	case f.Slug != "":
		return fmt.Sprintf("%q: %s", f.Slug, f.Error)
	}
	return f.Error
}

func (w Warning) String() string {
	lines := strings.ReplaceAll(strings.Trim(fmt.Sprint(w.Lines), "[]"), " ", ", ")
	switch {
	case len(w.Lines) == 0 && w.Count == 1:
		return w.Warning
	case len(w.Lines) == 0:
		return fmt.Sprintf("%s (%d links)", w.Warning, w.Count)
	case w.Count == 1:
		return fmt.Sprintf("%s (line %s)", w.Warning, lines)
	case w.Count > len(w.Lines):
		return fmt.Sprintf("%s (lines %s and %d more)", w.Warning, lines, w.Count-len(w.Lines))
	}
	return fmt.Sprintf("%s (lines %s)", w.Warning, lines)
}
