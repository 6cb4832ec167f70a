package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"tapline/node/frame/admin"
	"tapline/node/operator"
	"tapline/node/privacy"
)

type clusterCommand struct {
	Verify      verifyCommand      `cmd:"" help:"Check that every node holds the same rows."`
	Remove      removeCommand      `cmd:"" help:"Take a node out of the cluster. If it still runs, it delivers its outbox and stops for good."`
	Transfer    transferCommand    `cmd:"" help:"Make another voter the primary."`
	Recover     recoverCommand     `cmd:"" help:"Go on from this node's data, after a majority of the voters is lost for good."`
	DeadLetters deadLettersCommand `cmd:"" help:"Records that the primary could not apply."`
	Vacuum      vacuumCommand      `cmd:"" help:"Rewrite every node's files, one node at a time, so that no byte of erased data is left."`
}

type verifyCommand struct{}

func (verifyCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, operator.VerifyOp, admin.None{})
	if err != nil {
		return err
	}
	return g.report(result, result.OK, "the nodes are not known to agree", func(w io.Writer) {
		for _, n := range result.Nodes {
			switch {
			case n.OK:
				fmt.Fprintf(w, "%s\tagrees at index %d\n", n.ID, result.Index)
			case n.Error != "":
				fmt.Fprintf(w, "%s\tnot checked: %s\n", n.ID, n.Error)
			case n.Healing:
				fmt.Fprintf(w, "%s\tdiffers in %s, and is taking a fresh copy\n", n.ID, strings.Join(n.Differs, ", "))
			default:
				fmt.Fprintf(w, "%s\tdiffers in %s\n", n.ID, strings.Join(n.Differs, ", "))
			}
		}
	})
}

type removeCommand struct {
	ID string `arg:"" help:"The member's id, as tapline status shows it."`
}

func (c removeCommand) Run(ctx context.Context, g *globals) error {
	if _, err := ask(ctx, g, operator.RemoveOp, c.ID); err != nil {
		return err
	}
	return g.print(struct {
		Removed string `json:"removed"`
	}{c.ID}, func(w io.Writer) { fmt.Fprintf(w, "%s is no longer a member.\n", c.ID) })
}

type transferCommand struct {
	ID string `arg:"" optional:"" help:"The voter's id. Default: the fittest."`
}

func (c transferCommand) Run(ctx context.Context, g *globals) error {
	primary, err := ask(ctx, g, operator.TransferOp, c.ID)
	if err != nil {
		return err
	}
	return g.print(struct {
		LeaderID string `json:"leader_id"`
	}{primary}, func(w io.Writer) { fmt.Fprintf(w, "%s is the primary.\n", primary) })
}

type recoverCommand struct {
	Yes bool `help:"Do it. Writes that only the lost nodes held are given up."`
}

func (c recoverCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, operator.RecoverOp, c.Yes)
	if err != nil {
		return err
	}
	const failure = "nothing was changed: if the lost nodes will never return, run this again with --yes"
	return g.report(result, result.Done, failure, func(w io.Writer) {
		fmt.Fprintf(w, "Applied index\t%d\nLost\t%s\nOther survivors\t%s\n", result.Applied,
			cmp.Or(strings.Join(result.Lost, ", "), "none"), cmp.Or(strings.Join(result.Survivors, ", "), "none"))
		if result.Done {
			fmt.Fprintln(w, "\nThis node is the primary of the recovered cluster. Survivors and new nodes join it by themselves.")
		}
	})
}

type vacuumCommand struct{}

func (vacuumCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, privacy.VacuumOp, admin.None{})
	if err != nil {
		return err
	}
	return g.report(result, result.OK, "not every node was vacuumed", func(w io.Writer) {
		for _, n := range result.Nodes {
			fmt.Fprintf(w, "%s\t%s\n", n.ID, cmp.Or(n.Error, "vacuumed"))
		}
	})
}
