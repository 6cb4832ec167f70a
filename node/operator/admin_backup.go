package operator

import (
	"context"
	"errors"

	"tapline/node/frame/admin"
	"tapline/storage/backup"
)

// VerifyBackupOp is `tapline backup verify`.
var VerifyBackupOp = admin.Op[admin.None, backup.Verification]{Name: "backup-verify"}

// ErrNoBackupURL refuses what needs a backup.
var ErrNoBackupURL = errors.New("BACKUP_URL is not set")

func (b *Backup) verify(ctx context.Context, _ admin.None) (backup.Verification, error) {
	if b.settings.URL == "" {
		return backup.Verification{}, ErrNoBackupURL
	}
	return b.source.Verify(ctx, b.replica.DB)
}
