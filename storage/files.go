package storage

import (
	"database/sql"
	"errors"
	"os"
)

// filePragmas are for every connection that writes.
const filePragmas = `
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 67108864;
PRAGMA secure_delete = ON;`

// OpenLocal opens a SQLite file that belongs to this node alone, such as its
// raft log. The pragmas run on each connection; the schema runs once.
func OpenLocal(sqlite Driver, path, pragmas, schema string) (*sql.DB, error) {
	local := sqlite.Pool(File{path, "_stmt_cache_size=16", filePragmas + pragmas})
	local.SetMaxIdleConns(4)
	if _, err := local.Exec(schema); err != nil {
		return nil, errors.Join(err, local.Close())
	}
	return local, nil
}

// SyncPath flushes a file or a directory. It must not be given a database or its
// -shm file, whose locks closing it would drop.
func SyncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
