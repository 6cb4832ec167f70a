package backup

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"
)

// ledger is the client of the holder's own folder, and remembers which files
// that should hold. Nobody else adds any, so it answers listings with no request.
type ledger struct {
	litestream.ReplicaClient

	mu    sync.Mutex
	files map[fileID]*ltx.FileInfo
}

type fileID struct {
	level    int
	min, max ltx.TXID
}

func idOf(f *ltx.FileInfo) fileID { return fileID{f.Level, f.MinTXID, f.MaxTXID} }

func newLedger(client litestream.ReplicaClient, files []*ltx.FileInfo) *ledger {
	l := &ledger{ReplicaClient: client, files: map[fileID]*ltx.FileInfo{}}
	for _, f := range files {
		l.files[idOf(f)] = f
	}
	return l
}

// WriteLTXFile implements litestream.ReplicaClient.
func (l *ledger) WriteLTXFile(ctx context.Context, level int, minTXID, maxTXID ltx.TXID, r io.Reader) (*ltx.FileInfo, error) {
	f, err := l.ReplicaClient.WriteLTXFile(ctx, level, minTXID, maxTXID, r)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files[idOf(f)] = f
	return f, nil
}

// DeleteLTXFiles forgets the files first, so that a check never misses them.
func (l *ledger) DeleteLTXFiles(ctx context.Context, files []*ltx.FileInfo) error {
	l.mu.Lock()
	for _, f := range files {
		delete(l.files, idOf(f))
	}
	l.mu.Unlock()
	return l.ReplicaClient.DeleteLTXFiles(ctx, files)
}

// LTXFiles implements litestream.ReplicaClient. Only a compaction seeks.
func (l *ledger) LTXFiles(_ context.Context, level int, seek ltx.TXID, _ bool) (ltx.FileIterator, error) {
	if seek > 0 {
		return ltx.NewFileInfoSliceIterator(l.mergeable(level, seek)), nil
	}
	return ltx.NewFileInfoSliceIterator(l.from(level, 0)), nil
}

// from returns a level's files that begin at first or later, oldest first.
func (l *ledger) from(level int, first ltx.TXID) (files []*ltx.FileInfo) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range l.files {
		if f.Level == level && f.MinTXID >= first {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, oldestFirst)
	return files
}

// mergeable leaves out what precedes a gap. A compaction would fail on it
// forever, and the snapshot that mended the gap has replaced it.
func (l *ledger) mergeable(level int, first ltx.TXID) []*ltx.FileInfo {
	files := l.from(level, first)
	for i := len(files) - 1; i > 0; i-- {
		if !ltx.IsContiguous(files[i-1].MaxTXID, files[i].MinTXID, files[i].MaxTXID) {
			return files[i:]
		}
	}
	return files
}

// last returns the highest transaction in some levels.
func (l *ledger) last(levels ...int) (last ltx.TXID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id := range l.files {
		if slices.Contains(levels, id.level) {
			last = max(last, id.max)
		}
	}
	return last
}

func (l *ledger) holds(f *ltx.FileInfo) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.files[idOf(f)] == f
}

// plan returns the files that a restore reads, or none if they do not add up
// to a database with the transaction.
func (l *ledger) plan(ctx context.Context, through ltx.TXID) []*ltx.FileInfo {
	// Litestream lists level by level, and must not see a compaction half done.
	l.mu.Lock()
	still := &ledger{files: maps.Clone(l.files)}
	l.mu.Unlock()
	plan, err := litestream.CalcRestorePlan(ctx, still, 0, time.Time{}, slog.Default())
	if err != nil || plan[len(plan)-1].MaxTXID < through {
		return nil
	}
	return plan
}

// unmerged returns the files that the next compactions read.
func (l *ledger) unmerged() (files []*ltx.FileInfo) {
	for _, level := range levels[1:] {
		files = append(files, l.mergeable(level.Level-1, l.last(level.Level)+1)...)
	}
	return files
}

func oldestFirst(a, b *ltx.FileInfo) int {
	return cmp.Or(cmp.Compare(a.MinTXID, b.MinTXID), cmp.Compare(a.MaxTXID, b.MaxTXID))
}
