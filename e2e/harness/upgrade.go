package harness

import (
	"encoding/json"
	"errors"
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
	root, dir := testenv.Root(t), t.TempDir()
	migration, overlay, path := filepath.Join(dir, "next.sql"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "tapline")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(root, "migrations", "9999_next.sql"): migration}})
	if err = errors.Join(err, os.WriteFile(migration, []byte(sql), 0o600), os.WriteFile(overlay, replace, 0o600)); err == nil {
		err = build(root, path, releaseLinkFlags, "-overlay", overlay)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}
