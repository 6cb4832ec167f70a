// Package memo remembers answers that are slow to work out, in bounded memory.
package memo

import "sync"

// Cache is safe for concurrent use. When it is full, it forgets an arbitrary entry.
type Cache[K comparable, V any] struct {
	limit   int
	mu      sync.RWMutex
	entries map[K]V
}

// New returns a cache of at most limit entries.
func New[K comparable, V any](limit int) *Cache[K, V] {
	return &Cache[K, V]{limit: limit, entries: map[K]V{}}
}

// Get returns what is remembered of key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	value, ok = c.entries[key]
	return value, ok
}

// Put remembers a value, which must not be changed afterwards.
func (c *Cache[K, V]) Put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.entries) >= c.limit {
		for victim := range c.entries {
			delete(c.entries, victim)
			break
		}
	}
	c.entries[key] = value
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
