package operator

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tapline/node/frame/admin"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/storage/privacy"
)

// VerifyBackupOp is `tapline backup verify`.
var VerifyBackupOp = admin.Op[admin.None, backup.Verification]{Name: "backup-verify"}

// ErrNoBackupURL refuses what needs a backup.
var ErrNoBackupURL = errors.New("BACKUP_URL is not set")

func (k *Backup) verify(ctx context.Context, _ admin.None) (backup.Verification, error) {
	if k.settings.URL == "" {
		return backup.Verification{}, ErrNoBackupURL
	}
	return k.Source.Verify(ctx, k.replica.DB)
}

// Restore moves a database that is made from the backup to a path.
func (k *Backup) Restore(ctx context.Context, target string) (backup.Restored, error) {
	place := func(path string) error { return os.Rename(path, target) }
	return k.Source.Restore(ctx, storage.Time(k.settings.RestoreTimestamp), k.carryBack, place)
}

// carryBack is what going back in time must not silently undo.
func (k *Backup) carryBack(ctx context.Context, earlier *storage.DB, newest storage.Querier) ([]string, error) {
	if _, err := privacy.Repeat(ctx, *k.tables, earlier, newest); err != nil {
		return nil, fmt.Errorf("repeat the erasures: %w", err)
	}
	return RevivedKeys(earlier.Reader(ctx), newest)
}

func (k *Backup) report(ctx context.Context, status *Status) {
	if k.settings.URL == "" {
		status.addLine("Backup", "none: "+ErrNoBackupURL.Error())
		return
	}
	state := k.Status(ctx)
	status.Backup = &state
	status.addLine("Backup", state.String())
	if state.Error != "" {
		status.Problems = append(status.Problems, "the backup is failing: "+state.Error)
	}
	if k.settings.RestoreTimestamp != 0 && status.ClusterID != "" {
		status.addLine("Restore",
			"unset RESTORE_TIMESTAMP: it does nothing to a running cluster, and would take the next restore back to that time")
	}
}
