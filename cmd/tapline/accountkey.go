package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node"
)

type regenerateKeyCommand struct {
	Username string `required:"" help:"The account."`
}

func (c *regenerateKeyCommand) Run(ctx context.Context, g *globals) error {
	key, err := ask(ctx, g, node.RegenerateKeyOp, c.Username)
	if err != nil {
		return err
	}
	return g.print(key, func(w io.Writer) {
		fmt.Fprintf(w, "The old account key of %s no longer works. The new one is shown only now:\n\n  %s\n", key.Username, key.APIKey)
	})
}
