// Package sdk is the npm package tapline-sdk, as the tarball that npm installs.
package sdk

import (
	"archive/tar"
	"bytes"
	"embed"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io/fs"
	"math"
	"sync"
	"time"
)

// What npm adds to every package, and then "files" of package.json.
//
//go:embed package.json README.md LICENSE
//go:embed app.plugin.js expo plugin server shared types
var shipped embed.FS

// Tarball returns the package. A lock file pins its digest, so its bytes depend on nothing but the files.
var Tarball = sync.OnceValues(func() ([]byte, error) { return pack(shipped) })

// npmTime is the time that npm gives every file.
var npmTime = time.Date(1985, time.October, 26, 8, 15, 0, 0, time.UTC)

func pack(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return addFile(writer, files, path)
	})
	if err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return gzipStored(archive.Bytes()), nil
}

func addFile(writer *tar.Writer, files fs.FS, path string) error {
	content, err := fs.ReadFile(files, path)
	if err == nil && path == "package.json" {
		content, err = withoutTooling(content)
	}
	if err != nil {
		return err
	}
	err = writer.WriteHeader(&tar.Header{
		Name: "package/" + path, Size: int64(len(content)), Mode: 0o644, ModTime: npmTime, Format: tar.FormatUSTAR,
	})
	if err != nil {
		return err
	}
	_, err = writer.Write(content)
	return err
}

// withoutTooling keeps a newer linter from making a new package.
func withoutTooling(manifest []byte) ([]byte, error) {
	var fields map[string]json.RawMessage // raw, since the order of "exports" has a meaning
	if err := json.Unmarshal(manifest, &fields); err != nil {
		return nil, err
	}
	delete(fields, "devDependencies")
	delete(fields, "overrides")
	delete(fields, "scripts")
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(fields)
	return text.Bytes(), err
}

// gzipStored is gzip with no compression (RFC 1952, and 3.2.4 of RFC 1951).
// What compress/gzip writes may change with Go's version, at any level.
func gzipStored(content []byte) []byte {
	little := binary.LittleEndian
	out := []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff} // deflate, with no name, time or system
	for rest := content; len(rest) > 0; {
		size := uint16(min(len(rest), math.MaxUint16))
		var isLast byte
		if int(size) == len(rest) {
			isLast = 1
		}
		out = append(out, isLast)
		out = little.AppendUint16(out, size)
		out = little.AppendUint16(out, ^size)
		out, rest = append(out, rest[:size]...), rest[size:]
	}
	out = little.AppendUint32(out, crc32.ChecksumIEEE(content))
	return little.AppendUint32(out, uint32(len(content)))
}
