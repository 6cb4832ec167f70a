package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node/operator"
)

type deadLettersCommand struct {
	List   listDeadLettersCommand   `cmd:"" default:"withargs" help:"List them, newest first."`
	Replay replayDeadLettersCommand `cmd:"" help:"Apply them again."`
}

type listDeadLettersCommand struct {
	Limit uint16 `default:"100" help:"How many to list."`
}

func (c listDeadLettersCommand) Run(ctx context.Context, g *globals) error {
	if err := checkLimitFlag(int(c.Limit)); err != nil {
		return err
	}
	letters, err := ask(ctx, g, operator.DeadLettersOp, int(c.Limit))
	if err != nil {
		return err
	}
	return g.print(letters, func(w io.Writer) {
		if len(letters) == 0 {
			fmt.Fprintln(w, "There are no dead letters.")
			return
		}
		fmt.Fprintln(w, "ID\tSET ASIDE\tKIND\tBYTES\tERROR")
		for _, letter := range letters {
			fmt.Fprintf(w, "%d\t%s\t%d\t%d\t%q\n", letter.ID, letter.CreatedAt, letter.Kind, letter.Bytes, letter.Error)
		}
	})
}

type replayDeadLettersCommand struct {
	IDs []int64 `arg:"" optional:"" name:"id" help:"Which ones. Default: all."`
}

func (c replayDeadLettersCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, operator.ReplayOp, c.IDs)
	if err != nil {
		return err
	}
	const failure = "some records still cannot be applied: `tapline cluster dead-letters` says why"
	return g.report(result, result.Failed == 0, failure, func(w io.Writer) {
		fmt.Fprintf(w, "%d applied, %d failed again.\n", result.Replayed, result.Failed)
	})
}
