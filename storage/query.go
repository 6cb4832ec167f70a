package storage

import (
	"database/sql/driver"
	"errors"
	"reflect"
)

// Querier is something to read from: DB.Reader, DB.View or a Tx. Rows never
// leave the functions below, so none can be left open.
type Querier interface {
	query(query string, values []any, visit rowVisitor) error
}

type rowVisitor func(columns []string, row []driver.Value) error

var errEnough = errors.New("enough rows")

// Each calls visit with every row of a query. T is a struct whose `db` tags
// name columns, or the type of the query's only column.
//
// Columns that T lacks are ignored and fields that the query lacks stay zero,
// so SELECT * works on the schema before and after a migration. Tests know one
// schema, and there a column that T lacks is an error, unless T skips it:
// see columns.go.
func Each[T any](q Querier, visit func(T) error, query string, args ...any) error {
	values, err := bindable(args)
	if err != nil {
		return err
	}
	fields := fieldsOf(reflect.TypeFor[T]())
	if strictColumns {
		q = columnChecker{q, reflect.TypeFor[T]()}
	}
	return q.query(query, values, func(columns []string, row []driver.Value) error {
		var item T
		if err := fields.scan(reflect.ValueOf(&item).Elem(), columns, row); err != nil {
			return err
		}
		return visit(item)
	})
}

// All returns every row of a query, as Each reads them. It never returns a nil
// slice with a nil error, so an empty result is [] in JSON.
func All[T any](q Querier, query string, args ...any) ([]T, error) {
	items := []T{}
	err := Each(q, func(item T) error {
		items = append(items, item)
		return nil
	}, query, args...)
	return items, err
}

// One returns the first row of a query, as Each reads it, or ErrNotFound.
func One[T any](q Querier, query string, args ...any) (first T, err error) {
	err = Each(q, func(item T) error {
		first = item
		return errEnough
	}, query, args...)
	switch {
	case errors.Is(err, errEnough):
		return first, nil
	case err == nil:
		return first, ErrNotFound
	}
	return first, err
}

// Optional turns One's answer into a pointer that is nil for ErrNotFound.
func Optional[T any](item T, err error) (*T, error) {
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &item, nil
}

func anyRows(visit func(columns []string, row []any) error) rowVisitor {
	return func(columns []string, row []driver.Value) error {
		values := make([]any, len(row))
		for i, value := range row {
			values[i] = value
		}
		return visit(columns, values)
	}
}
