package backup

import (
	"bytes"
	"context"
	"os"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"

	"tapline/storage"
)

// open readies this node's folder. It writes to the bucket before anything
// touches the database, which an unreachable bucket thus leaves alone.
func (r *replicator) open(ctx context.Context) error {
	all, err := readManifests(ctx, r.bucket, r.KeyCheck, r.Holder.NodeID)
	if err != nil {
		return err
	}
	r.generation, r.since = all.generationOf(r.Holder.ClusterID), storage.At(time.Now())
	own, known := all.find(func(m Manifest) bool { return m.NodeID == r.Holder.NodeID })
	if !known {
		own = r.describe(0)
	} else if own.ClusterID == r.Holder.ClusterID {
		r.since = own.GenerationSince
	}
	if err := r.bucket.makeFolder(r.Holder.NodeID, r.Dir); err != nil {
		return err
	}
	if err := r.write(ctx, own); err != nil {
		return err
	}
	client, err := r.bucket.replica(r.Holder.NodeID)
	if err != nil {
		return err
	}
	files, err := listFiles(ctx, client)
	if err != nil {
		return err
	}
	r.ledger = newLedger(client, files)
	// No number is used twice, since files that seem lost can come back.
	r.sent = max(r.Earlier.Sent, r.ledger.last(allLevels...))
	if r.Earlier.Lost {
		r.sent++ // the gap keeps restores and compactions away from what is left
	}
	r.hasBase = r.sent == 0 && own.Index == 0 || r.ledger.plan(ctx, r.sent) != nil
	// A former holder's folder has merely expired.
	if newest, _ := all.Newest(); !r.hasBase && (r.Earlier != history{} || newest.NodeID == r.Holder.NodeID) {
		r.tell(report{Error: errLost.Error()})
	}
	return r.bucket.removeUnfinished(r.Holder.NodeID)
}

// begin opens the database, and captures all of it.
//
// Left alone, Litestream would compare the WAL with its last upload, and it
// misses what was written and checkpointed while no child ran. So it is shown
// a last file that no WAL can match.
func (r *replicator) begin(ctx context.Context) error {
	r.db = litestream.NewDB(storage.FileName)
	r.db.SetMetaPath(localFilesDir)
	r.db.MonitorInterval = 0
	r.db.Replica = litestream.NewReplicaWithClient(r.db, r.ledger)
	r.db.Replica.MonitorEnabled = false
	if err := os.RemoveAll(localFilesDir); err != nil {
		return err
	}
	if err := os.MkdirAll(r.db.LTXLevelDir(0), 0o700); err != nil {
		return err
	}
	if r.sent > 0 {
		path := r.db.LTXPath(0, r.sent, r.sent)
		if err := writeUnmatchable(path, r.sent); err != nil {
			return err
		}
		defer os.Remove(path) // or compaction would prefer it to the real one
	}
	if err := r.db.Open(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeToSend(r.databaseSize()))
	defer cancel()
	return r.db.Sync(ctx)
}

// writeUnmatchable writes an LTX file with no pages, taken from a WAL with no salt.
func writeUnmatchable(path string, id ltx.TXID) error {
	var content bytes.Buffer
	encoder, err := ltx.NewEncoder(&content)
	if err != nil {
		return err
	}
	err = encoder.EncodeHeader(ltx.Header{
		Version: ltx.Version, Flags: ltx.HeaderFlagNoChecksum, PageSize: 512, Commit: 1,
		MinTXID: id, MaxTXID: id, WALOffset: litestream.WALHeaderSize,
	})
	if err != nil {
		return err
	}
	if err := encoder.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o600)
}

// ensureBase uploads a snapshot if the folder's files do not add up to the
// database that this child's changes follow.
func (r *replicator) ensureBase(ctx context.Context) error {
	if r.hasBase {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeToSend(r.databaseSize()))
	defer cancel()
	_, err := r.db.Snapshot(ctx)
	r.hasBase = err == nil
	return unreachable(err)
}
