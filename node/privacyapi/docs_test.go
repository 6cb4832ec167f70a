package privacyapi_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tapline/node/nodetest"
	"tapline/storage/retention"
)

var update = flag.Bool("update", false, "rewrite the last section of docs/privacy.md")

const (
	pagePath = "../../docs/privacy.md"
	command  = "go test ./node/privacyapi -run TestThePage -update"
	heading  = "## Personal data by column\n"
	preface  = "\nEvery column that can say something about a person, with the default windows.\n" +
		"This section is generated from the tables' declarations by `" + command + "`.\n\n" +
		"| Table | Columns | Cleared after | Row deleted after | Erased with |\n|---|---|---|---|---|\n"
)

func TestThePageOfPersonalDataFollowsTheDeclarations(t *testing.T) {
	t.Parallel()
	byName := func(a, b retention.Table) int { return strings.Compare(a.Name, b.Name) }
	stored, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(stored), heading)
	page := prose + heading + preface
	searched := "\nAn erasure searches these columns for [mentions](#mentions).\n\n| Table | Columns |\n|---|---|\n"
	for _, table := range slices.SortedFunc(slices.Values(nodetest.Start(t).Tables), byName) {
		page += describe(table)
		if table.Mentions != "" {
			searched += fmt.Sprintf("| `%s` | `%s` |\n", table.Name, strings.Join(table.Mentions.Names(), "`, `"))
		}
	}
	page += searched
	if *update {
		if err := os.WriteFile(pagePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(stored) != page {
		t.Errorf("%s is out of date: run %s", pagePath, command)
	}
}

func describe(table retention.Table) (lines string) {
	var erasedWith []string
	for _, subject := range []retention.Subject{retention.Customer, retention.Device, retention.Install, retention.Click} {
		if slices.ContainsFunc(table.TiesTo(subject), func(tie retention.Tie) bool {
			return tie.Effect != retention.Unlink || slices.Contains(table.Personal.Names(), tie.By)
		}) {
			erasedWith = append(erasedWith, string(subject))
		}
	}
	deleted := table.Delete.String()
	if table.Only != "" {
		deleted += ", if `" + table.Only + "`"
	}
	name := "`" + table.Name + "`: " + table.About
	for _, group := range append([]retention.Blank{{Columns: table.Personal}}, table.Blank...) {
		if columns := group.Columns.Names(); len(columns) > 0 {
			lines += fmt.Sprintf("| %s | `%s` | %s | %s | %s |\n", name, strings.Join(columns, "`, `"), group.After, deleted, strings.Join(erasedWith, ", "))
			name = "`" + table.Name + "`"
		}
	}
	return lines
}
