package harness

import (
	"fmt"
	"os"
	"strings"
)

// MemoryMB reads a field of the process's status on Linux: VmRSS, VmHWM for its
// peak, or RssAnon, which leaves out the page cache. Any goroutine may call it.
func (n *Node) MemoryMB(field string) float64 {
	var kilobytes float64
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", n.PID()))
	if err == nil {
		_, value, _ := strings.Cut(string(status), field+":")
		_, err = fmt.Sscan(value, &kilobytes)
	}
	if err != nil {
		n.t.Errorf("%s of %s: %v", field, n.Name, err)
	}
	return kilobytes / 1024
}
