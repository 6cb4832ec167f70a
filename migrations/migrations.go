// Package migrations holds the schema as numbered SQL files.
//
// A released file is never edited, and a new one only adds, so that nodes of
// the previous release keep working beside it. Every table has an INTEGER
// PRIMARY KEY or is WITHOUT ROWID, because VACUUM may renumber other rowids.
// Times are Unix milliseconds.
package migrations

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
)

//go:embed *.sql
var files embed.FS

// Migration is one file.
type Migration struct {
	Version int
	Name    string
	SQL     string
}

// All returns every migration of this build, in order.
func All() []Migration {
	entries, err := files.ReadDir(".")
	if err != nil {
		panic(err)
	}
	all := make([]Migration, len(entries))
	for i, entry := range entries {
		number, _, _ := strings.Cut(entry.Name(), "_")
		version, badNumber := strconv.Atoi(number)
		text, unreadable := files.ReadFile(entry.Name())
		if badNumber != nil || unreadable != nil {
			panic(fmt.Sprintf("migration %s is not a readable NNNN_name.sql", entry.Name()))
		}
		all[i] = Migration{Version: version, Name: strings.TrimSuffix(entry.Name(), ".sql"), SQL: string(text)}
	}
	return all
}
