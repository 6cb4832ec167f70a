package node

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"tapline/node/frame/core"
)

const (
	// The live heap is small, so the default would collect many times a second.
	gcPercent = 200
	// The writer and a query in SQLite each hold one of Go's processors for
	// milliseconds. With spare ones, taps do not queue behind them.
	spareProcessors = 2
)

// With SQLite's caches and the binary, these keep a node under 600 MB.
const (
	connectionMemory = 80 << 20 // connections, headers and small bodies
	bulkMemory       = 96 << 20 // large bodies and answers
	// Go collects sooner as it nears this, where it would let the heap triple.
	softMemoryLimit = 320 << 20
)

// TuneRuntime sets up Go for a process that serves taps, where the environment does not.
func TuneRuntime() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(core.Cores + spareProcessors)
	}
}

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
