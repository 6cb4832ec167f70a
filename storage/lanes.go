package storage

import (
	"context"
	"database/sql"
	"time"

	"golang.org/x/sync/semaphore"
)

// Lane is a kind of reading. Each has connections that no other can take.
type Lane int

// A context that names no lane reads in Upkeep.
const (
	Upkeep  Lane = iota // jobs, deliveries and the cluster's own work
	Taps                // short reads that a link's answer waits for
	Apps                // short reads for installs, events and keys
	Owners              // exports, lists and the dashboard
	Reports             // which take turns among themselves
)

var laneWidths = [...]int{Upkeep: 10, Taps: 4, Apps: 8, Owners: 10, Reports: 7}

// Opening a reader parses the whole schema, so a burst keeps those that it opened.
const readerIdleTime = 20 * time.Second

// Strangers stands for an account, so that callers with no key have one share between them.
const Strangers = -1

// reading is who reads. An account may fill half of a lane.
type reading struct {
	lane      Lane
	accountID int64
}

type readingKey struct{}

// For returns a context whose reads go in the lane, for an account or with 0 for none.
func (l Lane) For(ctx context.Context, accountID int64) context.Context {
	return context.WithValue(ctx, readingKey{}, reading{l, accountID})
}

// readPool is as wide as its lanes together, so nobody waits for it but in a lane.
type readPool struct {
	*sql.DB
	lanes  [len(laneWidths)]*semaphore.Weighted
	shares Shares[reading]
}

func openReaders(sqlite Driver, path string) *readPool {
	pool := &readPool{DB: sqlite.Pool(File{path, "_stmt_cache_size=64", readPragmas})}
	total := 0
	for lane, width := range laneWidths {
		pool.lanes[lane], total = semaphore.NewWeighted(int64(width)), total+width
	}
	pool.SetMaxOpenConns(total)
	pool.SetMaxIdleConns(total)
	pool.SetConnMaxIdleTime(readerIdleTime)
	return pool
}

// inLane runs read once the context's lane, and its account's share of it, have room.
func (p *readPool) inLane(ctx context.Context, read func() error) error {
	who, _ := ctx.Value(readingKey{}).(reading)
	if who.accountID != 0 {
		leave, err := p.shares.Enter(ctx, who, laneWidths[who.lane]/2)
		if err != nil {
			return err
		}
		defer leave()
	}
	if err := p.lanes[who.lane].Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.lanes[who.lane].Release(1)
	return read()
}
