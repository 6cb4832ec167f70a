// Package memo remembers answers that are slow to work out, in bounded memory.
// It weighs entries for golang-lru, which by itself only counts them.
package memo

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// What a map spends on an entry beside its key and value, when it has just grown.
	entryOverhead = 64
	// What the library's list spends on one.
	listOverhead = 80
	// One entry may take this fraction of a cache, so that a few cannot push out the rest.
	largestShare = 100
)

// Cache is safe for concurrent use, and runs no goroutine. When it is full, it
// forgets what was used least recently.
type Cache[K comparable, V any] struct {
	maxBytes int
	filling  atomic.Bool // more than half is taken

	mu      sync.RWMutex
	entries *simplelru.LRU[K, entry[V]]
	bytes   int
}

type entry[V any] struct {
	value V
	bytes int
}

// New returns a cache whose keys and values, with all that they point to, take
// at most maxBytes. Clone a string that was cut from a much longer one: the
// cache would hold the whole, and count the part.
func New[K comparable, V any](maxBytes int) *Cache[K, V] {
	c := &Cache[K, V]{maxBytes: maxBytes}
	forgotten := func(_ K, e entry[V]) { c.bytes -= e.bytes }
	c.entries, _ = simplelru.NewLRU(math.MaxInt, forgotten) // fails only for a count below one
	return c
}

// Get returns what is remembered of key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	// The order of use is not needed while there is room, so readers can share the lock.
	if !c.filling.Load() {
		c.mu.RLock()
		defer c.mu.RUnlock()
		found, ok := c.entries.Peek(key)
		return found.value, ok
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.entries.Get(key)
	return found.value, ok
}

// Put remembers a value, unless it is very large. It must not be changed afterwards.
func (c *Cache[K, V]) Put(key K, value V) {
	bytes := entryOverhead + listOverhead + Size(key) + Size(value)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	if bytes > c.maxBytes/largestShare {
		return
	}
	for c.bytes+bytes > c.maxBytes {
		c.entries.RemoveOldest()
	}
	c.entries.Add(key, entry[V]{value, bytes})
	c.bytes += bytes
	c.filling.Store(c.bytes > c.maxBytes/2)
}

// Do returns what is remembered of key, or else remembers what work makes of it.
func (c *Cache[K, V]) Do(key K, work func(K) V) V {
	value, ok := c.Get(key)
	if !ok {
		value = work(key)
		c.Put(key, value)
	}
	return value
}
