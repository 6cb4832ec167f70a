package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"tapline/node/core"
	"tapline/node/keeper"
	"tapline/node/settings"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/storage/privacy"
)

// Restore is `tapline restore`: it puts the backup into a data directory that
// has no database, for the next start to found a cluster on.
func Restore(ctx context.Context, s settings.Settings) (restored backup.Restored, err error) {
	if err := s.Complete(); err != nil {
		return restored, err
	} else if s.Backup.URL == "" {
		return restored, errNoBackupURL
	}
	log, dir := slog.New(slog.DiscardHandler), s.DataDir
	n := &Node{Core: &core.Core{Settings: s, Log: log, Clock: time.Now}, router: web.NewRouter(log), admin: http.NewServeMux()}
	scratch, target := filepath.Join(dir, "tmp", "restore"), filepath.Join(dir, storage.FileName)
	defer func() { err = errors.Join(err, n.Close()) }()
	if err := n.lockDataDir(); err != nil {
		return restored, err
	}
	for _, used := range []string{target, target + "-wal", filepath.Join(dir, "node.json")} {
		if _, err := os.Stat(used); err == nil {
			return restored, fmt.Errorf("%s already holds a node's data: move it away, or choose another DATA_DIR", dir)
		}
	}
	if err := n.assembleIn(scratch); err != nil {
		return restored, err
	}
	return n.keeper.Source.Restore(ctx, storage.Time(s.Backup.RestoreTimestamp), n.carryBack, func(path string) error { return os.Rename(path, target) })
}

// assembleIn adds every feature to a node that never starts or listens, since
// repeating an erasure needs their tables. Close removes the directory.
func (n *Node) assembleIn(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	n.onClose(func() error { return os.RemoveAll(dir) })
	s := &n.Settings
	s.DataDir, s.Cluster.Addr, s.Cluster.MetricsAddr, n.Addr = dir, "", "", s.Node.HTTPAddr
	return n.assemble()
}

// carryBack is what going back in time must not silently undo.
func (n *Node) carryBack(ctx context.Context, earlier *storage.DB, newest storage.Querier) ([]string, error) {
	if _, err := privacy.Repeat(ctx, n.Tables, earlier, newest); err != nil {
		return nil, fmt.Errorf("repeat the erasures: %w", err)
	}
	return keeper.RevivedKeys(earlier.Reader(ctx), newest)
}
