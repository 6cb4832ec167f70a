package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tapline/node/core"
	"tapline/node/keeper"
	"tapline/node/secret"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/backup"
)

// Restore is `tapline restore`: it puts the backup into a data directory that
// has no database, for the next start to found a cluster on.
func Restore(ctx context.Context, s settings.Settings) (backup.Restored, error) {
	if err := s.Backup.Complete(s.Cluster.Secret); err != nil {
		return backup.Restored{}, err
	} else if s.Backup.URL == "" {
		return backup.Restored{}, errNoBackupURL
	}
	n := &Node{Core: &core.Core{Settings: s}}
	defer n.Close()
	if err := n.lockDataDir(); err != nil {
		return backup.Restored{}, err
	}
	target := filepath.Join(s.DataDir, storage.FileName)
	for _, used := range []string{target, target + "-wal", filepath.Join(s.DataDir, "node.json")} {
		if _, err := os.Stat(used); err == nil {
			return backup.Restored{}, fmt.Errorf("%s already holds a node's data: move it away, or choose another DATA_DIR", s.DataDir)
		}
	}
	source := backup.Source{URL: s.Backup.URL, KeyCheck: keeper.KeyCheck(secret.Secret(s.Cluster.Secret)), Scratch: filepath.Join(s.DataDir, "tmp")}
	if err := errors.Join(os.RemoveAll(source.Scratch), os.Mkdir(source.Scratch, 0o700)); err != nil {
		return backup.Restored{}, err
	}
	return source.Restore(ctx, storage.Time(s.Backup.RestoreTimestamp), carryBack, func(path string) error { return os.Rename(path, target) })
}

// carryBack is what going back in time must not silently undo.
func carryBack(ctx context.Context, earlier *storage.DB, newest storage.Querier) ([]string, error) {
	return keeper.RevivedKeys(earlier.Reader(ctx), newest)
}
