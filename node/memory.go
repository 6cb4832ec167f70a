package node

import (
	"context"
	"runtime/debug"
	"time"
)

// A node rests while it applies less than an entry a second.
const (
	restPeriod  = 30 * time.Second
	restEntries = 30
)

// monitorMemory gives back what a burst of traffic left behind.
func (n *Node) monitorMemory(ctx context.Context) {
	ticker := time.NewTicker(restPeriod)
	defer ticker.Stop()
	for {
		before := n.DB.Applied()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if n.DB.Applied()-before >= restEntries {
			continue
		}
		debug.FreeOSMemory()
		if err := n.DB.ReleaseMemory(ctx); err != nil && ctx.Err() == nil {
			n.Log.Warn("the database's cache was not released", "error", err)
		}
	}
}
