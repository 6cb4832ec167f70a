package node

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"tapline/cluster"
	"tapline/cluster/clock"
	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/frame/secret"
)

func (n *Node) lockDataDir() error {
	dir := n.Settings.DataDir
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("DATA_DIR: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return fmt.Errorf("DATA_DIR: %w", err)
	} else if !locked {
		return fmt.Errorf("DATA_DIR %s is in use by another Tapline process", dir)
	}
	n.onClose(lock.Close)
	return cluster.CheckFormat(dir)
}

// openStores opens the database, the outbox and the cluster, which is not started.
func (n *Node) openStores(systemClock func() time.Time) (err error) {
	s := &n.Settings
	if n.secret = secret.Secret(s.Cluster.Secret); n.secret == "" {
		if n.secret, err = secret.GenerateOnce(s.DataDir); err != nil {
			return err
		}
	}
	shared := clock.New(systemClock)
	n.Replica, n.Records = &core.Replica{Clock: shared.Now}, core.RecordRegistry{}
	if n.DB, err = cluster.OpenDatabase(s.DataDir, n.Clock, n.Log); err != nil {
		return err
	}
	n.onClose(n.DB.Close)
	if n.Outbox, err = outbox.Open(s.DataDir, s.Node.OutboxMaxMB<<20, n.Log); err != nil {
		return err
	}
	n.onClose(n.Outbox.Close)
	if n.Cluster, err = cluster.Open(n.clusterConfig(shared), n.DB, n.Outbox); err != nil {
		return err
	}
	n.onClose(n.Cluster.Close)
	return nil
}
