package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"tapline/node/frame/admin"
	"tapline/node/frame/fields"
)

// globals are the flags of every command.
type globals struct {
	DataDir string `env:"DATA_DIR" default:"./data" help:"The node's database, log, outbox and admin socket."`
	JSON    bool   `help:"Print JSON."`
}

// print shows result as JSON, or lets forPeople write it, with tabs between columns.
func (g *globals) print(result any, forPeople func(w io.Writer)) error {
	if g.JSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	forPeople(table)
	return table.Flush()
}

// report is print for a result that can be a failure, which scripts see in the exit status.
func (g *globals) report(result any, ok bool, failure string, forPeople func(w io.Writer)) error {
	if err := g.print(result, forPeople); err != nil || ok {
		return err
	}
	return errors.New(failure)
}

// ask runs an operation on the node, with its progress on standard error.
func ask[In, Out any](ctx context.Context, g *globals, op admin.Op[In, Out], in In) (Out, error) {
	return op.Call(admin.WithProgress(ctx, func(line string) { fmt.Fprintln(os.Stderr, line) }), g.DataDir, in)
}

// checkLimitFlag refuses what a route would. An operator's list has no maximum.
func checkLimitFlag(count int) error {
	if err := (fields.Limit{}).Check(count); err != nil {
		return fmt.Errorf("--%w", err)
	}
	return nil
}
