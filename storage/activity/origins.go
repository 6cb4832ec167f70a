package activity

import (
	"time"

	"tapline/storage"
)

// Origin is what reports read of an install or a tap, under the names that app_installs gives it.
type Origin struct {
	BeganAt        storage.Time `db:"began_at"`
	Matched        bool         `db:"matched"`
	MatchedLinkSeq *int64       `db:"matched_link_seq"`
	MatchedClickID storage.Text `db:"matched_click_id"`
	AdCampaignSeq  *int64       `db:"ad_campaign_seq"`
	MatchSource    storage.Text `db:"match_source"`
	OS             storage.Text `db:"os"`
	AppVersion     storage.Text `db:"app_version"`
	Country        storage.Text `db:"country"`
	AppID          storage.Text `db:"app_id"`
}

// OriginTime is no finer than a report, since an origin can outlast an erasure.
func OriginTime(at storage.Time) storage.Time {
	return storage.At(at.UTC().Truncate(15 * time.Minute))
}

// What an origin can be to an event.
const (
	FirstTouch storage.Text = "first"  // what first earned its customer, unless that is the event's own credit
	Cohort     storage.Text = "cohort" // the install whose value it adds to, unless that is its own
)

// EventOrigin is an origin in its role.
type EventOrigin struct {
	Role storage.Text `db:"role"`
	Origin
}

const originColumns = "began_at, matched, matched_link_seq, matched_click_id, ad_campaign_seq, match_source, os, app_version, country, app_id"

// OriginsOf returns a stored event's origins, its first touch first.
func OriginsOf(q storage.Querier, eventSeq int64) ([]EventOrigin, error) {
	return storage.All[EventOrigin](q, `SELECT role, `+originColumns+` FROM event_origins
		WHERE event_seq = ? AND erased = 0 ORDER BY role DESC`, eventSeq)
}

// SetOrigins replaces an event's origins. An event that went straight into a frozen day's totals gets none.
func SetOrigins(tx *storage.Tx, eventSeq int64, origins []EventOrigin) error {
	if _, err := tx.Exec(`DELETE FROM event_origins WHERE event_seq = ? AND erased = 0`, eventSeq); err != nil {
		return err
	}
	for _, o := range origins {
		if _, err := tx.Exec(`INSERT INTO event_origins (user_id, event_seq, erased, role, `+originColumns+`)
			SELECT user_id, seq, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM events WHERE seq = ?`,
			o.Role, o.BeganAt, o.Matched, o.MatchedLinkSeq, o.MatchedClickID, o.AdCampaignSeq, o.MatchSource,
			o.OS, o.AppVersion, o.Country, o.AppID, eventSeq); err != nil {
			return err
		}
	}
	return nil
}

// CopyErasedOrigins gives the newest row of erased_events the origins of another.
func CopyErasedOrigins(tx *storage.Tx, fromSeq int64) error {
	_, err := tx.Exec(`INSERT INTO event_origins (user_id, event_seq, erased, role, tap, `+originColumns+`)
		SELECT user_id, (SELECT max(seq) FROM erased_events), 1, role, tap, `+originColumns+`
		FROM event_origins WHERE event_seq = ? AND erased = 1 ORDER BY role`, fromSeq)
	return err
}
