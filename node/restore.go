package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"tapline/node/operator"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/backup"
)

// Restore is `tapline restore`: it puts the backup into a data directory that
// has no database, for the next start to found a cluster on.
func Restore(ctx context.Context, s settings.Settings) (restored backup.Restored, err error) {
	if err := s.Complete(); err != nil {
		return restored, err
	} else if s.Backup.URL == "" {
		return restored, operator.ErrNoBackupURL
	}
	n, dir := &Node{Settings: s, Log: slog.New(slog.DiscardHandler)}, s.DataDir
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
	return n.Backup.Restore(ctx, target)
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
	s.DataDir, s.Cluster.Addr, n.Addr = dir, "", s.Node.HTTPAddr
	return n.assemble(time.Now)
}
