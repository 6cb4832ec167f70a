package backup

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A check that takes longer than this shows as a failure while it goes on.
const slowCheck = 4 * time.Second

var (
	// errLost ends the child. The next one starts over from a snapshot.
	errLost = errors.New("the backup has lost files, and cannot be restored until a new snapshot is uploaded")
	errSlow = unreachable(errors.New("it does not answer"))
)

// checks says how a kind of bucket is watched.
type checks struct {
	every time.Duration
	// patience is how long lost files have to come back, as those of a mount do.
	patience time.Duration
}

// monitorFiles returns when it is time to give up.
func (r *replicator) monitorFiles(ctx context.Context) error {
	pace := r.bucket.checks()
	for {
		next := time.After(pace.every)
		if !r.isUploading() {
			time.Sleep(syncInterval)
			continue
		}
		done := make(chan error, 1)
		go func() { done <- r.check(ctx) }()
		var err error
		select {
		case err = <-done:
		case <-time.After(slowCheck):
			r.record("check", errSlow)
			err = <-done
		}
		if failing := r.record("check", err); failing > giveUpAfter || errors.Is(err, errLost) && failing >= pace.patience {
			return err
		} else if err != nil {
			next = time.After(syncInterval)
		}
		<-next
	}
}

// check looks for the files that the newest backup depends on. Litestream never
// does: it goes on adding changes to a folder whose snapshot is gone.
func (r *replicator) check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	needed := r.ledger.plan(ctx, r.ledger.last(0))
	if needed == nil {
		return errLost
	}
	needed = append(needed, r.ledger.unmerged()...)
	names := []string{manifestName}
	for _, f := range needed {
		names = append(names, r.bucket.fileName(f))
	}
	sizes, err := r.bucket.sizes(ctx, r.Holder.NodeID, names)
	if err != nil {
		return unreachable(err)
	}
	for _, f := range needed {
		if name := r.bucket.fileName(f); sizes[name] != f.Size && r.ledger.holds(f) {
			return fmt.Errorf("%w: %s/%s is missing or changed", errLost, r.Holder.NodeID, name)
		}
	}
	r.manifest.Lock()
	defer r.manifest.Unlock()
	if sizes[manifestName] == r.manifest.size {
		return nil
	}
	return r.write(ctx, r.manifest.Manifest)
}

// isUploading reports whether this child has made a backup that can be restored.
func (r *replicator) isUploading() bool {
	r.state.Lock()
	defer r.state.Unlock()
	return r.state.uploaded.AsOf != 0
}

// loss returns the last check's error, if that found files to be lost.
func (r *replicator) loss() error {
	r.state.Lock()
	defer r.state.Unlock()
	if err := r.state.failures["check"].err; errors.Is(err, errLost) {
		return err
	}
	return nil
}
