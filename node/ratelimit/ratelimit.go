// Package ratelimit counts requests in wall-clock minutes, in one node's memory.
package ratelimit

import (
	"hash/maphash"
	"sync"
	"time"
)

// maxKeys bounds a Limiter to about 10 MB, whatever its keys hold.
const maxKeys = 1 << 18

// Limiter allows each key so many requests a minute. Once it holds maxKeys, a
// new key passes uncounted until the minute ends, so that a flood of keys
// cannot lock anyone else out.
type Limiter[K comparable] struct {
	perMinute int
	seed      maphash.Seed

	mu     sync.Mutex
	minute int64
	counts map[uint64]int
}

// New returns a limiter. With a limit of 0 it allows everything.
func New[K comparable](perMinute int) *Limiter[K] {
	return &Limiter[K]{perMinute: perMinute, seed: maphash.MakeSeed()}
}

// Allow counts one request, even if it refuses it.
func (l *Limiter[K]) Allow(key K, now time.Time) bool {
	_, allowed := l.Take(key, now)
	return allowed
}

// Take is Allow that also says how many more requests this minute has room for.
func (l *Limiter[K]) Take(key K, now time.Time) (remaining int, allowed bool) {
	if l.perMinute == 0 {
		return 0, true
	}
	hash, minute := maphash.Comparable(l.seed, key), now.Unix()/60
	l.mu.Lock()
	defer l.mu.Unlock()
	// A straggler from the previous minute must not wipe this one's counts.
	if l.counts == nil || minute != l.minute && minute != l.minute-1 {
		l.minute, l.counts = minute, map[uint64]int{}
	}
	count := l.counts[hash] + 1
	if count > 1 || len(l.counts) < maxKeys {
		l.counts[hash] = count
	}
	return max(l.perMinute-count, 0), count <= l.perMinute
}

// SecondsLeft is how long the minute of now lasts, from 1 to 60.
func SecondsLeft(now time.Time) int { return 60 - now.Second() }
