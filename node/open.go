package node

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/prometheus/client_golang/prometheus"

	"tapline/cluster"
	"tapline/cluster/clock"
	"tapline/cluster/outbox"
	"tapline/node/clickid"
	"tapline/node/records"
	"tapline/node/secret"
	"tapline/node/visitor"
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

func (n *Node) openCore() (err error) {
	s := &n.Settings
	_, port, _ := net.SplitHostPort(n.Addr) // a listener's address always splits
	n.Hosts, n.Records, n.Metrics = s.Hosts.Resolve(port), records.Registry{}, prometheus.NewRegistry()
	if err := n.deriveKeys(); err != nil {
		return err
	}
	shared := clock.New(n.Clock)
	n.Clock = shared.Now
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

func (n *Node) deriveKeys() (err error) {
	if n.Secret = secret.Secret(n.Settings.Cluster.Secret); n.Secret == "" {
		if n.Secret, err = secret.GenerateOnce(n.Settings.DataDir); err != nil {
			return err
		}
	}
	v := &n.Settings.Visitors
	n.Box = cmp.Or(secret.Secret(v.JWTSecret), n.Secret).Box()
	n.ClickIDs = clickid.NewIssuer(n.Secret.Key("click ids"))
	n.Visitors = &visitor.Resolver{
		TrustedProxies: v.Proxies(), Header: v.ClientIPHeader, Base: n.Hosts.Base, StoreRaw: v.StoreRawIP,
		Salt: cmp.Or(v.IPSalt, hex.EncodeToString(n.Secret.Key("address salt")[:16])),
	}
	return nil
}
