package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const oldestNodeJS = 22

// NodePackages returns the node_modules of one of the repository's folders, to a machine that can run them.
func NodePackages(t testing.TB, folder string) string {
	t.Helper()
	Slow(t, "runs Node.js")
	Program(t, "npm")
	version, _ := exec.Command(Program(t, "node"), "--version").Output() // one that fails has no version
	var major int
	if _, err := fmt.Sscanf(string(version), "v%d", &major); err != nil || major < oldestNodeJS {
		lacks(t, fmt.Sprintf("Node.js %d or later", oldestNodeJS))
	}
	packages := filepath.Join(Root(t), folder, "node_modules")
	if _, err := os.Stat(filepath.Join(packages, ".package-lock.json")); err != nil {
		lacks(t, "the packages that `npm ci --prefix "+folder+"` installs")
	}
	return packages
}
