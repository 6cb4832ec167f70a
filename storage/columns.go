package storage

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// builtForTests is set by the linker in the binaries that e2e/harness builds.
var builtForTests string

// strictColumns is off in a release, where SELECT * can meet a column of the
// next release during a rolling deploy.
var strictColumns = testing.Testing() || builtForTests != ""

// ErrColumnMismatch means that a query and its row type disagree. Only tests see it.
var ErrColumnMismatch = errors.New("the columns do not fit the row type")

// columnChecker fails a query whose first row does not fit rowType.
type columnChecker struct {
	of      Querier
	rowType reflect.Type
}

func (c columnChecker) query(query string, values []any, visit rowVisitor) error {
	checked := false
	return c.of.query(query, values, func(columns []string, row []driver.Value) error {
		if !checked {
			if problem := misfit(c.rowType, columns); problem != "" {
				return fmt.Errorf("%w %s: %s, in %s", ErrColumnMismatch, c.rowType, problem, query)
			}
			checked = true
		}
		return visit(columns, row)
	})
}

// misfit says which column would be lost, if any. A mistyped tag or alias shows
// as one. A field with no column is no fault, since a query may select a few.
func misfit(rowType reflect.Type, columns []string) string {
	fields := fieldsOf(rowType)
	if len(fields.ordered) == 0 {
		if len(columns) > 1 {
			return "it holds one value, and there is also " + columns[1]
		}
		return ""
	}
	for i, column := range columns {
		if _, ok := fields.byColumn[column]; !ok && !skips(rowType, column) {
			return "no field takes " + column
		}
		if slices.Contains(columns[:i], column) {
			return "two columns are named " + column
		}
	}
	for _, f := range fields.ordered {
		if !slices.Equal(f.index, fields.byColumn[f.column].index) {
			return "two fields are tagged " + f.column
		}
	}
	return ""
}

// skips reports whether a struct, or one that it embeds, has no use for a column.
// It says so with a blank field:
//
//	_ struct{} `skip:"seq user_id"`
func skips(rowType reflect.Type, column string) bool {
	for i := range rowType.NumField() {
		member := rowType.Field(i)
		if slices.Contains(strings.Fields(member.Tag.Get("skip")), column) {
			return true
		}
		if member.Anonymous && member.Type.Kind() == reflect.Struct && skips(member.Type, column) {
			return true
		}
	}
	return false
}
