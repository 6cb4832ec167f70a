package backup

import (
	"context"
	"fmt"
	"time"
)

// publish notes in the manifest that the folder holds index.
func (r *replicator) publish(ctx context.Context, index uint64) error {
	r.manifest.Lock()
	defer r.manifest.Unlock()
	next := r.describe(index)
	if next == r.manifest.Manifest {
		return nil
	}
	return r.write(ctx, next)
}

// beat shows a would-be founder that this cluster lives.
func (r *replicator) beat(ctx context.Context) error {
	r.manifest.Lock()
	defer r.manifest.Unlock()
	if time.Since(r.manifest.writtenAt) < r.Heartbeat {
		return nil
	}
	return r.write(ctx, r.manifest.Manifest)
}

func (r *replicator) describe(index uint64) Manifest {
	return Manifest{
		NodeID: r.Holder.NodeID, ClusterID: r.Holder.ClusterID, Generation: r.generation, GenerationSince: r.since,
		Index: index, KeyCheck: r.KeyCheck,
	}
}

func (r *replicator) write(ctx context.Context, m Manifest) error {
	started := time.Now()
	size, err := writeManifest(ctx, r.bucket, m)
	if err != nil {
		return fmt.Errorf("write the manifest: %w", err)
	}
	r.manifest.Manifest, r.manifest.writtenAt, r.manifest.size = m, started, size
	return nil
}
