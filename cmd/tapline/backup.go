package main

import (
	"context"
	"fmt"
	"io"

	"tapline/node"
	"tapline/node/frame/admin"
	"tapline/node/operator"
	"tapline/node/settings"
	"tapline/storage/backup"
)

type backupCommands struct {
	Backup struct {
		Verify verifyBackupCommand `cmd:"" help:"Restore the newest backup to a scratch file, and check it."`
	} `cmd:"" help:"Check the backup."`
	Restore       restoreCommand       `cmd:"" help:"Restore the backup into an empty data directory."`
	BackupProcess backupProcessCommand `cmd:"" hidden:""`
}

type verifyBackupCommand struct{}

func (verifyBackupCommand) Run(ctx context.Context, g *globals) error {
	result, err := ask(ctx, g, operator.VerifyBackupOp, admin.None{})
	if err != nil {
		return err
	}
	return g.report(result, result.OK, result.Error, func(w io.Writer) {
		if !result.OK {
			return
		}
		printPoint(w, result.Point)
		fmt.Fprintf(w, "Holds\t%d accounts, %d links, %d taps, %d installs\n",
			result.Rows["users"], result.Rows["links"], result.Rows["clicks"], result.Rows["app_installs"])
		verdict := "restores to a sound database"
		if result.Compared {
			verdict += ", with the same rows as this replica"
		}
		fmt.Fprintf(w, "Result\t%s\n", verdict)
	})
}

type restoreCommand struct {
	settings.Bucket
	ClusterSecret string          `env:"CLUSTER_SECRET" help:"The secret that the backup was made with."`
	Timestamp     settings.Moment `env:"RESTORE_TIMESTAMP" placeholder:"TIME" help:"Restore to this time, such as 2027-01-15T08:30:00Z, instead of the newest."`
}

func (c *restoreCommand) Run(ctx context.Context, g *globals) error {
	s, err := settings.Parse()
	if err != nil {
		return err
	}
	s.DataDir, s.Cluster.Secret, s.Backup.Bucket, s.Backup.RestoreTimestamp = g.DataDir, c.ClusterSecret, c.Bucket, c.Timestamp
	restored, err := node.Restore(ctx, s)
	if err != nil {
		return err
	}
	return g.print(restored, func(w io.Writer) {
		printPoint(w, restored.Point)
		for _, warning := range restored.Warnings {
			fmt.Fprintf(w, "Warning\t%s\n", warning)
		}
		fmt.Fprintf(w, "\nRestored into %s. `tapline serve`, with the same CLUSTER_SECRET, founds a new cluster on it.\n",
			g.DataDir)
	})
}

func printPoint(w io.Writer, p backup.Point) {
	fmt.Fprintf(w, "Backup\tgeneration %d, index %d, from node %s\nLast change\t%s\n",
		p.Generation, p.Index, p.NodeID, p.AsOf)
}

type backupProcessCommand struct{}

func (backupProcessCommand) Run() error { return backup.Serve() }
