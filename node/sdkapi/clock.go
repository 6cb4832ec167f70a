package sdkapi

import (
	"time"

	"tapline/node/frame/api"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/installs"
)

// Meta reports no click or view that is older.
const metaReferrerLife = 90 * 24 * time.Hour

// phoneClock puts the times of a phone whose clock is wrong on the cluster's.
type phoneClock struct {
	behind   time.Duration // negative if it is ahead
	received storage.Time
}

func clockOf(call *api.Call) phoneClock { return phoneClock{call.ClockError(), call.Received} }

func (c phoneClock) isRecent(t storage.Time, within time.Duration) bool {
	return c.received.Add(-within) <= t && t <= c.received.Add(api.ClockSlack)
}

func (c phoneClock) corrected(t storage.Time) storage.Time {
	return max(1, min(t.Add(c.behind), c.received)) // zero would mean no time at all
}

// correctEvent matters to erasures, to a session's screens, and to which link earns a purchase.
func (c phoneClock) correctEvent(item *ingest.Item) {
	if c.behind == 0 {
		return
	}
	if sent, err := storage.ParseTime(string(item.Report.ClientTimestamp)); err == nil {
		if c.isRecent(sent, ingest.QueueLife) && !c.isRecent(sent.Add(c.behind), ingest.QueueLife) {
			return // it was queued while the clock was right
		}
		item.Report.ClientTimestamp = storage.Text(c.corrected(sent).String())
	}
	if item.OpenAt != 0 {
		item.OpenAt = c.corrected(item.OpenAt)
	}
}

// correctSignals mends the one time of an install that is judged and that an app on the phone
// may have taken. It could also be from Meta's servers, so one that is possible stays.
func (c phoneClock) correctSignals(signals *installs.Signals) {
	if c.behind == 0 || signals.MetaReferrerTS == nil {
		return
	}
	sent := storage.Time(*signals.MetaReferrerTS)
	if !c.isRecent(sent, metaReferrerLife) && c.isRecent(sent.Add(c.behind), metaReferrerLife) {
		signals.MetaReferrerTS = new(int64(c.corrected(sent)))
	}
}
