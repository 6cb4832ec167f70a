package reports

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"tapline/storage"
	"tapline/storage/reports"
)

// A look is cheap, and a build happens only if it is needed.
const blocksLookInterval = 15 * time.Second

// buildBlocks goes on after an account fails, and fails at the end. It returns how many blocks it stored.
func buildBlocks(ctx context.Context, store reports.Store, reengagementHours int, now storage.Time) (stored int64, failed error) {
	var accountIDs []int64
	err := store.View(ctx, func(q storage.Querier) (err error) {
		accountIDs, err = reports.FurthestBehind(q)
		return err
	})
	if err == nil {
		err = reports.NoteNewRows(ctx, store)
	}
	if err != nil {
		return 0, err
	}
	for _, id := range accountIDs {
		built, err := reports.BuildBlocks(ctx, store, id, reengagementHours, now)
		switch stored += built; {
		case errors.Is(err, storage.ErrUnavailable) || ctx.Err() != nil:
			return stored, errors.Join(err, ctx.Err())
		case err != nil:
			failed = errors.Join(failed, fmt.Errorf("account %d: %w", id, err))
		}
	}
	return stored, failed
}

// KeepBlocksUp does not leave a busy cluster, an import or an upgrade to wait for the hourly run. It is for the primary.
func (r *Reporter) KeepBlocksUp(ctx context.Context, log *slog.Logger) {
	ctx = storage.Named(ctx, "reports.blocks")
	for wait := blocksLookInterval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		began := time.Now()
		behind, err := reports.BlocksAreBehind(r.db.Reader(ctx), r.windows.ReengagementHours)
		if behind {
			_, err = buildBlocks(ctx, r.db, r.windows.ReengagementHours, r.now())
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("cannot build the blocks that reports read", "error", err)
		}
		// Under a flood it takes a quarter of a core at most, so that taps come first.
		wait = max(blocksLookInterval, 3*time.Since(began))
	}
}
