package admin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

const (
	socketName = "admin.sock"
	// The kernel takes about this much of a socket's path.
	maxSocketPath = 100
)

// Listen opens the socket in dir. The caller holds the directory's lock.
func Listen(dir string) (listener net.Listener, err error) {
	if err := os.Remove(filepath.Join(dir, socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = withShortPath(dir, func(path string) error {
		if listener, err = net.Listen("unix", path); err != nil {
			return err
		}
		return os.Chmod(path, 0o600)
	})
	return listener, err
}

func dial(ctx context.Context, dir string) (conn net.Conn, err error) {
	err = withShortPath(dir, func(path string) error {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("no node is running in %s: start one with `tapline serve`, or set DATA_DIR to its directory", dir)
	}
	return conn, err
}

// withShortPath reaches the socket of a deeply nested directory through a link.
func withShortPath(dir string, use func(path string) error) error {
	if path := filepath.Join(dir, socketName); len(path) <= maxSocketPath {
		return use(path)
	}
	target, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	short, err := os.MkdirTemp("/tmp", "tapline-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	if err := os.Symlink(target, filepath.Join(short, "data")); err != nil {
		return err
	}
	return use(filepath.Join(short, "data", socketName))
}
