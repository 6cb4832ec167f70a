package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"os"

	"github.com/mattn/go-sqlite3"
)

// filePragmas are for every connection that writes.
const filePragmas = `
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 67108864;
PRAGMA secure_delete = ON;`

// connector opens a file and runs its pragmas on each new connection.
type connector struct{ path, options, pragmas string }

func (c connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.open() }

func (c connector) open() (*sqlite3.SQLiteConn, error) {
	// No connection is shared between goroutines, so SQLite needs no mutex.
	opened, err := c.Driver().Open("file:" + url.PathEscape(c.path) + "?_mutex=no&_busy_timeout=5000&" + c.options)
	if err != nil {
		return nil, err
	}
	conn := opened.(*sqlite3.SQLiteConn)
	if _, err := conn.Exec(c.pragmas, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// OpenLocal opens a SQLite file that belongs to this node alone, such as its
// raft log. The pragmas run on each connection; the schema runs once.
func OpenLocal(path, pragmas, schema string) (*sql.DB, error) {
	local := sql.OpenDB(connector{path, "_stmt_cache_size=16", filePragmas + pragmas})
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
