package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"
)

// Each level uploads everything once more, whole snapshots included, so there
// is one fewer than Litestream's default.
var levels = litestream.CompactionLevels{{Level: 0}, {Level: 1, Interval: 30 * time.Second}, {Level: 2, Interval: 15 * time.Minute}}

var allLevels = []int{litestream.SnapshotLevel, 2, 1, 0}

// monitorUpkeep compacts, takes snapshots and deletes what has expired.
func (r *replicator) monitorUpkeep(ctx context.Context, store *litestream.Store) {
	store.SnapshotInterval = min(24*time.Hour, r.Retention/4)
	expiryInterval := min(time.Hour, r.Retention/8)
	var expiredAt time.Time
	for range time.Tick(min(5*time.Second, expiryInterval)) {
		if !r.isUploading() || r.loss() != nil {
			continue
		}
		err := r.compact(ctx, store)
		if time.Since(expiredAt) >= expiryInterval {
			if failed := r.expire(ctx); failed != nil {
				err = errors.Join(err, failed)
			} else {
				expiredAt = time.Now()
			}
		}
		// The pause grows, since each try may upload a snapshot.
		time.Sleep(min(r.record("upkeep", err), time.Minute, expiryInterval))
	}
}

func (r *replicator) compact(ctx context.Context, store *litestream.Store) (failed error) {
	for _, level := range append(slices.Clone(levels[1:]), store.SnapshotLevel()) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute+timeToSend(r.databaseSize()))
		_, err := store.CompactDB(ctx, r.db, level)
		cancel()
		if err != nil && !errors.Is(err, litestream.ErrNoCompaction) && !errors.Is(err, litestream.ErrCompactionTooEarly) {
			failed = errors.Join(failed, fmt.Errorf("compact level %d: %w", level.Level, err))
		}
	}
	return failed
}

// expire deletes old files in this node's folder and in those of former holders.
func (r *replicator) expire(ctx context.Context) error {
	all, err := readManifests(ctx, r.bucket, r.KeyCheck, r.Holder.NodeID)
	if err != nil {
		return err
	}
	own := slices.IndexFunc(all, func(m Manifest) bool { return m.NodeID == r.Holder.NodeID })
	if own < 0 {
		return nil // the next check writes the manifest again
	}
	cutoff := time.Now().Add(-r.Retention)
	for _, m := range all {
		// A node that was cut off must not judge its successor's files.
		if m.Index == 0 || newerFirst(m, all[own]) >= 0 {
			err = errors.Join(err, r.expireFolder(ctx, m, cutoff))
		}
	}
	if newest, _ := all.Newest(); newest.Generation > r.generation {
		err = errors.Join(err, fmt.Errorf("cluster %s has backed up here since this one began, "+
			"and a restore would bring back that one: give each its own BACKUP_URL", newest.ClusterID))
	}
	return err
}

func (r *replicator) expireFolder(ctx context.Context, m Manifest, cutoff time.Time) error {
	client, err := r.bucket.replica(m.NodeID)
	if err != nil {
		return err
	}
	files, err := listFiles(ctx, client)
	if err != nil {
		return err
	}
	own := m.NodeID == r.Holder.NodeID
	if own {
		client = r.ledger
	}
	if own || m.UpdatedAt.UTC().After(cutoff) {
		return deleteFiles(ctx, client, expired(files, cutoff, own))
	}
	if err := deleteFiles(ctx, client, files); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return unreachable(r.bucket.removeFolder(ctx, m.NodeID))
}

// expired picks the files from before cutoff, but for those that the oldest
// remaining snapshot does not replace, and the last change, which numbers the
// next. The current holder also keeps its newest snapshot, however old.
func expired(files []*ltx.FileInfo, cutoff time.Time, current bool) (old []*ltx.FileInfo) {
	last := lastChange(files)
	var base *ltx.FileInfo
	for _, f := range files {
		if f.Level == litestream.SnapshotLevel && f.MaxTXID <= last && (base == nil || base.CreatedAt.Before(cutoff)) {
			base = f
		}
	}
	replaced := last
	if base != nil && (current || !base.CreatedAt.Before(cutoff)) {
		replaced = base.MaxTXID
	} else if base = nil; current {
		return nil
	}
	for _, f := range files {
		if f != base && f.CreatedAt.Before(cutoff) && f.MaxTXID <= replaced && (f.Level > 0 || f.MaxTXID < last) {
			old = append(old, f)
		}
	}
	return old
}

// listFiles lists level 0 last and each level oldest first, the order in which
// a deletion can be interrupted without harm.
func listFiles(ctx context.Context, client litestream.ReplicaClient) (files []*ltx.FileInfo, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, level := range allLevels {
		listing, err := client.LTXFiles(ctx, level, 0, false)
		if err != nil {
			return nil, unreachable(err)
		}
		for listing.Next() {
			files = append(files, listing.Item())
		}
		if err := listing.Close(); err != nil {
			return nil, unreachable(err)
		}
	}
	return files, nil
}

func lastChange(files []*ltx.FileInfo) (last ltx.TXID) {
	for _, f := range files {
		if f.Level == 0 {
			last = max(last, f.MaxTXID)
		}
	}
	return last
}

func deleteFiles(ctx context.Context, client litestream.ReplicaClient, files []*ltx.FileInfo) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	return unreachable(client.DeleteLTXFiles(ctx, files))
}
