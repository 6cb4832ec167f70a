// Package memo remembers answers that are slow to work out, in bounded memory.
package memo

import "sync"

const (
	// What a map spends on an entry beside its key and value, when it has just grown.
	entryOverhead = 64
	// One entry may take this fraction of a cache, so that a few cannot push out the rest.
	largestShare = 100
)

// Cache is safe for concurrent use. When it is full, it forgets arbitrary entries.
type Cache[K comparable, V any] struct {
	maxBytes int

	mu      sync.RWMutex
	entries map[K]entry[V]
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
	return &Cache[K, V]{maxBytes: maxBytes, entries: map[K]entry[V]{}}
}

// Get returns what is remembered of key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	found, ok := c.entries[key]
	return found.value, ok
}

// Put remembers a value, unless it is very large. It must not be changed afterwards.
func (c *Cache[K, V]) Put(key K, value V) {
	bytes := entryOverhead + Size(key) + Size(value)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(key)
	if bytes > c.maxBytes/largestShare {
		return
	}
	for victim := range c.entries {
		if c.bytes+bytes <= c.maxBytes {
			break
		}
		c.forget(victim)
	}
	c.entries[key], c.bytes = entry[V]{value, bytes}, c.bytes+bytes
}

func (c *Cache[K, V]) forget(key K) {
	c.bytes -= c.entries[key].bytes
	delete(c.entries, key)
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
