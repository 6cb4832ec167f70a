package domains

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"tapline/node/core"
	"tapline/node/hosts"
	"tapline/storage"
	"tapline/storage/domains"
)

// A caller may hold a read connection already, so the wait for another is short.
const readTimeout = 2 * time.Second

// directory keeps every domain in memory for as long as the database's
// generation stays the same, so that a tap costs no query.
type directory struct {
	core    *core.Core
	reading sync.Mutex
	latest  atomic.Pointer[listing]
}

type listing struct {
	hosts.Custom
	generation uint64
	retryAt    time.Time // set if the read failed, and these are an earlier one's domains
}

func (l *listing) holdsAt(generation uint64) bool {
	return l != nil && l.generation == generation && (l.retryAt.IsZero() || time.Now().Before(l.retryAt))
}

func (d *directory) current() *hosts.Custom {
	if known := d.latest.Load(); known.holdsAt(d.core.DB.Generation()) {
		return &known.Custom
	}
	d.reading.Lock()
	defer d.reading.Unlock()
	known, fresh := d.latest.Load(), &listing{generation: d.core.DB.Generation()}
	if known.holdsAt(fresh.generation) {
		return &known.Custom
	}
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	if all, err := domains.All(d.core.DB.Reader(storage.Taps.For(ctx, 0))); err == nil {
		fresh.Custom = index(all)
	} else if fresh.retryAt = time.Now().Add(time.Second); known != nil { // as on a replica that lacks the table yet
		fresh.Custom = known.Custom
	}
	d.latest.Store(fresh)
	return &fresh.Custom
}

func index(all []domains.Owned) hosts.Custom {
	c := hosts.Custom{Owners: map[string]string{}, Serving: map[int64][]string{}, Canonical: map[int64]string{}, Waiting: map[string]bool{}}
	for _, d := range all {
		if d.Prints() && c.Canonical[d.AccountID] == "" {
			c.Canonical[d.AccountID] = d.Hostname
		}
		if d.Serves() {
			c.Owners[d.Hostname], c.Serving[d.AccountID] = d.Username, append(c.Serving[d.AccountID], d.Hostname)
		}
		if d.Waits() {
			c.Waiting[d.Hostname] = true
		}
	}
	return c
}
