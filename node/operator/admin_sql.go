package operator

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

const maxTableRows = 1_000_000

// Table is a query's answer. Its values are SQLite's, with blobs in hex.
type Table struct {
	Columns []string
	Rows    [][]Cell
}

// Cell is one value, as JSON.
type Cell = json.RawMessage

func (c *Cluster) inspect(ctx context.Context, query string) (table Table, err error) {
	err = c.replica.DB.Inspect(ctx, query, func(columns []string, row []any) error {
		if len(table.Rows) == maxTableRows {
			return fmt.Errorf("the answer has over %d rows: add a LIMIT", maxTableRows)
		} else if table.Columns == nil {
			table.Columns = slices.Clone(columns)
		}
		cells := make([]Cell, len(row))
		for i, value := range row {
			switch v := value.(type) {
			case []byte:
				value = hex.EncodeToString(v)
			case float64:
				if math.IsInf(v, 0) {
					value = fmt.Sprint(v)
				}
			}
			if cells[i], err = json.Marshal(value); err != nil {
				return err
			}
		}
		table.Rows = append(table.Rows, cells)
		return nil
	})
	return table, err
}
