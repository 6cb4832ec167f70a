package outbox

import (
	"crypto/rand"
	"os"
)

// Class says what a record may take of the outbox, and whom it may keep waiting.
type Class uint8

// Half of the outbox is for taps alone.
const (
	Tap     Class = iota // a tap, or what a link's page says of it
	Report               // anything that an SDK or a server sends
	Awaited              // a Report whose sender waits for the primary
)

const (
	// An owner with more reports than this waiting has its next ones wait apart,
	// so that only it is behind them. It is about 30 ms of the primary's work.
	promptBytes = 32 << 10
	// An owner may hold this many times the room that is left, so that it can use
	// most of the outbox alone, and never all of it.
	ownerShare = 8
)

// lane is a stream that is delivered in order, and waits for no other lane.
type lane struct {
	stream  string
	suffix  string        // of its files' names
	arrived chan struct{} // wakes its drain
	urgent  chan struct{} // someone waits for it

	// The outbox's lock guards these.
	segments []*segment // oldest first
	tail     *os.File   // the last segment's, until that is sealed
	position uint64     // of this stream's newest record
	bytes    int64
	byOwner  map[int64]int64
}

func newLane(suffix string) *lane {
	return &lane{
		stream: rand.Text(), suffix: suffix, byOwner: map[int64]int64{},
		arrived: make(chan struct{}, 1), urgent: make(chan struct{}, 1),
	}
}

func (o *Outbox) lanes() []*lane { return []*lane{o.taps, o.prompt, o.bulk} }

// laneFor returns where a record goes, or nil if it may take no more room. The caller holds mu.
func (o *Outbox) laneFor(r Record) *lane {
	reports := o.prompt.bytes + o.bulk.bytes
	room := o.maxBytes - o.taps.bytes - reports
	if r.Class == Tap {
		if o.taps.byOwner[r.Owner] >= ownerShare*room {
			return nil
		}
		return o.taps
	}
	prompt, bulk := o.prompt.byOwner[r.Owner], o.bulk.byOwner[r.Owner]
	switch {
	case prompt+bulk >= ownerShare*min(room, o.maxBytes/2-reports):
		return nil
	case prompt+bulk < promptBytes, r.Class == Awaited && prompt < 2*promptBytes:
		return o.prompt
	}
	return o.bulk
}

// seal makes the next record begin a segment.
func (l *lane) seal() {
	if l.tail != nil {
		_ = l.tail.Close() // a late write error shows when the file is synced or read
		l.tail = nil
	}
}

// forgetOldest is for a segment that the primary has.
func (l *lane) forgetOldest() {
	s := l.segments[0]
	l.segments[0], l.segments, l.bytes = nil, l.segments[1:], l.bytes-s.size
	for owner, bytes := range s.byOwner {
		if l.byOwner[owner] -= bytes; l.byOwner[owner] == 0 {
			delete(l.byOwner, owner)
		}
	}
	close(s.delivered)
}
