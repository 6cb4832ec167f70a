package storage

import (
	"context"
	"database/sql"
	"sync"
	"time"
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
	lanes [len(laneWidths)]places

	mu     sync.Mutex
	shares map[reading]*share // of those who read or wait now
}

type share struct {
	places
	users int
}

// places has an element for each one that is taken.
type places chan struct{}

func (p places) enter(ctx context.Context) error {
	select {
	case p <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p places) leave() { <-p }

func openReaders(path string) *readPool {
	pool := &readPool{DB: sql.OpenDB(connector{path, "_stmt_cache_size=64", readPragmas}), shares: map[reading]*share{}}
	total := 0
	for lane, width := range laneWidths {
		pool.lanes[lane], total = make(places, width), total+width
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
		own := p.join(who)
		defer p.part(who, own)
		if err := own.enter(ctx); err != nil {
			return err
		}
		defer own.leave()
	}
	if err := p.lanes[who.lane].enter(ctx); err != nil {
		return err
	}
	defer p.lanes[who.lane].leave()
	return read()
}

func (p *readPool) join(who reading) *share {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shares[who] == nil {
		p.shares[who] = &share{places: make(places, laneWidths[who.lane]/2)}
	}
	p.shares[who].users++
	return p.shares[who]
}

func (p *readPool) part(who reading, own *share) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if own.users--; own.users == 0 {
		delete(p.shares, who)
	}
}
