// Package glossary says what the API's fields mean, and which values they take.
//
// Its text files hold entries under headings. An indented line continues an entry.
//
//	[*]
//	slug: For every component, so only for a word that has one meaning.
//
//	[Link Temp*]
//	id: For these components, in place of an entry under [*].
//
// MCP's tools get only an entry's first sentence, which must therefore stand alone.
package glossary

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// Paths is the heading of path parameters. Each is named by its path up to itself, as in apps/:id.
const Paths = "paths"

// Entry describes a field.
type Entry struct {
	Components []string // patterns of their names
	Field      string
	Text       string
}

//go:embed *.txt
var files embed.FS

// Entries returns all of them, by field.
var Entries = sync.OnceValue(func() map[string][]*Entry {
	entries := map[string][]*Entry{}
	names, _ := fs.Glob(files, "*.txt") // the pattern is sound
	for _, name := range names {
		text, _ := files.ReadFile(name) // it is embedded
		for _, entry := range parse(string(text)) {
			entries[entry.Field] = append(entries[entry.Field], entry)
		}
	}
	return entries
})

func parse(text string) (entries []*Entry) {
	var components []string
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\n  ", " "), "\n") {
		switch {
		case line == "":
		case strings.HasPrefix(line, "["):
			components = strings.Fields(strings.Trim(line, "[]"))
		default:
			field, text, _ := strings.Cut(line, ": ")
			entries = append(entries, &Entry{components, field, text})
		}
	}
	return entries
}

func (e *Entry) covers(component string) bool {
	return slices.ContainsFunc(e.Components, func(pattern string) bool {
		matched, _ := path.Match(pattern, component) // a bad pattern leaves its entries unused, which a test finds
		return matched
	})
}

// Find returns the entry for a component's field, or nil.
func Find(component, field string) (general *Entry) {
	for _, entry := range Entries()[field] {
		if slices.Contains(entry.Components, "*") {
			general = entry
		} else if entry.covers(component) {
			return entry
		}
	}
	return general
}

// Describe returns what a component's field means, or nothing.
func Describe(component, field string) string { return cmp.Or(Find(component, field), &Entry{}).Text }
