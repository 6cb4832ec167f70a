package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"tapline/node/operator"
)

type sqlCommand struct {
	Query string `arg:"" help:"One SELECT. Times are Unix milliseconds, and blobs are shown in hex."`
}

func (c *sqlCommand) Run(ctx context.Context, g *globals) error {
	table, err := ask(ctx, g, operator.SQLOp, c.Query)
	if err != nil {
		return err
	}
	objects := make([]map[string]operator.Cell, len(table.Rows))
	for i, row := range table.Rows {
		objects[i] = make(map[string]operator.Cell, len(row))
		for j, cell := range row {
			objects[i][table.Columns[j]] = cell
		}
	}
	return g.print(objects, func(w io.Writer) {
		if len(table.Rows) == 0 {
			fmt.Fprintln(w, "No rows.")
			return
		}
		fmt.Fprintln(w, strings.Join(table.Columns, "\t"))
		for _, row := range table.Rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = readable(cell)
			}
			fmt.Fprintln(w, strings.Join(cells, "\t"))
		}
	})
}

// readable keeps control characters escaped, since visitors wrote some of this text.
func readable(cell operator.Cell) string {
	var text string
	if cell[0] != '"' || json.Unmarshal(cell, &text) != nil {
		return string(cell)
	} else if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
