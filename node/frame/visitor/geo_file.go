package visitor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/oschwald/maxminddb-golang/v2"
	"golang.org/x/sys/unix"
)

// The format ends with a marker and at most this much metadata.
const (
	metadataMarker = "\xAB\xCD\xEFMaxMind.com"
	metadataBytes  = 128 << 10
)

// ErrNoCopy is the fault of the node's disk, and not of the file.
var ErrNoCopy = errors.New("no copy could be made in DATA_DIR")

// errIncomplete is a database that is still being written, or was cut short.
var errIncomplete = errors.New("it is incomplete")

// fileVersion changes with any write to a file, even one that keeps its modification time.
type fileVersion struct {
	inode   uint64
	size    int64
	changed unix.Timespec
}

func versionOf(path string) (fileVersion, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return fileVersion{}, err
	} else if stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return fileVersion{}, errors.New("it is not a regular file")
	}
	return fileVersion{stat.Ino, stat.Size, stat.Ctim}, nil
}

// mapped is a private copy of a file. A mapping of the operator's own would
// change under its readers, and raise SIGBUS once the file was truncated.
type mapped struct {
	*maxminddb.Reader
	pages []byte
}

func mapCopy(path string, expected fileVersion, dir string) (*mapped, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if err := checkEnd(source, expected.size); err != nil {
		return nil, err
	}
	pages, err := copyPages(source, expected.size, dir)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoCopy, err)
	}
	m := &mapped{pages: pages}
	if after, _ := versionOf(path); after != expected {
		err = errIncomplete
	} else if m.Reader, err = maxminddb.OpenBytes(pages); err != nil {
		err = fmt.Errorf("%w: %w", errIncomplete, err)
	}
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
}

// checkEnd spares copying a file that is half written.
func checkEnd(file *os.File, size int64) error {
	end, err := io.ReadAll(io.NewSectionReader(file, max(size-metadataBytes, 0), metadataBytes))
	if err != nil || bytes.Contains(end, []byte(metadataMarker)) {
		return err
	}
	// The format has no signature, but begins with the number of an early node.
	var start [2]byte
	if _, err := file.ReadAt(start[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if start != [2]byte{} {
		return errors.New("it is no .mmdb file")
	}
	return errIncomplete
}

// copyPages unlinks the copy while it is empty, so that nothing can reach it and no crash leaves it behind.
func copyPages(source *os.File, size int64, dir string) ([]byte, error) {
	private, err := os.CreateTemp(dir, "geo-")
	if err != nil {
		return nil, err
	}
	defer private.Close()
	if err := os.Remove(private.Name()); err != nil {
		return nil, err
	}
	if _, err := io.Copy(private, io.LimitReader(source, size)); err != nil {
		return nil, err
	}
	return unix.Mmap(int(private.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_SHARED)
}

func (m *mapped) close() error {
	if m == nil {
		return nil
	}
	return unix.Munmap(m.pages)
}

// verify reads the whole copy, and keeps little of it resident. It takes
// seconds for a city database and cannot be interrupted, so if ctx ends first
// it returns that error, and closes the copy when it has finished with it.
func (m *mapped) verify(ctx context.Context) (abandoned bool, err error) {
	checked, err := maxminddb.OpenBytes(m.pages)
	if err != nil {
		return false, err
	}
	// Lookups need neither label, and a home-made file may lack them.
	checked.Metadata.DatabaseType, checked.Metadata.Description = "any", map[string]string{"en": "any"}
	verdict := make(chan error, 1)
	go func() { verdict <- checked.Verify() }()
	release := func() { _ = unix.Madvise(m.pages, unix.MADV_DONTNEED) } // only advice
	for {
		select {
		case err := <-verdict:
			release()
			return false, err
		case <-time.After(20 * time.Millisecond):
			release()
		case <-ctx.Done():
			go func() { <-verdict; _ = m.close() }() // nobody is left to tell
			return true, ctx.Err()
		}
	}
}
