package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tapline/node/frame/admin"
	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
)

type jobCommands struct {
	Jobs struct {
		Run     runJobsCommand    `cmd:"" help:"Run a trigger or one job on the primary, and wait for it."`
		History jobHistoryCommand `cmd:"" help:"Show the latest runs."`
		List    listJobsCommand   `cmd:"" help:"Show every job."`
	} `cmd:"" help:"Run and inspect scheduled jobs."`
}

type runJobsCommand struct {
	Trigger string       `arg:"" help:"hourly, daily, or the name of one job."`
	DryRun  bool         `help:"Say what would go, and change nothing."`
	Table   storage.Text `help:"Sweep only this table."`
	Account storage.Text `help:"Sweep only this account." placeholder:"USERNAME"`
}

func (c runJobsCommand) Run(ctx context.Context, g *globals) error {
	request := jobruns.Request{Trigger: c.Trigger, Table: c.Table, Account: c.Account}
	run, err := ask(ctx, g, operator.RunJobsOp, operator.JobRequest{Request: request, DryRun: c.DryRun})
	if err != nil {
		return err
	}
	if err := g.print(run, func(w io.Writer) { printRun(w, run) }); err != nil || run.Status == jobruns.Succeeded {
		return err
	}
	return errors.New("failed: " + strings.Join(failedJobs(run), ", "))
}

func printRun(w io.Writer, run jobruns.Run) {
	fmt.Fprintln(w, "JOB\tSTATUS\tTIME\tRESULT")
	for _, job := range run.Jobs {
		var counts []string
		for _, name := range slices.Sorted(maps.Keys(job.Counts)) {
			counts = append(counts, fmt.Sprintf("%s=%d", name, job.Counts[name]))
		}
		lines := slices.Concat([]string{strings.Join(counts, " ")}, job.Notes, strings.Split(job.Error, "\n"))
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", job.Name, job.Status, job.Duration(), strings.Join(lines, "\n\t\t\t"))
	}
	for _, job := range run.Jobs {
		printTables(w, job)
	}
	if run.DryRun {
		fmt.Fprintln(w, "\nThis was a dry run: nothing was changed.")
	}
}

// printTables leaves the tables that were skipped to --json.
func printTables(w io.Writer, job jobruns.Job) {
	tables := slices.DeleteFunc(slices.Clone(job.Tables), func(table jobruns.Table) bool {
		return table.Status == jobruns.Skipped
	})
	if len(tables) > 0 {
		fmt.Fprintln(w, "\nTABLE\tSTATUS\tDELETED\tBLANKED\tBACKLOG")
	}
	row := func(name string, status jobruns.Status, n jobruns.Tally) {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\n", name, status, n.Deleted, n.Blanked, n.Backlog)
	}
	for _, table := range tables {
		row(table.Name, table.Status, table.Tally)
		for _, account := range table.Accounts {
			row("  "+account.Username, "", account.Tally)
		}
	}
}

func failedJobs(run jobruns.Run) (names []string) {
	for _, job := range run.Jobs {
		if job.Status == jobruns.Failed {
			names = append(names, job.Name)
		}
	}
	return names
}

type jobHistoryCommand struct {
	Limit int `default:"200" help:"How many runs to show."`
}

func (c jobHistoryCommand) Run(ctx context.Context, g *globals) error {
	if err := checkLimitFlag(c.Limit); err != nil {
		return err
	}
	runs, err := ask(ctx, g, operator.JobHistoryOp, c.Limit)
	if err != nil {
		return err
	}
	return g.print(runs, func(w io.Writer) {
		fmt.Fprintln(w, "SLOT\tTRIGGER\tNODE\tSTATUS\tTIME\tERRORS")
		for _, run := range runs {
			took := ""
			if run.FinishedAt != 0 {
				took = run.FinishedAt.Sub(run.StartedAt).String()
			}
			var problems []string
			for _, job := range run.Jobs {
				if first, _, _ := strings.Cut(job.Error, "\n"); first != "" {
					problems = append(problems, job.Name+": "+first)
				}
			}
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\n",
				run.Slot, run.Trigger, cmp.Or(run.NodeID, "none yet"), run.Status, took, strings.Join(problems, "; "))
		}
	})
}

type listJobsCommand struct{}

func (listJobsCommand) Run(ctx context.Context, g *globals) error {
	list, err := ask(ctx, g, operator.ListJobsOp, admin.None{})
	if err != nil {
		return err
	}
	return g.print(list, func(w io.Writer) {
		fmt.Fprintln(w, "JOB\tTRIGGER\tWHAT IT DOES")
		for _, job := range list {
			fmt.Fprintf(w, "%s\t%s\t%s\n", job.Name, job.Trigger, job.About)
		}
	})
}
