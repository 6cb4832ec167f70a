// Package core is the three ways in which a feature reaches the database: it
// reads this node's Replica, appends a record to the outbox, or has the primary
// decide a Command.
package core

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"tapline/cluster"
	"tapline/migrations"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// Replica is this node's copy of the database, with its way to the primary.
type Replica struct {
	DB      *storage.DB
	Cluster *cluster.Cluster
	Clock   func() time.Time // the cluster's
}

// Now is this node's time. Inside a transaction, use its Now.
func (r *Replica) Now() storage.Time { return storage.At(r.Clock()) }

// Ready returns a storage.ErrUnavailable until this replica has tables to answer from.
func (r *Replica) Ready() error {
	if !r.DB.HasSchema() {
		return fmt.Errorf("%w: this node has no copy of the database yet", storage.ErrUnavailable)
	}
	return nil
}

const migrationHold = 5 * time.Second

// AwaitSchema holds a read for the moment in which a new release serves on the previous schema.
// It gives up after a few seconds, since many reads work on that one too.
func (r *Replica) AwaitSchema(ctx context.Context) {
	if r.Cluster.Migrated() || !r.DB.HasSchema() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, migrationHold)
	defer cancel()
	for {
		applied := r.DB.Applied()
		missing, err := storage.MissingMigrations(r.DB.Reader(ctx), migrations.All())
		if err != nil || len(missing) == 0 || r.DB.WaitApplied(ctx, applied+1) != nil {
			return
		}
	}
}

// Confirmed reads this replica, and believes a storage.ErrNotFound only after
// catching up with the primary. With no primary a miss is a storage.ErrUnavailable.
func Confirmed[T any](ctx context.Context, r *Replica, read func(storage.Querier) (T, error)) (T, error) {
	found, err := read(r.DB.Reader(ctx))
	if !errors.Is(err, storage.ErrNotFound) {
		return found, err
	}
	if err := r.Cluster.CatchUp(ctx); err != nil {
		return found, err
	}
	return read(r.DB.Reader(ctx))
}

// AccountNamed returns the account that an operator typed, or says that there is none.
func AccountNamed(ctx context.Context, r *Replica, username string) (accounts.Account, error) {
	if err := r.Cluster.CatchUp(ctx); err != nil {
		return accounts.Account{}, err
	}
	account, err := accounts.ByUsername(r.DB.Reader(ctx), strings.ToLower(username))
	return account, refusal.IfMissing(err, fmt.Sprintf("There is no account %q", username))
}

// Cores is how many the node may keep busy. Unlike runtime.NumCPU it heeds a
// container's limit, and it is read before the node adds spare processors.
var Cores = runtime.GOMAXPROCS(0)
