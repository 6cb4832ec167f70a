package api

import (
	"strconv"
	"time"

	"tapline/node/decisions/spelling"
	"tapline/storage"
)

// ClockSlack is how long a call may have been on its way.
const ClockSlack = 2 * time.Minute

// Milliseconds that were sent as seconds are beyond this, and so is no phone's clock.
const farthestSeconds = 5_000_000_000

// ClockError is what must be added to a time by the calling phone's clock. It is zero if that
// clock is about right, if the call does not tell its time, and for a server, whose times come from elsewhere.
func (c *Call) ClockError() time.Duration {
	seconds, err := strconv.ParseInt(spelling.Timestamp.Read(c.Header.Get), 10, 64)
	if err != nil || seconds < -farthestSeconds || seconds > farthestSeconds || !c.Key.IsPublic() {
		return 0
	}
	behind := c.Received.Sub(storage.At(time.Unix(seconds, 0)))
	if behind.Abs() <= ClockSlack {
		return 0
	}
	return behind
}
