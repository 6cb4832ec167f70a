package nodetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// migrated is the data directory of a node that has started once, by path.
var migrated struct {
	sync.Mutex
	files map[string][]byte
}

// copyMigrated fills a data directory, which saves the migrations: they are half of what a short test
// costs. Nodes that begin so share an id and a secret, so only -short uses it.
func copyMigrated(t testing.TB, to string) {
	t.Helper()
	migrated.Lock()
	defer migrated.Unlock()
	if migrated.files == nil {
		migrated.files = migrateOnce(t)
	}
	for path, content := range migrated.files {
		path = filepath.Join(to, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func migrateOnce(t testing.TB) map[string][]byte {
	t.Helper()
	dir := t.TempDir()
	if err := startIn(t, dir).Close(); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
