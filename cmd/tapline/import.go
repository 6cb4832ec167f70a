package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/imports"
	"tapline/storage/accounts"
)

type importCommands struct {
	Import       importCommand       `cmd:"" help:"Import links from a CSV or .xlsx file: your own, or one of Firebase, Bitly or Branch."`
	ImportDectog importDecTogCommand `cmd:"" help:"Copy apps, links and history from a running DecTog, AdTo or Tapline."`
	ImportCosts  importCostsCommand  `cmd:"" help:"Import ad costs from an export of Meta, Google, TikTok or Apple, or your own file."`
	AdoptKey     adoptKeyCommand     `cmd:"" help:"Make an SDK key, site key or account key of DecTog or AdTo work here."`
	ExportLinks  exportLinksCommand  `cmd:"" help:"Print an account's links as CSV."`
}

type importDecTogCommand struct {
	URL     string `arg:"" help:"The source's address, as its SDK is given it."`
	Account string `required:"" help:"The username of the account here."`
	Key     string `required:"" env:"DECTOG_KEY,ADTO_KEY" help:"The account key at the source."`
}

func (c *importDecTogCommand) Run(ctx context.Context, g *globals) error {
	source := imports.Source{URL: c.URL, Key: c.Key}
	moved, err := ask(ctx, g, imports.DecTogOp, imports.ForAccount[imports.Source]{Username: c.Account, Request: source})
	if err != nil {
		return err
	}
	return g.report(moved, len(moved.Errors) == 0, someRefused, func(w io.Writer) {
		for _, copied := range moved.History {
			fmt.Fprintf(w, "New %s\t%d\n", strings.TrimPrefix(copied.Kind, "app-"), copied.Added)
		}
		fmt.Fprintf(w, "Apps\t%d\nTemplates\t%d\nNew links\t%d\n", moved.Apps, moved.Templates, moved.Created)
		printRest(w, moved.Tally)
	})
}

type adoptKeyCommand struct {
	Key        string   `arg:"" env:"DECTOG_KEY,ADTO_KEY" help:"dtg_pub_… or adto_pub_… joins the account's SDK keys, and …_site_… its site keys; dtg_… or adto_… replaces its account key."`
	Account    string   `required:"" help:"The account's username."`
	LinksList  bool     `help:"Let an SDK key list links, if a shipped app does that."`
	LinksWrite bool     `help:"Let an SDK key create and change permanent links."`
	Origin     []string `help:"An origin that a site key works from, such as https://www.example.com. Repeat it for more."`
}

func (c *adoptKeyCommand) Run(ctx context.Context, g *globals) error {
	offered := imports.OfferedKey{
		Key: c.Key, Grants: auth.Grants{LinksList: c.LinksList, LinksWrite: c.LinksWrite}, Origins: c.Origin,
	}
	key, err := ask(ctx, g, imports.AdoptKeyOp, imports.ForAccount[imports.OfferedKey]{
		Username: c.Account,
		Request:  offered,
	})
	if err != nil {
		return err
	}
	return g.print(key, func(w io.Writer) {
		switch key.Kind {
		case accounts.AccountKey:
			fmt.Fprintf(w, "%s… is now the only account key of %s.\n", key.Prefix, c.Account)
		case imports.SiteKey:
			fmt.Fprintf(w, "%s… is now a site key of %s.\n", key.Prefix, c.Account)
		default:
			fmt.Fprintf(w, "%s… is now an SDK key of %s.\n", key.Prefix, c.Account)
		}
	})
}

type exportLinksCommand struct {
	Account string `required:"" help:"The account's username."`
}

func (c *exportLinksCommand) Run(ctx context.Context, g *globals) error {
	file, err := ask(ctx, g, imports.ExportLinksOp, imports.ForAccount[admin.None]{Username: c.Account})
	if err == nil {
		_, err = os.Stdout.Write(file)
	}
	return err
}
