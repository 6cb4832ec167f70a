package nodetest

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"testing"
)

// migrated is the data directory of a node that has started once, by path.
var migrated struct {
	sync.Mutex
	files map[string][]byte
}

// copiers are the names of the running tests that have a node which began as a copy.
var copiers sync.Map

// claimCopy is true of the first node that a test can reach. Copies share an id and a secret,
// which must not be why two nodes of one test agree.
func claimCopy(t testing.TB) bool {
	for name := t.Name(); name != "."; name = path.Dir(name) {
		if _, has := copiers.Load(name); has {
			return false
		}
	}
	copiers.Store(t.Name(), true)
	t.Cleanup(func() { copiers.Delete(t.Name()) })
	return true
}

// copyMigrated fills a data directory, which saves the migrations: they are half of what a short test costs.
func copyMigrated(t testing.TB, to string) {
	t.Helper()
	migrated.Lock()
	defer migrated.Unlock()
	if migrated.files == nil {
		migrated.files = migrateOnce(t)
	}
	for name, content := range migrated.files {
		name = filepath.Join(to, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func migrateOnce(t testing.TB) map[string][]byte {
	t.Helper()
	dir := t.TempDir()
	if err := StartIn(t, dir).Close(); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
