package harness

import (
	"path/filepath"

	"tapline/storage"
	"tapline/storage/sqlite"
)

// Plant runs statements in the file of a node that is not running, for a history
// that would take too long to send.
func (n *Node) Plant(statements string) {
	n.t.Helper()
	file, err := storage.OpenLocal(sqlite.Driver{}, filepath.Join(n.Dir, storage.FileName), "", statements)
	if err == nil {
		err = file.Close()
	}
	if err != nil {
		n.t.Fatal(err)
	}
}
