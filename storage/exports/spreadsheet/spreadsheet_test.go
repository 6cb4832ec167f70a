package spreadsheet

import (
	"regexp"
	"testing"
)

func FuzzNoCellIsAFormulaAndTextComesBack(f *testing.F) {
	for _, text := range []string{"=1+1", " \t+49", "'=1", "''-", "'quoted'", "a;=1", "a;'=1", "a\n\"@b", "\n=1", "'\n'=1", `{"a":";-1"}`} {
		f.Add(text)
	}
	formula := regexp.MustCompile(`(^\s*|[;\r\n][\s"]*)[=+@-]`)
	f.Fuzz(func(t *testing.T, text string) {
		if cell := Guard(text); formula.MatchString(cell) || Unguard(cell) != text {
			t.Errorf("%q is written as %q, and read as %q", text, cell, Unguard(cell))
		}
	})
}
