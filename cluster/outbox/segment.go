package outbox

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A segment's name holds its number, which orders the files, then its stream
// and the position of its first record.
const (
	segmentName = "%016d-%s-%d"
	segmentScan = "%d-%26s-%d"
)

// segment is one file of records.
type segment struct {
	path    string
	number  uint64
	stream  string
	first   uint64
	created time.Time

	// The outbox's lock guards these.
	count, size int64
	syncedSize  int64
}

func (s *segment) read() (Batch, error) {
	data, err := os.ReadFile(s.path)
	return Batch{s.stream, s.first, data}, err
}

// findSegments returns what earlier processes left, oldest first.
func findSegments(dir string) ([]*segment, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var found []*segment
	for _, entry := range entries {
		s := &segment{path: filepath.Join(dir, entry.Name())}
		if _, err := fmt.Sscanf(entry.Name(), segmentScan, &s.number, &s.stream, &s.first); err != nil {
			continue // somebody else's, such as .DS_Store
		}
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		if s.size, s.created = info.Size(), info.ModTime(); s.size > 0 {
			found = append(found, s)
		} else if err := os.Remove(s.path); err != nil {
			return nil, err
		}
	}
	return found, countRecords(found)
}

// countRecords reads only each stream's last segment, so that a full outbox
// does not slow the start.
func countRecords(segments []*segment) error {
	for i, s := range segments {
		if i+1 < len(segments) && segments[i+1].stream == s.stream {
			s.count = int64(segments[i+1].first - s.first)
			continue
		}
		batch, err := s.read()
		if err != nil {
			return err
		}
		whole, _ := batch.Records() // its delivery reports any damage
		s.count = int64(len(whole))
	}
	return nil
}
