package storage

import "database/sql/driver"

// Maps returns a query's rows by column name, for tables that are known only by
// their declarations.
func Maps(q Querier, query string, args ...any) (rows []map[string]any, err error) {
	err = EachMap(q, func(row map[string]any) error {
		rows = append(rows, row)
		return nil
	}, query, args...)
	return rows, err
}

// EachMap is Maps for rows that need not fit in memory.
func EachMap(q Querier, visit func(map[string]any) error, query string, args ...any) error {
	values, err := bindable(args)
	if err != nil {
		return err
	}
	return q.query(query, values, anyRows(func(columns []string, row []any) error {
		named := make(map[string]any, len(row))
		for i, column := range columns {
			named[column] = row[i]
		}
		return visit(named)
	}))
}

// EachRow gives a query's values as SQLite has them, for queries whose columns are chosen as
// they run. A row is overwritten by the next.
func EachRow(q Querier, visit func([]driver.Value) error, query string, args ...any) error {
	values, err := bindable(args)
	if err != nil {
		return err
	}
	return q.query(query, values, func(_ []string, row []driver.Value) error { return visit(row) })
}
