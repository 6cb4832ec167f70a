// Package ratelimit counts requests in wall-clock minutes or UTC days, in one node's memory.
package ratelimit

import (
	"hash/maphash"
	"sync"
	"time"
)

// maxKeys bounds a Limiter to about 10 MB, whatever its keys hold.
const maxKeys = 1 << 18

// Limiter allows each key so much a minute: calls, or bytes. Once it holds
// maxKeys, a new key passes uncounted until the minute ends, so that a flood of
// keys cannot lock anyone else out.
type Limiter[K comparable] struct {
	table
	seed maphash.Seed
}

type table struct {
	limit   int
	seconds int64 // of a period

	mu     sync.Mutex
	period int64
	counts map[uint64]int
}

// New returns a limiter. With a limit of 0 it allows everything.
func New[K comparable](perMinute int) *Limiter[K] {
	return &Limiter[K]{table{limit: perMinute, seconds: 60}, maphash.MakeSeed()}
}

// Daily is New for a limit that lasts until midnight UTC, and not to the minute's end.
func Daily[K comparable](perDay int) *Limiter[K] {
	return &Limiter[K]{table{limit: perDay, seconds: 24 * 60 * 60}, maphash.MakeSeed()}
}

// Allow counts one call, unless it refuses it.
func (l *Limiter[K]) Allow(key K, now time.Time) bool { return Spend(now, l.Charge(key, 1)) }

// Remaining is what a key has left of this minute.
func (l *Limiter[K]) Remaining(key K, now time.Time) int {
	l.lock(now)
	defer l.mu.Unlock()
	return max(l.limit-l.counts[maphash.Comparable(l.seed, key)], 0)
}

// Charge is what a call costs under one limit. The zero Charge is free.
type Charge struct {
	table  *table
	hash   uint64
	amount int
}

// Charge returns the cost of an amount to a key.
func (l *Limiter[K]) Charge(key K, amount int) Charge {
	if l.limit == 0 || amount <= 0 {
		return Charge{}
	}
	return Charge{&l.table, maphash.Comparable(l.seed, key), amount}
}

// Spend counts all of the charges, or none if one's limit is used up. The last
// charge that fits in part may overdraw, so no call is too large ever to pass.
// Callers name each limiter once, and all in the same order.
func Spend(now time.Time, charges ...Charge) (allowed bool) { return settle(now, charges, true) }

// Affordable is Spend that counts nothing.
func Affordable(now time.Time, charges ...Charge) bool { return settle(now, charges, false) }

// settle holds each limiter's lock until the later ones have agreed.
func settle(now time.Time, charges []Charge, count bool) bool {
	if len(charges) == 0 {
		return true
	}
	c, t := charges[0], charges[0].table
	if t == nil {
		return settle(now, charges[1:], count)
	}
	t.lock(now)
	defer t.mu.Unlock()
	spent := t.counts[c.hash]
	if spent >= t.limit || !settle(now, charges[1:], count) {
		return false
	}
	if count && (spent > 0 || len(t.counts) < maxKeys) {
		t.counts[c.hash] = spent + c.amount
	}
	return true
}

func (t *table) lock(now time.Time) {
	t.mu.Lock()
	// A straggler from the previous period must not wipe this one's counts.
	if period := now.Unix() / t.seconds; t.counts == nil || period != t.period && period != t.period-1 {
		t.period, t.counts = period, map[uint64]int{}
	}
}

// SecondsLeft is how long the minute of now lasts, from 1 to 60.
func SecondsLeft(now time.Time) int { return 60 - now.Second() }
