package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"tapline/node"
	"tapline/node/admin"
)

type vacuumCommands struct {
	Vacuum vacuumCommand `cmd:"" help:"Rewrite every node's files, one node at a time, so that no byte of erased data is left."`
}

type vacuumCommand struct{}

func (vacuumCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, node.VacuumOp, admin.None{})
	if err != nil {
		return err
	}
	return g.report(result, result.OK, "not every node was vacuumed", func(w io.Writer) {
		for _, n := range result.Nodes {
			fmt.Fprintf(w, "%s\t%s\n", n.ID, cmp.Or(n.Error, "vacuumed"))
		}
	})
}
