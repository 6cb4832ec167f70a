package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"tapline/node"
	"tapline/node/admin"
)

type clusterCommand struct {
	Verify verifyCommand  `cmd:"" help:"Check that every node holds the same rows."`
	Vacuum vacuumCommands `embed:""`
}

type verifyCommand struct{}

func (verifyCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, node.VerifyOp, admin.None{})
	if err != nil {
		return err
	}
	err = g.print(result, func(w io.Writer) {
		for _, n := range result.Nodes {
			switch {
			case n.OK:
				fmt.Fprintf(w, "%s\tagrees at index %d\n", n.ID, result.Index)
			case n.Error != "":
				fmt.Fprintf(w, "%s\tnot checked: %s\n", n.ID, n.Error)
			case n.Healing:
				fmt.Fprintf(w, "%s\tdiffers in %s, and is taking a fresh copy\n", n.ID, strings.Join(n.Differs, ", "))
			default:
				fmt.Fprintf(w, "%s\tdiffers in %s\n", n.ID, strings.Join(n.Differs, ", "))
			}
		}
	})
	if err == nil && !result.OK {
		return errors.New("the nodes are not known to agree")
	}
	return err
}
