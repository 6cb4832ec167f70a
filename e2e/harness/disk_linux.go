package harness

import "golang.org/x/sys/unix"

// FillDisk makes every write of the running process to a file fail.
func (n *Node) FillDisk() { n.limitFiles(0) }

// FreeDisk undoes FillDisk.
func (n *Node) FreeDisk() { n.limitFiles(unix.RLIM_INFINITY) }

func (n *Node) limitFiles(size uint64) {
	n.t.Helper()
	if err := unix.Prlimit(n.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
		n.t.Fatal(err)
	}
}
