package node

import (
	"context"
	"errors"

	"tapline/node/admin"
	"tapline/node/keeper"
	"tapline/storage/backup"
)

// VerifyBackupOp is `tapline backup verify`.
var VerifyBackupOp = admin.Op[admin.None, backup.Verification]{Name: "backup-verify"}

var errNoBackupURL = errors.New("BACKUP_URL is not set")

// BackupStatus is the state of the backup.
type BackupStatus struct {
	Backup *keeper.Status `json:"backup"` // nil without a BACKUP_URL
}

func (n *Node) addBackup() error {
	n.Tables.Declare(backup.Retention...)
	if n.Settings.Backup.URL == "" {
		VerifyBackupOp.Serve(n.admin, func(context.Context, admin.None) (backup.Verification, error) {
			return backup.Verification{}, errNoBackupURL
		})
		n.onStatus(func(_ context.Context, status *Status) {
			status.Lines = append(status.Lines, StatusLine{"Backup", "none: " + errNoBackupURL.Error()})
		})
		return nil
	}
	k := keeper.New(n.Core)
	n.keeper = k
	n.Cluster.BeforeFounding(func(ctx context.Context) error { return k.BeforeFounding(ctx, n.carryBack) })
	n.background(k.Monitor)
	n.onClose(k.Close)
	n.onStatus(func(ctx context.Context, status *Status) { n.reportBackup(status, k.Status(ctx)) })
	VerifyBackupOp.Serve(n.admin, func(ctx context.Context, _ admin.None) (backup.Verification, error) {
		return k.Source.Verify(ctx, n.DB)
	})
	return n.Metrics.Register(k)
}

func (n *Node) reportBackup(status *Status, state keeper.Status) {
	status.Backup, status.Lines = &state, append(status.Lines, StatusLine{"Backup", state.String()})
	if state.Error != "" {
		status.Problems = append(status.Problems, "the backup is failing: "+state.Error)
	}
	if n.Settings.Backup.RestoreTimestamp != 0 && status.ClusterID != "" {
		status.Lines = append(status.Lines, StatusLine{"Restore",
			"unset RESTORE_TIMESTAMP: it does nothing to a running cluster, and would take the next restore back to that time"})
	}
}
