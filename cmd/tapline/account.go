package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node"
)

type accountCommand struct {
	Create createAccountCommand `cmd:"" help:"Create an account, and print its keys."`
}

type createAccountCommand struct {
	Username string `required:"" help:"Appears in the account's links."`
	Email    string `required:"" help:"The owner's address."`
}

func (c *createAccountCommand) Run(ctx context.Context, g *globals) error {
	account, err := ask(ctx, g, node.CreateAccountOp, node.AccountRequest(*c))
	if err != nil {
		return err
	}
	return g.print(account, func(w io.Writer) {
		fmt.Fprintf(w, "Created %s.\n\nAccount key\t%s\tfor your servers; shown only now\nSDK key\t%s\tfor your apps\n\n",
			account.Username, account.APIKey, account.SDKKey)
		fmt.Fprintf(w, "To call the API with `tapline api`:\n\n  export TAPLINE_KEY=%s TAPLINE_URL=%s\n", account.APIKey, account.BaseURL)
	})
}
