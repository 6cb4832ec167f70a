package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node/accounts"
	"tapline/node/frame/auth"
)

type accountCommand struct {
	Create        createAccountCommand `cmd:"" help:"Create an account, and print its keys."`
	LoginLink     loginLinkCommand     `cmd:"" help:"Print a link that signs in to the dashboard, once."`
	RegenerateKey regenerateKeyCommand `cmd:"" help:"Replace an account's key, and print the new one."`
}

type createAccountCommand struct {
	Username string `required:"" help:"Appears in the account's links."`
	Email    string `required:"" help:"The owner's address."`
}

func (c *createAccountCommand) Run(ctx context.Context, g *globals) error {
	account, err := ask(ctx, g, accounts.CreateOp, accounts.Request(*c))
	if err != nil {
		return err
	}
	return g.print(account, func(w io.Writer) {
		fmt.Fprintf(w, "Created %s.\n\nAccount key\t%s\tfor your servers; shown only now\nSDK key\t%s\tfor your apps\n\n",
			account.Username, account.APIKey, account.SDKKey)
		fmt.Fprintf(w, "To call the API with `tapline api`:\n\n  export TAPLINE_KEY=%s TAPLINE_URL=%s\n",
			account.APIKey, account.BaseURL)
		fmt.Fprintf(w, "\nTo open the dashboard:\n\n  tapline account login-link --username %s\n", account.Username)
	})
}

type loginLinkCommand struct {
	Username string `xor:"who" required:"" help:"Sign in as this account's owner."`
	Email    string `xor:"who" required:"" help:"Sign in as the person with this address."`
	Operator bool   `help:"Also let that person see the operator's pages, from now on."`
}

func (c *loginLinkCommand) Run(ctx context.Context, g *globals) error {
	link, err := ask(ctx, g, accounts.LoginLinkOp, auth.Recipient(*c))
	if err != nil {
		return err
	}
	return g.print(link, func(w io.Writer) {
		fmt.Fprintf(w, "This link signs in as %s. It works once, within an hour:\n\n  %s\n", link.Email, link.URL)
	})
}

type regenerateKeyCommand struct {
	Username string `required:"" help:"The account."`
}

func (c *regenerateKeyCommand) Run(ctx context.Context, g *globals) error {
	key, err := ask(ctx, g, accounts.RegenerateKeyOp, c.Username)
	if err != nil {
		return err
	}
	return g.print(key, func(w io.Writer) {
		fmt.Fprintf(w, "The old account key of %s no longer works. The new one is shown only now:\n\n  %s\n",
			key.Username, key.APIKey)
	})
}
