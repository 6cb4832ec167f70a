package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/benbjohnson/litestream"
	"github.com/benbjohnson/litestream/file"
	"github.com/google/renameio/v2"
)

// bucket is what lies under BACKUP_URL: a folder for each node that has held
// the backup. Litestream's clients handle only LTX files, so manifests need these.
type bucket interface {
	folders(ctx context.Context) ([]string, error)
	// readManifest returns fs.ErrNotExist if the folder has none.
	readManifest(ctx context.Context, folder string) ([]byte, error)
	writeManifest(ctx context.Context, folder string, data []byte) error
	// removeFolder is for a folder that holds only its manifest.
	removeFolder(ctx context.Context, folder string) error
	// removeUnfinished deletes what a killed writer left behind.
	removeUnfinished(folder string) error
	replica(folder string) (litestream.ReplicaClient, error)
}

func openBucket(ctx context.Context, rawURL string) (bucket, error) {
	u, err := url.Parse(rawURL)
	if err != nil {
		return nil, err
	} else if u.Scheme == "file" {
		return directory(u.Path), nil
	}
	return openS3(ctx, u)
}

// directory is a file:// bucket.
type directory string

func (d directory) path(parts ...string) string {
	return filepath.Join(string(d), filepath.Join(parts...))
}

func (d directory) folders(context.Context) (names []string, err error) {
	entries, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "lost+found" { // only root may look into that
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func (d directory) readManifest(_ context.Context, folder string) ([]byte, error) {
	return os.ReadFile(d.path(folder, manifestName))
}

func (d directory) writeManifest(_ context.Context, folder string, data []byte) error {
	if err := os.MkdirAll(d.path(folder), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(d.path(folder, manifestName), data, 0o600, renameio.WithTempDir(d.path(folder)))
}

func (d directory) removeFolder(_ context.Context, folder string) error {
	return os.RemoveAll(d.path(folder))
}

func (d directory) removeUnfinished(folder string) error {
	paths, err := fs.Glob(os.DirFS(d.path(folder)), "ltx/*/*.tmp")
	for _, path := range paths {
		err = errors.Join(err, os.Remove(d.path(folder, path)))
	}
	return err
}

func (d directory) replica(folder string) (litestream.ReplicaClient, error) {
	return file.NewReplicaClient(d.path(folder)), nil
}

// ErrUnreachable means that the bucket did not answer, or refused.
var ErrUnreachable = errors.New("the bucket cannot be reached")

func unreachable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}
