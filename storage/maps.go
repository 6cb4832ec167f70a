package storage

// Maps returns a query's rows by column name, for tables that are known only by
// their declarations.
func Maps(q Querier, query string, args ...any) ([]map[string]any, error) {
	values, err := bindable(args)
	if err != nil {
		return nil, err
	}
	var rows []map[string]any
	err = q.query(query, values, anyRows(func(columns []string, row []any) error {
		named := make(map[string]any, len(row))
		for i, column := range columns {
			named[column] = row[i]
		}
		rows = append(rows, named)
		return nil
	}))
	return rows, err
}
