package visitor

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"tapline/node/frame/memo"
	"tapline/storage/clicks"
)

const (
	// Many networks share one record, so this covers most visitors.
	geoCacheBytes = 8 << 20
	// A copy that failed may have filled the disk, so it is not tried at every look.
	copyRetryDelay = 5 * time.Minute
)

// GeoDatabase is one file, which may be replaced, overwritten or removed while it
// is in use. Only one goroutine may open and refresh it.
type GeoDatabase struct {
	Path    string // "" for none
	CopyDir string // on a disk, since a temporary directory may be memory

	examined fileVersion // the last that Refresh judged,
	verdict  error       // what it found,
	retryAt  time.Time   // and when that lapses, if it does
	sound    bool        // the copy in use has passed

	mu      sync.RWMutex // held while the copy is read
	reader  *mapped
	records *memo.Cache[uintptr, *clicks.Network]
	problem error
}

// Open starts using the file without reading all of it, which is left to Refresh.
func (d *GeoDatabase) Open() error {
	if d.Path == "" {
		return nil
	}
	current, err := versionOf(d.Path)
	if err != nil {
		return d.note(err)
	}
	fresh, err := mapCopy(d.Path, current, d.CopyDir)
	if err != nil {
		return d.note(err)
	}
	return d.use(fresh)
}

// Refresh takes up the file if it has changed and is whole. Otherwise the data
// in use stays. It costs one stat while nothing changes.
func (d *GeoDatabase) Refresh(ctx context.Context) error {
	if d.Path == "" {
		return nil
	}
	current, err := versionOf(d.Path)
	if err != nil {
		return d.note(err)
	}
	if current != d.examined || errors.Is(d.verdict, ErrNoCopy) && time.Now().After(d.retryAt) {
		d.examined, d.verdict, d.retryAt = current, d.examine(ctx, current), time.Now().Add(copyRetryDelay)
	}
	return d.note(d.verdict)
}

func (d *GeoDatabase) examine(ctx context.Context, current fileVersion) error {
	fresh, err := mapCopy(d.Path, current, d.CopyDir)
	if err != nil {
		return err
	}
	abandoned, damage := fresh.verify(ctx)
	switch {
	case abandoned:
		return damage
	case damage != nil && d.sound:
		return errors.Join(fmt.Errorf("it is damaged: %w", damage), fresh.close())
	case damage != nil: // the check is stricter than lookups are, and there is nothing better
		return errors.Join(fmt.Errorf("it is in use, though damaged: %w", damage), d.use(fresh))
	}
	d.sound = true
	return d.use(fresh)
}

func (d *GeoDatabase) use(fresh *mapped) error {
	d.mu.Lock()
	old := d.reader
	d.reader, d.records = fresh, memo.New[uintptr, *clicks.Network](geoCacheBytes)
	d.mu.Unlock()
	return old.close()
}

func (d *GeoDatabase) note(problem error) error {
	if problem != nil {
		problem = fmt.Errorf("%s: %w", d.Path, problem)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.problem = problem
	return problem
}

// Problem is what was wrong with the file at the last look, or nil.
func (d *GeoDatabase) Problem() error {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.problem
}

// GeoEdition is which database is in use.
type GeoEdition struct {
	Name  string    `json:"name"`
	Built time.Time `json:"built"`
}

// Edition is nil while no file is open.
func (d *GeoDatabase) Edition() *GeoEdition {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if d.reader == nil {
		return nil
	}
	return &GeoEdition{d.reader.Metadata.DatabaseType, d.reader.Metadata.BuildTime().UTC()}
}
