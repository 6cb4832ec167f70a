package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tapline/storage"
	"tapline/storage/sqlite"
)

// ErrNoBackup means that the bucket holds nothing, or nothing as old as was asked.
var ErrNoBackup = errors.New("there is no backup")

// Source is a bucket to restore from.
type Source struct {
	URL      string
	KeyCheck string
	Scratch  string // a directory with room for the database; going back in time needs room for two
}

// Point is the state that a restored database is in.
type Point struct {
	NodeID     string       `json:"node_id"` // whose folder it came from
	Generation int          `json:"generation"`
	Index      uint64       `json:"applied_index"`
	AsOf       storage.Time `json:"as_of"`
}

// fetched is a sound database file, alone in a directory.
type fetched struct {
	Point
	dir string
}

func (f fetched) path() string { return filepath.Join(f.dir, storage.FileName) }

func (f fetched) discard() { _ = os.RemoveAll(f.dir) } // the scratch directory is emptied at each start

// Manifests lists the bucket, or returns ErrUnreachable or ErrWrongSecret.
func (s Source) Manifests(ctx context.Context) (Manifests, error) {
	b, err := openBucket(ctx, s.URL)
	if err != nil {
		return nil, err
	}
	return readManifests(ctx, b, s.KeyCheck, "")
}

// fetchNewest never settles for an older backup than the manifests promise.
func (s Source) fetchNewest(ctx context.Context, all Manifests) (fetched, error) {
	newest, ok := all.Newest()
	if !ok {
		return fetched{}, fmt.Errorf("%w at BACKUP_URL", ErrNoBackup)
	}
	f, err := s.fetch(ctx, newest, 0)
	if errors.Is(err, errNothingThen) || err == nil && f.Index < newest.Index {
		f.discard()
		return fetched{}, fmt.Errorf("%w: folder %s lacks files that its manifest promises", ErrDamaged, newest.NodeID)
	}
	return f, err
}

// fetchBefore returns what was the newest backup at a time. Only a database
// tells its index, so it fetches each folder that could hold a higher one.
func (s Source) fetchBefore(ctx context.Context, all Manifests, before storage.Time) (best fetched, err error) {
	for _, m := range all {
		if before < m.GenerationSince {
			m.Generation-- // its node has been in two clusters, and this was the earlier
		}
		if m.Index == 0 || best.dir != "" && newerFirst(m, best.manifest()) >= 0 {
			continue
		}
		f, err := s.fetch(ctx, m, before)
		switch {
		case errors.Is(err, errNothingThen):
		case err != nil:
			best.discard()
			return fetched{}, err
		case best.dir == "" || newerFirst(f.manifest(), best.manifest()) < 0:
			best.discard()
			best = f
		default:
			f.discard()
		}
	}
	if best.dir == "" {
		return best, fmt.Errorf("%w from before %s at BACKUP_URL", ErrNoBackup, before)
	}
	return best, nil
}

func (p Point) manifest() Manifest { return Manifest{Generation: p.Generation, Index: p.Index} }

func (s Source) fetch(ctx context.Context, m Manifest, before storage.Time) (f fetched, err error) {
	f.NodeID, f.Generation = m.NodeID, m.Generation
	if f.dir, err = os.MkdirTemp(s.Scratch, "backup-"); err != nil {
		return fetched{}, err
	}
	if f.AsOf, err = s.download(ctx, download{Folder: m.NodeID, Before: before, Path: f.path()}); err == nil {
		err = storage.OpenSnapshot(sqlite.Driver{}, f.path(), func(snapshot storage.Snapshot) error {
			f.Index = snapshot.Applied
			return nil
		})
	}
	if errors.Is(err, storage.ErrBadSnapshot) {
		err = fmt.Errorf("%w: folder %s: %w", ErrDamaged, m.NodeID, err)
	}
	if err != nil {
		f.discard()
		return fetched{}, err
	}
	return f, nil
}
