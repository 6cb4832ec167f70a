package outbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A segment is one batch: small enough to send at once, and if it holds taps,
// for the primary to apply in tens of milliseconds.
const (
	maxSegmentRecords = 2000
	maxSegmentBytes   = 2 << 20
)

// Append returns once r is in a file, where it survives the death of the
// process. It reaches the disk, or the primary, within a second. The error is ErrFull.
func (o *Outbox) Append(r Record) error {
	_, err := o.append(r)
	return err
}

func (o *Outbox) append(r Record) (Ticket, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	l := o.laneFor(r)
	if o.closed || l == nil {
		return Ticket{}, ErrFull
	}
	o.frame = AppendRecord(o.frame[:0], r)
	s, err := o.write(l, r.Owner, o.frame)
	if err != nil && !o.failing {
		o.log.Error("the outbox cannot be written", "error", err)
	}
	if o.failing = err != nil; o.failing {
		return Ticket{}, fmt.Errorf("%w: %w", ErrFull, err)
	}
	poke(l.arrived)
	return Ticket{l.stream, l.position, l, s}, nil
}

func (o *Outbox) write(l *lane, owner int64, frame []byte) (*segment, error) {
	if l.tail == nil {
		if err := o.beginSegment(l); err != nil {
			return nil, err
		}
	}
	s, size := l.segments[len(l.segments)-1], int64(len(frame))
	if _, err := l.tail.WriteAt(frame, s.size); err != nil {
		return nil, errors.Join(err, l.tail.Truncate(s.size))
	}
	if s.count == 0 {
		s.created = time.Now()
	}
	s.count, s.size = s.count+1, s.size+size
	l.position, l.bytes = l.position+1, l.bytes+size
	s.byOwner[owner] += size
	l.byOwner[owner] += size
	if s.count >= maxSegmentRecords || s.size >= maxSegmentBytes {
		l.seal()
	}
	return s, nil
}

func (o *Outbox) beginSegment(l *lane) (err error) {
	o.number++
	s := &segment{number: o.number, stream: l.stream, first: l.position + 1, byOwner: map[int64]int64{}, delivered: make(chan struct{})}
	s.path = filepath.Join(o.dir, fmt.Sprintf(segmentName, s.number, s.stream, s.first)+l.suffix)
	if l.tail, err = os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		l.segments = append(l.segments, s)
	}
	return err
}
