package webhooks

import (
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/retention"
)

// PatienceDays is how long a delivery is retried, and how long a webhook may do nothing but fail.
const PatienceDays = 3

const (
	patience = PatienceDays * retention.Day
	// After this many failures in a row, the receiver is taken to be down.
	downAfter = 20
	// A run of failures starts over after so long with no attempt, as when the cluster was stopped.
	longestSilence = 2 * retention.Day
	// A receiver that is down is tried less often as time passes, within these bounds.
	shortestProbeGap, longestProbeGap = time.Second, time.Minute
)

// Health is how a webhook's receiver has been answering. The first two times
// count only while ConsecutiveFailures is not zero.
type Health struct {
	ConsecutiveFailures int          `db:"consecutive_failures" json:"consecutive_failures"`
	FailingSince        storage.Time `db:"failing_since" json:"failing_since"`
	LastFailureAt       storage.Time `db:"last_failure_at" json:"-"`
	RecoveredAt         storage.Time `db:"recovered_at" json:"-"` // the last success that followed a failure
}

// After returns the health after one more attempt at a delivery.
func (h Health) After(d Delivery, outcome Outcome, now storage.Time) Health {
	switch {
	case outcome.Error == "" && h.ConsecutiveFailures == 0:
		return h
	case outcome.Error == "":
		return Health{RecoveredAt: now}
	case h.blames(d): // an event that the receiver dislikes must not get it turned off
		h.ConsecutiveFailures++
		return h
	case h.ConsecutiveFailures == 0 || now.Sub(h.LastFailureAt) > longestSilence:
		h.FailingSince = now
	}
	h.ConsecutiveFailures, h.LastFailureAt = h.ConsecutiveFailures+1, now
	return h
}

// Down reports whether deliveries wait while single ones probe the receiver.
func (h Health) Down() bool { return h.ConsecutiveFailures >= downAfter }

// FailedFor is the length of the run of failures.
func (h Health) FailedFor() time.Duration {
	if h.ConsecutiveFailures == 0 {
		return 0
	}
	return h.LastFailureAt.Sub(h.FailingSince)
}

// Hopeless reports whether a failed attempt at a delivery turns the webhook off.
// A receiver that answers may be refusing only the events that wait, which in
// a quiet account are all that it is sent. So it has to refuse a new one too.
func (h Health) Hopeless(d Delivery, outcome Outcome) bool {
	return h.FailedFor() >= patience && (outcome.HTTPStatus == nil || d.Attempt == 0)
}

// blames reports whether a delivery that has failed again is itself the cause:
// the receiver has taken others between its attempts.
func (h Health) blames(d Delivery) bool {
	return !h.Down() && d.Attempt > 0 && (d.gap() > shortestGap || h.RecoveredAt > d.UpdatedAt)
}

func (h Health) probeGap() time.Duration {
	return min(max(h.FailedFor()/10, shortestProbeGap), longestProbeGap)
}

const mostCounted = 10_000

// A service that refuses each delivery for good leaves none waiting. So many in a row are trouble too.
const refusalsNoticed = 3

// Trouble is a receiver that is failing, or was turned off for that.
type Trouble struct {
	Receiver
	Waiting int64 `db:"waiting"` // deliveries
}

// Uncounted reports whether more may wait than Waiting says.
func (t Trouble) Uncounted() bool { return t.Waiting == mostCounted }

// PatienceDays gives templates the constant.
func (Trouble) PatienceDays() int { return PatienceDays }

// Troubles returns those of an account.
func Troubles(q storage.Querier, accountID int64) ([]Trouble, error) {
	all, err := receivers[Trouble](q, `*, (SELECT count(*) FROM (SELECT 1 FROM webhook_deliveries
			WHERE webhook_id = r.id AND next_attempt_at IS NOT NULL LIMIT ?)) AS waiting`,
		`WHERE user_id = ? AND iif(active, consecutive_failures > 0, disabled_reason IS NOT NULL) ORDER BY seq`,
		mostCounted, accountID)
	return slices.DeleteFunc(all, func(t Trouble) bool {
		return t.Active && t.Waiting == 0 && (!t.IsDestination() || t.ConsecutiveFailures < refusalsNoticed)
	}), err
}
