package taps

import (
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
)

// A mail gateway opens every link of a message with a desktop browser's
// User-Agent. Only its pace tells it from a person, and only after a few links,
// so its taps are answered and marked.
const (
	scannerWindow = 3 * time.Second
	scannerScore  = 1 // the lowest bot score
)

// scanners keeps one address to a slot; another that lands there replaces it.
type scanners struct {
	mu    sync.Mutex
	slots [4096]recentLinks
}

type recentLinks struct {
	address uint64
	last    storage.Time
	count   int
	links   [3]int64 // as many as a person might open at once
}

// note reports whether a click is one of a burst over many links.
func (s *scanners) note(click *clicks.Tap) bool {
	if len(click.IPHash) < 8 {
		return false
	}
	address := binary.BigEndian.Uint64(click.IPHash)
	s.mu.Lock()
	defer s.mu.Unlock()
	recent := &s.slots[address%uint64(len(s.slots))]
	if recent.address != address || click.ClickedAt.Sub(recent.last) > scannerWindow {
		*recent = recentLinks{address: address, last: click.ClickedAt}
	}
	switch {
	case slices.Contains(recent.links[:recent.count], click.LinkSeq):
		return false
	case recent.count < len(recent.links):
		recent.links[recent.count] = click.LinkSeq
		recent.count++
		return false
	}
	recent.last = click.ClickedAt
	return true
}
