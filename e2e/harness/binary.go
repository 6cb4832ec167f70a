// Package harness runs real Tapline processes on loopback, and can kill, pause,
// wipe and partition them.
package harness

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"tapline/testenv"
)

// These tests mostly wait, so more can run at once than there are cores.
const parallelTests = "4"

var program struct {
	dir   string
	build sync.Once
	err   error
}

// Main is the TestMain of a package that uses the harness.
func Main(m *testing.M) {
	var err error
	if program.dir, err = os.MkdirTemp("", "tapline-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(program.dir)
	if err := flag.Set("test.parallel", parallelTests); err != nil { // -parallel is parsed later, and wins
		panic(err)
	}
	m.Run()
}

// Binary returns the path of tapline, which it builds once.
func Binary(t testing.TB) string {
	t.Helper()
	path := filepath.Join(program.dir, "tapline")
	root := testenv.Root(t)
	program.build.Do(func() { program.err = build(root, path) })
	if program.err != nil {
		t.Fatal(program.err)
	}
	return path
}

func build(root, path string, flags ...string) error {
	command := exec.Command("go", slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", path}, flags, []string{"./cmd/tapline"})...)
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("build tapline: %w\n%s", err, output)
	}
	return nil
}
