package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"tapline/node/frame/admin"
	"tapline/node/operator"
)

type statusCommand struct{}

func (statusCommand) Run(ctx context.Context, g *globals) error {
	status, err := ask(ctx, g, operator.StatusOp, admin.None{})
	if err != nil {
		return err
	}
	return g.print(status, func(w io.Writer) {
		fmt.Fprintf(w, "Node\t%s (%s)\nURL\t%s\n", status.NodeID, status.Role, status.BaseURL)
		fmt.Fprintf(w, "Primary\t%s\nApplied index\t%d\n", cmp.Or(status.LeaderID, "none"), status.AppliedIndex)
		fmt.Fprintf(w, "Outbox\t%d waiting, %d taps dropped\n", status.OutboxPending, status.DroppedTaps)
		for _, line := range status.Lines {
			fmt.Fprintf(w, "%s\t%s\n", line.Topic, line.Text)
		}
		for _, problem := range status.Problems {
			fmt.Fprintf(w, "Problem\t%s\n", problem)
		}
		fmt.Fprintln(w, "\nMEMBER\tADDRESS\tVOTER\tAPPLIED\tOUTBOX\tCLOCK")
		for _, m := range status.Members {
			progress := "unreachable\t\t"
			if m.Reachable {
				progress = fmt.Sprintf("%d\t%d\t%s", m.AppliedIndex, m.OutboxPending, m.ClockInWords())
			}
			fmt.Fprintf(w, "%s\t%s\t%t\t%s\n", m.ID, m.Address, m.Voter, progress)
		}
	})
}
