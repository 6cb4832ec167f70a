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
	"tapline/node/imports/linkfile"
	"tapline/storage/accounts"
)

const (
	errorsShown = 100
	someRefused = "some links were refused, which stopped no other"
)

type importCommands struct {
	Import       importCommand       `cmd:"" help:"Import links from a CSV file of Tapline, Firebase, Bitly or Branch."`
	ImportDectog importDecTogCommand `cmd:"" help:"Copy apps, links and history from a running DecTog or Tapline."`
	AdoptKey     adoptKeyCommand     `cmd:"" help:"Make an existing SDK key or account key work here."`
	ExportLinks  exportLinksCommand  `cmd:"" help:"Print an account's links as CSV."`
}

type importCommand struct {
	File    *os.File          `arg:"" help:"The file, or - for standard input."`
	Account string            `required:"" help:"The account's username."`
	DryRun  bool              `help:"Say what would happen, and change nothing."`
	Map     map[string]string `mapsep:"none" placeholder:"HEADER=FIELD" help:"Read a column as a field, or with no field drop it. Can be repeated."`
	Format  string            `help:"tapline, firebase, bitly or branch, if the headers mislead."`
	Dates   string            `help:"dmy or mdy: how to read 01/02/2027."`
}

func (c *importCommand) Run(ctx context.Context, g *globals) error {
	defer c.File.Close()
	data, err := io.ReadAll(io.LimitReader(c.File, linkfile.MaxBytes+1))
	if err != nil {
		return err
	} else if len(data) > linkfile.MaxBytes {
		return linkfile.ErrTooLarge
	}
	options := linkfile.Options{Format: linkfile.Format(c.Format), Dates: linkfile.DateOrder(c.Dates), Map: c.Map}
	file := imports.ImportedFile{Data: data, DryRun: c.DryRun, Options: options}
	report, err := ask(ctx, g, imports.FileOp, imports.ForAccount[imports.ImportedFile]{Username: c.Account, Request: file})
	if err != nil {
		return err
	}
	return g.report(report, len(report.Errors) == 0, someRefused, func(w io.Writer) {
		fmt.Fprintf(w, "Format\t%s\n", report.Format)
		if len(report.Dropped) > 0 {
			fmt.Fprintf(w, "Dropped columns\t%s\n", strings.Join(report.Dropped, ", "))
		}
		printTally(w, report.Tally)
		if c.DryRun {
			fmt.Fprintln(w, "\nThis was a dry run: nothing has changed.")
		}
	})
}

func printTally(w io.Writer, tally imports.Tally) {
	fmt.Fprintf(w, "New links\t%d\nHere already\t%d\nRefused\t%d\n", tally.Created, tally.Existing, len(tally.Errors))
	if len(tally.Warnings)+len(tally.Errors) > 0 {
		fmt.Fprintln(w)
	}
	for _, warning := range tally.Warnings {
		fmt.Fprintf(w, "Warning: %s\n", warning)
	}
	for _, failure := range tally.Errors[:min(len(tally.Errors), errorsShown)] {
		fmt.Fprintf(w, "Refused: %s\n", failure)
	}
	if more := len(tally.Errors) - errorsShown; more > 0 {
		fmt.Fprintf(w, "And %d more, which --json lists.\n", more)
	}
}

type importDecTogCommand struct {
	URL     string `arg:"" help:"The source's address, as its SDK is given it."`
	Account string `required:"" help:"The username of the account here."`
	Key     string `required:"" env:"DECTOG_KEY" help:"The account key at the source."`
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
		fmt.Fprintf(w, "Apps\t%d\nTemplates\t%d\n", moved.Apps, moved.Templates)
		printTally(w, moved.Tally)
	})
}

type adoptKeyCommand struct {
	Key        string `arg:"" env:"DECTOG_KEY" help:"dtg_pub_… joins the account's SDK keys; dtg_… replaces its account key."`
	Account    string `required:"" help:"The account's username."`
	LinksList  bool   `help:"Let an SDK key list links, if a shipped app does that."`
	LinksWrite bool   `help:"Let an SDK key create and change permanent links."`
}

func (c *adoptKeyCommand) Run(ctx context.Context, g *globals) error {
	offered := imports.OfferedKey{Key: c.Key, Grants: auth.Grants{LinksList: c.LinksList, LinksWrite: c.LinksWrite}}
	key, err := ask(ctx, g, imports.AdoptKeyOp, imports.ForAccount[imports.OfferedKey]{
		Username: c.Account,
		Request:  offered,
	})
	if err != nil {
		return err
	}
	return g.print(key, func(w io.Writer) {
		if key.Kind == accounts.AccountKey {
			fmt.Fprintf(w, "%s… is now the only account key of %s.\n", key.Prefix, c.Account)
		} else {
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
