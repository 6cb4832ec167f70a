package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"tapline/node/costs"
	"tapline/node/costs/costfile"
	"tapline/node/frame/table"
)

type importCostsCommand struct {
	File      *os.File `arg:"" help:"The file, or - for standard input."`
	Account   string   `required:"" help:"The account's username."`
	DryRun    bool     `help:"Say what would happen, and change nothing."`
	Replace   string   `help:"Which stored costs of the same days go: rows, campaigns or network."`
	Network   string   `help:"The ad network, if the file does not show it."`
	From      string   `placeholder:"YYYY-MM-DD" help:"The first day, if the file has no dates."`
	To        string   `placeholder:"YYYY-MM-DD" help:"The last day, if the file has no dates."`
	Currency  string   `help:"An ISO 4217 code, if the file has none."`
	Campaign  string   `help:"The campaign of every row, if the file names none."`
	AdAccount string   `help:"Keeps apart the campaigns of one name in several ad accounts."`
	App       string   `help:"The id, name, bundle id or package name of the app that the costs are for."`
	Dates     string   `help:"dmy or mdy: how to read 01/02/2027."`
	Decimal   string   `help:"point or comma: the decimal mark, if only 1,234 and the like show it."`
	Encoding  string   `help:"That of a file which is not Unicode, such as windows-1252."`
	Sheet     string   `help:"The name of a workbook's sheet."`
	Column    []string `sep:"none" placeholder:"HEADER=FIELD" help:"Read a column as a field, or with no field drop it. Can be repeated."`
}

func (c *importCostsCommand) Run(ctx context.Context, g *globals) error {
	data, err := readTableFile(c.File)
	if err != nil {
		return err
	}
	options := costs.Options{DryRun: c.DryRun, Replace: c.Replace, Options: costfile.Options{
		Network: c.Network, From: c.From, To: c.To, Currency: c.Currency, Campaign: c.Campaign, AdAccount: c.AdAccount, App: c.App,
		Dates: c.Dates, Decimal: c.Decimal, Encoding: c.Encoding, Sheet: c.Sheet, Columns: c.Column,
	}}
	report, err := ask(ctx, g, costs.ImportOp, costs.SentFile{Username: c.Account, Data: data, Options: options})
	if err != nil {
		return err
	}
	return g.print(report, func(w io.Writer) { printCosts(w, report) })
}

func printCosts(w io.Writer, report costs.Report) {
	fmt.Fprintf(w, "Rows\t%d\nCosts\t%s\n", report.Rows, cmp.Or(report.Added.String(), "none"))
	if report.Replaced.Campaigns > 0 {
		fmt.Fprintf(w, "Replacing\t%s\n", report.Replaced)
	}
	if report.Kept.Campaigns > 0 {
		fmt.Fprintf(w, "Keeping\t%s: %s\n", report.Kept, strings.Join(report.Kept.CampaignNames, ", "))
	}
	for _, note := range report.Notes {
		fmt.Fprintf(w, "Note\t%s\n", note)
	}
	if report.DryRun {
		fmt.Fprintln(w, "This was a dry run: nothing is stored.")
	}
}

// readTableFile reads and closes a CSV file or a workbook.
func readTableFile(file *os.File) ([]byte, error) {
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	if len(data) > table.MaxBytes {
		return nil, table.ErrTooLarge
	}
	return data, err
}
