// Package core is what every surface of a node is built on.
package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/cluster"
	"tapline/cluster/outbox"
	"tapline/node/clickid"
	"tapline/node/hosts"
	"tapline/node/records"
	"tapline/node/secret"
	"tapline/node/settings"
	"tapline/node/visitor"
	"tapline/storage"
)

// Core is complete before any feature is added.
type Core struct {
	Settings settings.Settings
	DB       *storage.DB
	Cluster  *cluster.Cluster
	Outbox   *outbox.Outbox
	Records  records.Registry
	Log      *slog.Logger
	Clock    func() time.Time
	Hosts    *hosts.Hosts
	Visitors *visitor.Resolver
	ClickIDs clickid.Issuer
	Secret   secret.Secret // CLUSTER_SECRET
	Box      secret.Box    // for secrets in the database
	Metrics  *prometheus.Registry

	// DroppedTaps were redirected since the start, and could not be stored.
	DroppedTaps atomic.Int64
}

// Now is this node's time. Inside a transaction, use its Now.
func (c *Core) Now() storage.Time { return storage.At(c.Clock()) }

// Ready returns a storage.ErrUnavailable until this replica has tables to answer from.
func (c *Core) Ready() error {
	if !c.DB.HasSchema() {
		return fmt.Errorf("%w: this node has no copy of the database yet", storage.ErrUnavailable)
	}
	return nil
}

// Confirmed reads this replica, and believes a storage.ErrNotFound only after
// catching up with the primary. With no primary a miss is a storage.ErrUnavailable.
func Confirmed[T any](ctx context.Context, c *Core, read func(storage.Querier) (T, error)) (T, error) {
	found, err := read(c.DB.Reader(ctx))
	if !errors.Is(err, storage.ErrNotFound) {
		return found, err
	}
	if err := c.Cluster.CatchUp(ctx); err != nil {
		return found, err
	}
	return read(c.DB.Reader(ctx))
}
