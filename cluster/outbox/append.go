package outbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A segment is one batch, and small enough for the primary to apply in tens of
// milliseconds, which is how long other writes wait behind it.
const (
	maxSegmentRecords = 2000
	maxSegmentBytes   = 2 << 20
)

// Append returns once r is in a file, where it survives the death of the
// process. It reaches the disk, or the primary, within a second. The error is ErrFull.
func (o *Outbox) Append(r Record) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed || o.bytes >= o.maxBytes {
		return ErrFull
	}
	o.frame = AppendRecord(o.frame[:0], r)
	err := o.write(o.frame)
	if err != nil && !o.failing {
		o.log.Error("the outbox cannot be written", "error", err)
	}
	if o.failing = err != nil; o.failing {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	poke(o.arrived)
	return nil
}

func (o *Outbox) write(frame []byte) error {
	if o.tail == nil {
		if err := o.beginSegment(); err != nil {
			return err
		}
	}
	s := o.segments[len(o.segments)-1]
	if _, err := o.tail.WriteAt(frame, s.size); err != nil {
		return errors.Join(err, o.tail.Truncate(s.size))
	}
	if s.count == 0 {
		s.created = time.Now()
	}
	s.count, s.size = s.count+1, s.size+int64(len(frame))
	o.position, o.appended, o.bytes = o.position+1, o.appended+1, o.bytes+int64(len(frame))
	if s.count >= maxSegmentRecords || s.size >= maxSegmentBytes {
		o.seal()
	}
	return nil
}

func (o *Outbox) beginSegment() (err error) {
	o.number++
	s := &segment{number: o.number, stream: o.stream, first: o.position + 1}
	s.path = filepath.Join(o.dir, fmt.Sprintf(segmentName, s.number, s.stream, s.first))
	if o.tail, err = os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		o.segments = append(o.segments, s)
	}
	return err
}

// seal makes the next record begin a segment. The caller holds mu.
func (o *Outbox) seal() {
	if o.tail != nil {
		_ = o.tail.Close() // a late write error shows when the file is synced or read
		o.tail = nil
	}
}
