package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"tapline/node/frame/table"
	"tapline/node/frame/web"
	"tapline/node/imports"
	"tapline/node/imports/linkfile"
)

// A node that has no primary, or is busy with another large file, is waited for this long.
const importPatience = 2 * time.Minute

type importCommand struct {
	File    *os.File          `arg:"" help:"The file, or - for standard input."`
	Account string            `help:"The account's username, on a node's machine. Without it, the file goes to --url with --key."`
	Server  server            `embed:""`
	DryRun  bool              `help:"Say what would happen, and change nothing."`
	Update  bool              `help:"Change the links that differ from their rows. An empty cell clears its field."`
	Map     map[string]string `mapsep:"none" placeholder:"HEADER=FIELD" help:"Read a column as a field, or with no field drop it. Can be repeated."`
	Sheet   string            `help:"The name of a workbook's sheet."`
	Format  string            `help:"tapline, firebase, bitly or branch, if the headers mislead."`
	Dates   string            `help:"dmy or mdy: how to read 01/02/2027."`
}

func (c *importCommand) Run(ctx context.Context, g *globals, parsed *kong.Context) error {
	namesServer := slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool {
		return p.Flag != nil && !p.Resolved && (p.Flag.Name == "url" || p.Flag.Name == "key")
	})
	if c.Account != "" && namesServer {
		return errors.New("--account is for a node on this machine, and a key names its own account: leave one out")
	} else if c.Account == "" && c.Server.Key == "" {
		return errors.New("give the account key with --key or TAPLINE_KEY, or on a node's machine name the --account")
	}
	data, err := readTableFile(c.File)
	if err != nil {
		return err
	}
	file := imports.ImportedFile{
		Data: data, Mode: imports.Mode{DryRun: c.DryRun, Update: c.Update},
		Options: linkfile.Options{
			Format: linkfile.Format(c.Format), Dates: table.DateOrder(c.Dates), Map: c.Map, Sheet: c.Sheet,
		},
	}
	var report imports.Report
	if c.Account != "" {
		report, err = ask(ctx, g, imports.FileOp, imports.ForAccount[imports.ImportedFile]{Username: c.Account, Request: file})
	} else {
		report, err = c.upload(ctx, &file)
	}
	if err != nil {
		return err
	}
	if c.Update && !report.Update {
		return errors.New("the running node is of a release without --update, and has only added the new links")
	}
	failure := someRefused
	if report.Stopped {
		failure = report.Errors[len(report.Errors)-1].Error
	}
	return g.report(report, len(report.Errors) == 0, failure, func(w io.Writer) { printReport(w, &report) })
}

// upload tries again while the node asks for that, which is safe since no link is made twice.
func (c *importCommand) upload(ctx context.Context, file *imports.ImportedFile) (imports.Report, error) {
	for giveUp := time.Now().Add(importPatience); ; {
		report, wait, err := c.uploadOnce(ctx, file)
		if wait == 0 || time.Now().Add(wait).After(giveUp) {
			return report, err
		}
		fmt.Fprintf(os.Stderr, "%v; trying again in %s\n", err, wait)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return report, ctx.Err()
		}
	}
}

func (c *importCommand) uploadOnce(
	ctx context.Context, file *imports.ImportedFile,
) (report imports.Report, wait time.Duration, err error) {
	// With Expect, a wrong key is answered before a large file is sent, and not by a broken pipe.
	header := http.Header{"Content-Type": {"application/octet-stream"}, "Expect": {"100-continue"}}
	response, err := c.Server.call(ctx, http.MethodPost, imports.Path+"?"+file.Query().Encode(), header, file.Data)
	if err != nil {
		return report, 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // with none, there is no second try
		return report, time.Duration(max(0, seconds)) * time.Second, c.refusalIn(response)
	}
	if err := json.NewDecoder(response.Body).Decode(&report); err != nil {
		return report, 0, fmt.Errorf("%s sent no whole report; what was stored stays, so run it again: %w", c.Server.URL, err)
	} else if report.Errors == nil || report.Stopped && len(report.Errors) == 0 {
		return report, 0, fmt.Errorf("%s does not answer as a Tapline does", c.Server.URL)
	}
	return report, 0, nil
}

func (c *importCommand) refusalIn(response *http.Response) error {
	var refused web.ErrorEnvelope
	_ = json.NewDecoder(response.Body).Decode(&refused) // a proxy's answer has only its status
	switch location := response.Header.Get("Location"); {
	case location != "":
		return fmt.Errorf("%s redirects to %s; give that address", c.Server.URL, location)
	case response.StatusCode == http.StatusNotFound:
		return fmt.Errorf("%s takes no imports: it is not the address of a Tapline, or that is an older release", c.Server.URL)
	case refused.Error.Message == "":
		return fmt.Errorf("%s answered %s", c.Server.URL, response.Status)
	case response.StatusCode == http.StatusBadRequest:
		return errors.New(refused.Error.Message)
	}
	return fmt.Errorf("%s: %s (%s)", response.Status, refused.Error.Message, refused.Error.Code)
}
