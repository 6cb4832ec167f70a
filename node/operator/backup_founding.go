package operator

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tapline/cluster"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/storage/sqlite"
)

// The cluster asks again at once after an error, and each listing is billed.
const listingInterval = time.Second

// keyCheck lets a manifest recognise the secret, and reveals nothing.
func keyCheck(s secret.Secret) string { return hex.EncodeToString(s.Key("backup check")[:8]) }

// founding is what a founder has seen of the bucket.
type founding struct {
	listedAt   time.Time
	manifests  backup.Manifests
	quietSince time.Time
}

// BeforeFounding restores the backup, if there is one. It never lets a cluster
// start empty because the bucket is out of reach.
func (k *Backup) BeforeFounding(ctx context.Context, carry backup.CarryBack) error {
	err := k.restore(ctx, carry)
	switch {
	case errors.Is(err, backup.ErrDamaged):
		return fmt.Errorf("%w: %w; set RESTORE_TIMESTAMP to a time before the damage", cluster.ErrFatal, err)
	case errors.Is(err, backup.ErrWrongSecret), errors.Is(err, backup.ErrNoBackup):
		return fmt.Errorf("%w: %w", cluster.ErrFatal, err)
	}
	return err
}

func (k *Backup) restore(ctx context.Context, carry backup.CarryBack) error {
	all, err := k.listQuietBucket(ctx)
	if err != nil {
		return err
	}
	before := storage.Time(k.settings.RestoreTimestamp)
	if newest, found := all.Newest(); before == 0 && (!found || k.ownIsBetter(ctx, newest)) {
		return nil
	}
	k.log.Info("restoring the backup")
	restored, err := k.Source.Restore(ctx, before, carry, func(path string) error {
		return storage.OpenSnapshot(sqlite.Driver{}, path, k.replica.DB.Install)
	})
	if err != nil {
		return err
	}
	k.log.Info("restored the backup", "as_of", restored.AsOf.String(), "index", restored.Index, "folder", restored.NodeID)
	if len(restored.Warnings) > 0 {
		k.log.Warn("going back in time has undone changes that matter", "warnings", strings.Join(restored.Warnings, "; "))
	}
	return nil
}

// listQuietBucket fails while a manifest still changes: its cluster lives, out
// of discovery's sight.
func (k *Backup) listQuietBucket(ctx context.Context) (backup.Manifests, error) {
	seen := &k.founding
	select {
	case <-time.After(time.Until(seen.listedAt.Add(listingInterval))):
	case <-ctx.Done():
	}
	seen.listedAt = time.Now()
	all, err := k.Source.Manifests(ctx)
	if err != nil || len(all) == 0 || !k.hasPeers {
		return all, err
	}
	if !slices.Equal(all, seen.manifests) {
		seen.manifests, seen.quietSince = all, time.Now()
	}
	if quiet := k.settings.QuietPeriod; seen.listedAt.Sub(seen.quietSince) < quiet {
		return nil, fmt.Errorf("the backup must stand still for %s, to be sure that its cluster is gone", quiet)
	}
	return all, nil
}

// ownIsBetter judges a database that is already here. One that names no holder
// was restored by hand or never backed up. Any other is a copied volume.
func (k *Backup) ownIsBetter(ctx context.Context, newest backup.Manifest) bool {
	holder, err := backup.CurrentHolder(k.replica.DB.Reader(ctx))
	if err != nil || holder == (backup.Holder{}) {
		return k.replica.DB.HasSchema()
	}
	return holder.ClusterID == newest.ClusterID && k.replica.DB.Applied() >= newest.Index
}
