package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node/demo"
)

const partnerPageNote = "What a partner of the demo sees, with no login:\n\n  %s\n"

type demoCommands struct {
	Demo demoCommand `cmd:"" help:"Create the account demo, with a made-up history that ends now."`
}

type demoCommand struct {
	Taps int `default:"20000" help:"How many taps."`
	Days int `default:"90" help:"How many days they cover."`
}

func (c *demoCommand) Run(ctx context.Context, g *globals) error {
	account, err := ask(ctx, g, demo.Op, demo.Size(*c))
	if err != nil {
		return err
	}
	return g.print(account, func(w io.Writer) {
		fmt.Fprintf(w, "Created %s.\n\nAccount key\t%s\tshown only now\nSDK key\t%s\n\n",
			account.Username, account.APIKey, account.SDKKey)
		fmt.Fprintf(w, partnerPageNote+"\n", account.PartnerURL)
		fmt.Fprintf(w, "To see it in the dashboard:\n\n  tapline account login-link --username %s\n", account.Username)
	})
}
