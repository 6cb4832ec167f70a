// Package testenv finds what some tests need beyond Go and a C compiler. A test
// that lacks it is skipped, except in CI, where it fails. It also keeps slow tests out of -short.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// Program returns the path of the first of names that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacks(t, names[0]+" on PATH")
	return ""
}

// Sample returns the path of a file from an outside service. Those are kept
// beside the repository, since they are not ours to publish.
func Sample(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "samples", name)
	if _, err := os.Stat(path); err != nil {
		lacks(t, "the outside sample "+name)
	}
	return path
}

// Root returns the repository's directory.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
	}
	t.Fatal("the test is not running inside the repository")
	return ""
}

func lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// ReadSample returns the content of a Sample.
func ReadSample(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(Sample(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Must returns the value of a call that has no reason to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Slow skips a test under -short, which is the quick loop. The reason completes "this test ...".
func Slow(t testing.TB, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skipf("too slow for -short: this test %s", reason)
	}
}

// SlowLogic is Slow for a test that starts no work that quicker tests do not. The race
// detector would take ten times as long over it and see nothing new, so it skips that too.
func SlowLogic(t testing.TB, reason string) {
	t.Helper()
	Slow(t, reason)
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skipf("too slow for -race: this test %s", reason)
	}
}
