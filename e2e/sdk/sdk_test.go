// Package sdk runs the tests in sdk/test against real nodes, in a project that has installed the package from one.
package sdk

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/node/npm"
	"tapline/testenv"
)

const fileTimeout = 4 * time.Minute

func TestMain(m *testing.M) { harness.Main(m) }

func TestSDK(t *testing.T) {
	devPackages := testenv.NodePackages(t, "sdk")
	n := harness.NewNode(t, "registry")
	n.Start()
	project := newProject(t)
	project.npm(t, "install", n.URL+npm.Path)
	n.Stop()
	if installed := testenv.Must(filepath.Glob(filepath.Join(project.dir, "node_modules", "[^.]*"))); len(installed) != 1 {
		t.Fatalf("the package brought others with it: %v", installed)
	}

	// Node.js looks in the parent for what the project lacks.
	if err := os.Symlink(devPackages, filepath.Join(project.dir, "..", "node_modules")); err != nil {
		t.Fatal(err)
	}
	tests := filepath.Join(project.dir, "test")
	if err := os.CopyFS(tests, os.DirFS(filepath.Join(testenv.Root(t), "sdk", "test"))); err != nil {
		t.Fatal(err)
	}
	for _, file := range testenv.Must(filepath.Glob(filepath.Join(tests, "*.test.js"))) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".test.js"), func(t *testing.T) {
			t.Parallel()
			runFile(t, project, file)
		})
	}
}

func runFile(t *testing.T, p project, file string) {
	ctx, cancel := context.WithTimeout(t.Context(), fileTimeout)
	defer cancel()
	control := newControl(t)
	args := []string{"--test-reporter=spec", "--test-force-exit"}
	if pattern := os.Getenv("SDK_TEST"); pattern != "" {
		args = append(args, "--test-name-pattern="+pattern)
	}
	command := exec.CommandContext(ctx, "node", append(args, file)...)
	command.Dir = p.dir
	command.Env = append(os.Environ(), "TAPLINE_CONTROL="+control.url, "TAPLINE_SOURCE="+filepath.Join(testenv.Root(t), "sdk"))
	command.WaitDelay = time.Second
	var output []byte
	var err error
	control.serveDuring(func() { output, err = command.CombinedOutput() })
	t.Logf("\n%s", output)
	if err != nil {
		t.Fatal(err)
	}
}
