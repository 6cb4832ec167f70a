package privacy_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tapline/storage/retention"
	"tapline/testenv/nodetest"
)

var update = flag.Bool("update", false, "rewrite the last section of docs/privacy.md")

const (
	pagePath = "../../docs/privacy.md"
	command  = "go test ./node/privacy -run TestThePage -update"
	heading  = "## Personal data by column\n"
	layout   = `
<!-- Generated: %s -->

These tables show the default windows. "The account's window" is its [retention](retention.md), and the rollups are
the daily totals. The daily sweep does most of the deleting, so a row can outlast its time by up to a day.
Deleting an account deletes its rows from every table that is kept by account.

### When rows are deleted

| Table | Holds | A row is deleted | An erasure |
|---|---|---|---|
%s
### When columns are cleared

These are all the columns that can say something about a person.

| Table | Columns | Cleared |
|---|---|---|
%s
### Columns of free text

An erasure searches these columns for [mentions](#mentions).

| Table | Columns |
|---|---|
%s
### Tables with no personal column

| Table | Holds | A row is deleted |
|---|---|---|
%s`
)

func TestThePageOfPersonalDataFollowsTheDeclarations(t *testing.T) {
	t.Parallel()
	stored, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(stored), heading)
	page := prose + heading + describeTables(nodetest.Start(t).Tables)
	if *update {
		if err := os.WriteFile(pagePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(stored) != page {
		t.Errorf("%s is out of date: run %s", pagePath, command)
	}
}

func describeTables(tables retention.Catalog) string {
	tables = slices.SortedFunc(slices.Values(tables), func(a, b retention.Table) int { return strings.Compare(a.Name, b.Name) })
	line := func(table retention.Table, cells ...string) string {
		return "| `" + table.Name + "` | " + strings.Join(cells, " | ") + " |\n"
	}
	list := func(columns retention.Columns) string { return "`" + strings.Join(columns.Names(), "`, `") + "`" }
	byName := func(a, b retention.Table) int { return strings.Compare(a.Name, b.Name) }

	var personal, columns, searched, others string
	for _, table := range slices.SortedFunc(slices.Values(tables), byName) {
		if len(table.PersonalColumns()) > 0 {
			personal += line(table, table.About, table.WhenDeleted(), table.WhenErased())
		} else {
			others += line(table, table.About, table.WhenDeleted())
		}
		for _, blank := range table.Blank {
			columns += line(table, list(blank.Columns), table.When(blank.After))
		}
		if table.Personal != "" {
			columns += line(table, list(table.Personal), "With the row.")
		}
		if table.Mentions != "" {
			searched += line(table, list(table.Mentions))
		}
	}
	return fmt.Sprintf(layout, command, personal, columns, searched, others)
}

func TestTheTablesGiveTheirTrueLives(t *testing.T) {
	t.Parallel()
	tables := nodetest.Start(t).Tables
	for name, want := range map[string]string{
		"command_results": "After 5 minutes.",
		"backlog":         "When the work is done, or 5 minutes later",
		"export_parts":    "When the file expires, 7 days after it is written.",
		"invites":         "After 1 day, counted from when it expires.",
		"login_sessions":  "After 7 days, counted from when it expires.",
		"people":          "When they delete their login.",
	} {
		if table, _ := tables.Find(name); !strings.HasPrefix(table.WhenDeleted(), want) {
			t.Errorf("%s: got %q, want %q", name, table.WhenDeleted(), want)
		}
	}
	for _, table := range tables {
		if words := table.WhenDeleted(); strings.Contains(words, " 0 ") {
			t.Errorf("%s is given no life at all: %q", table.Name, words)
		}
	}
}
