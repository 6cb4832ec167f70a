package harness

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"tapline/testenv"
)

// StartRelease is Start with tapline as it ships, which lets a newer schema's columns pass.
func StartRelease(t testing.TB, size int, env ...string) *Cluster {
	t.Helper()
	c := Prepare(t, size, env...)
	for _, n := range c.Nodes {
		n.Binary = releaseProgram.path(t)
		n.Start()
	}
	c.Settle()
	return c
}

// BinaryWithMigration builds tapline with one more migration than it has.
func BinaryWithMigration(t testing.TB, sql string) string {
	t.Helper()
	return binaryWith(t, releaseLinkFlags, map[string]string{"migrations/9999_next.sql": sql})
}

// BinaryWithFiles builds tapline as if its source had these files, by their paths from its root.
func BinaryWithFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	return binaryWith(t, strictLinkFlags, files)
}

func binaryWith(t testing.TB, linkFlags string, files map[string]string) string {
	t.Helper()
	testenv.Slow(t, "builds the binary")
	root, dir := testenv.Root(t), t.TempDir()
	write := func(name string, content []byte) string {
		path := filepath.Join(dir, url.PathEscape(name))
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	replaced := map[string]string{}
	for name, text := range files {
		replaced[filepath.Join(root, name)] = write(name, []byte(text))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replaced}) // text always encodes
	path := filepath.Join(dir, "tapline")
	if err := build(root, path, linkFlags, "-overlay", write("overlay.json", overlay)); err != nil {
		t.Fatal(err)
	}
	return path
}
