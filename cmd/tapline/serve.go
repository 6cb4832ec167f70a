package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"tapline/node"
	"tapline/node/demo"
	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/frame/logging"
	"tapline/node/settings"
	"tapline/storage"
)

type serveCommand struct {
	settings.Settings

	Demo bool `help:"Create the account demo, with a made-up history, and print a link that signs in to it."`
}

func (c *serveCommand) Run(ctx context.Context, g *globals) error {
	node.TuneRuntime()
	c.DataDir = g.DataDir
	// SQLite's temporary files hold rows, and can be as large as an index.
	if err := os.Setenv("SQLITE_TMPDIR", cmp.Or(os.Getenv("SQLITE_TMPDIR"), storage.ScratchDir(c.DataDir))); err != nil {
		return err
	}
	log := logging.New(os.Stderr, c.Node.LogLevel, c.Node.LogFormat == "json")
	n, err := node.Start(c.Settings, node.Options{Log: log})
	if err != nil {
		return err
	}
	log.Info("serving", "address", n.Addr, "url", n.Hosts.Base.String(), "node_id", n.Cluster.NodeID())
	go c.greet(ctx, n)
	select {
	case <-ctx.Done():
		log.Info("stopping")
	case err = <-n.Failed():
	}
	return errors.Join(err, n.Close())
}

// greet tells the operator of a new deployment what to do next.
func (c *serveCommand) greet(ctx context.Context, n *node.Node) {
	for n.Cluster.CheckCurrent(ctx) != nil {
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return
		}
	}
	if c.Demo {
		if err := offerDemo(ctx, n); err != nil && ctx.Err() == nil {
			n.Log.Error("the demo could not be made", "error", err)
		}
	} else if link := n.Accounts.SetupLink(ctx); link != "" {
		fmt.Printf("\nTapline is running. To set it up, open this link, which works once:\n\n  %s\n\n"+
			"Or create an account in another terminal:\n\n"+
			"  tapline account create --username acme --email you@example.com\n\n", link)
	}
}

// offerDemo keeps the demo of an earlier start.
func offerDemo(ctx context.Context, n *node.Node) error {
	ctx = admin.WithProgress(ctx, func(line string) { fmt.Println(line) })
	size := demo.Size{Taps: demo.UsualTaps, Days: demo.UsualDays}
	if created, err := n.Demo.Create(ctx, size); err == nil {
		fmt.Printf("\n"+partnerPageNote, created.PartnerURL)
	} else if !errors.Is(err, demo.ErrExists) {
		return err
	}
	link, err := n.Accounts.NewLoginLink(ctx, auth.Recipient{Username: demo.Username})
	if err == nil {
		fmt.Printf("\nThe demo is ready. This link signs in to it, once:\n\n  %s\n\n", link.URL)
	}
	return err
}
