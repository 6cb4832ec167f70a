package retention

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
)

// Catalog is the declarations of a whole database.
type Catalog []Table

// Declare adds a family's tables. Call it before the node serves.
func (c *Catalog) Declare(tables ...Table) {
	for _, table := range tables {
		if _, taken := c.Find(table.Name); taken {
			panic("the retention of " + table.Name + " is declared twice")
		}
		*c = append(*c, table)
	}
}

// Find returns one table's declaration.
func (c Catalog) Find(name string) (Table, bool) {
	if i := slices.IndexFunc(c, func(t Table) bool { return t.Name == name }); i >= 0 {
		return c[i], true
	}
	return Table{}, false
}

type column struct {
	Name    string `db:"name"`
	Type    string `db:"type"`
	NotNull bool   `db:"notnull"`
}

// Check returns every way in which the declarations and a schema disagree.
func (c Catalog) Check(q storage.Querier) error {
	names, err := storage.All[string](q, `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_litestream_*'`)
	problems := []error{err}
	for _, name := range names {
		if _, declared := c.Find(name); !declared {
			problems = append(problems, fmt.Errorf("table %s declares no retention", name))
		}
	}
	for _, table := range c {
		for _, problem := range table.check(q) {
			problems = append(problems, fmt.Errorf("table %s: %s", table.Name, problem))
		}
	}
	return errors.Join(problems...)
}

func (t Table) check(q storage.Querier) (problems []string) {
	demand := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Sprintf(format, args...))
		}
	}
	columns, err := storage.All[column](q, `SELECT name, type, "notnull" FROM pragma_table_info(?)`, t.Name)
	demand(err == nil, "%v", err)
	demand(t.About != "", "About is empty")

	cleared := t.BlankColumns()
	named := slices.Concat(t.AllColumns(), t.Unexported.Names(), t.Mentions.Names(), strings.Fields(t.AccountColumn()+" "+t.Order))
	selection := t.Rows().Where(t.Only).Where(t.Age)
	for _, tie := range t.Ties {
		rows := Tied[string](t, tie, 0)
		cleared, selection = append(cleared, tie.Change(rows).clear...), selection.Except(rows)
	}
	declared := map[string]int{}
	for _, name := range t.AllColumns() {
		declared[name]++
	}
	for _, c := range columns {
		demand(declared[c.Name] > 0, "column %s declares no retention", c.Name)
		demand(declared[c.Name] < 2, "column %s is declared twice", c.Name)
		demand(!c.NotNull || !slices.Contains(cleared, c.Name), "column %s is to be cleared, and is NOT NULL", c.Name)
	}
	for _, name := range slices.Concat(named, cleared) {
		demand(slices.ContainsFunc(columns, func(c column) bool { return c.Name == name }), "there is no column %s", name)
	}
	condition, args := selection.SQL()
	_, err = storage.All[int](q, `SELECT 1 FROM `+t.Name+` WHERE `+condition+` LIMIT 0`, args...)
	demand(err == nil, "its Age, Only or Ties: %v", err)

	demand(t.Age != "" || !t.Delete.Ends() && len(t.Blank) == 0, "a window needs an Age to count from")
	demand(t.Mentions == "" || t.Age != "" || t.Order != "", "Mentions need an Age or an Order to be searched by")
	demand(!t.Global || !t.Delete.PerAccount(), "a global table has no account's window")
	demand(t.Since != "" || t.Age != "expires_at" && t.Age != "updated_at" && !strings.ContainsAny(t.Age, " ("),
		"Since must say what its Age marks")
	demand(t.Fate != "" || t.Only == "", "Fate must say what becomes of the rows that Only spares")
	demand(t.Fate != "" || t.Delete.Ends() || t.Personal == "", "Fate must say how long its personal rows last")
	for _, blank := range t.Blank {
		demand(blank.After.Ends() && (!t.Global || !blank.After.PerAccount()), "a Blank needs a window that the table can have")
	}
	return problems
}
