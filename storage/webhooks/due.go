package webhooks

import "tapline/storage"

// A probe looks this far back for an event that has had no attempt.
const newestProbed = 50

// WithDue returns the active receivers that have a delivery due by a time.
func WithDue(q storage.Querier, by storage.Time) ([]Receiver, error) {
	return receivers[Receiver](q, "*", `WHERE active
		AND EXISTS (SELECT 1 FROM webhook_deliveries WHERE webhook_id = r.id AND next_attempt_at <= ?)`, by)
}

// Due returns the deliveries to attempt at a time, so that no more than limit
// are in flight. A receiver that is down gets one at a time.
func Due(q storage.Querier, hook Webhook, by storage.Time, inFlight []string, limit int) ([]Delivery, error) {
	silence := by.Sub(hook.LastFailureAt)
	switch {
	case !hook.Down():
		return longestDue(q, hook.ID, by, inFlight, limit-len(inFlight))
	case len(inFlight) > 0 || silence < shortestProbeGap:
		return nil, nil
	}
	// New events go first, in case the receiver refuses only those that wait.
	untried, err := storage.All[Delivery](q, `SELECT * FROM webhook_deliveries
		WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq DESC LIMIT ?)
		AND attempt = 0 AND next_attempt_at <= ? ORDER BY seq DESC LIMIT 1`, hook.ID, newestProbed, by)
	if err != nil || len(untried) > 0 || silence < hook.probeGap() {
		return untried, err
	}
	return longestDue(q, hook.ID, by, nil, 1)
}

func longestDue(q storage.Querier, webhookID string, by storage.Time, except []string, limit int) ([]Delivery, error) {
	return storage.All[Delivery](q, `SELECT * FROM webhook_deliveries WHERE webhook_id = ? AND next_attempt_at <= ?
		AND id NOT IN (SELECT value FROM json_each(?) WHERE value IS NOT NULL) ORDER BY next_attempt_at, seq LIMIT ?`,
		webhookID, by, storage.List(except), limit)
}
