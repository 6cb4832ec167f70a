package reports

import (
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/codec"
)

// Clicks are most of the raw rows that a report reads: those of the live days,
// and of a day that its window splits. So each recent busy hour has a tally of
// them. A tally stands apart from RollupState. A trigger drops it when one of its
// clicks changes or goes, and a read passes over it if the hour has gained one.

const (
	// The dashboard's 168 hours begin inside a day.
	talliedFor = 7*24*time.Hour + time.Hour
	// An hour with fewer clicks is quick to count from its rows.
	busyHour = 100
	// A tally is one value in the log, so a larger one is not stored.
	maxTallyBytes = 256 << 10

	clicksOfHour = `(SELECT count(*) FROM clicks WHERE user_id = h.user_id AND clicked_at >= h.starts_at
		AND clicked_at < h.starts_at + 3600000)`
)

// tallied are the Overview's dimensions. The trigger click_hours_changed lists their columns.
var tallied = []Dimension{Link, Device, "country", "referrer", "utm_source", "utm_campaign"}

// tally is an hour's clicks by one dimension.
type tally struct {
	Values []string `cbor:"1,keyasint"`
	Clicks []int64  `cbor:"2,keyasint"`
}

// runWithTallies is run, but takes from tallies what it can.
func (s scan) runWithTallies(q storage.Querier, visit func(group) error, sources ...*Source) error {
	if !slices.Contains(sources, Clicks) || !slices.Contains(s.metrics, ClickCount) || s.period%oneHour != 0 ||
		len(s.filters) > 0 || len(s.groupBy) != 1 || !slices.Contains(tallied, s.groupBy[0]) {
		return s.run(q, visit, sources...)
	}
	type hour struct {
		StartsAt int64  `db:"starts_at"`
		Tally    []byte `db:"tally"`
	}
	hours, err := storage.All[hour](q, `SELECT starts_at, tally FROM click_hours h
		WHERE user_id = ? AND starts_at BETWEEN ? AND ? AND dimension = ? AND tally IS NOT NULL
		AND clicks = `+clicksOfHour+` ORDER BY starts_at`,
		s.accountID, s.from, s.to-oneHour, s.groupBy[0])
	if err != nil {
		return err
	}
	gap := s
	for _, h := range hours {
		gap.to = h.StartsAt
		if err := gap.run(q, visit, Clicks); err != nil {
			return err
		}
		if err := s.visitTally(h.StartsAt, h.Tally, visit); err != nil {
			return err
		}
		gap.from = h.StartsAt + oneHour
	}
	gap.to = s.to
	if err := gap.run(q, visit, Clicks); err != nil {
		return err
	}
	return s.run(q, visit, slices.DeleteFunc(slices.Clone(sources), func(source *Source) bool { return source == Clicks })...)
}

func (s scan) visitTally(startsAt int64, encoded []byte, visit func(group) error) error {
	var t tally
	if err := codec.Unmarshal(encoded, &t); err != nil {
		return err
	}
	var g group
	if s.period != 0 {
		g.Period = floor(startsAt, s.period)
	}
	for i, value := range t.Values {
		g.First, g.Clicks = s.groupBy[0].Spelling(value), t.Clicks[i] // an earlier release tallied it as it was sent
		if err := visit(g); err != nil {
			return err
		}
	}
	return nil
}

// Hour is an account's hour on its way to being tallied, in three moves as a day is built.
type Hour struct {
	AccountID int64 `db:"user_id"`
	StartsAt  int64 `db:"starts_at"`

	begunAt storage.Time
	clicks  int64
	tallies map[Dimension][]byte
}

// UntalliedHours returns the finished, recent and busy hours that lack a true tally, newest first.
func UntalliedHours(q storage.Querier, accountID int64, now storage.Time) ([]Hour, error) {
	var starts []int64
	for at := floor(int64(now), oneHour) - oneHour; at >= int64(now.Add(-talliedFor)); at -= oneHour {
		starts = append(starts, at)
	}
	return storage.All[Hour](q, `SELECT * FROM (SELECT ? AS user_id, value AS starts_at FROM json_each(?)) h
		WHERE `+clicksOfHour+` > max(?, coalesce((SELECT min(clicks) FROM click_hours
		WHERE user_id = h.user_id AND starts_at = h.starts_at), 0))`,
		accountID, storage.List(starts), busyHour-1)
}

// Begin stores empty rows, for the trigger to drop if a click changes before Write.
func (h *Hour) Begin(tx *storage.Tx) error {
	h.begunAt = tx.Now()
	_, err := tx.Exec(`INSERT INTO click_hours (user_id, starts_at, dimension, begun_at)
		SELECT ?1, ?2, value, ?3 FROM json_each(?4) WHERE true
		ON CONFLICT DO UPDATE SET begun_at = ?3, clicks = 0, tally = NULL`, h.AccountID, h.StartsAt, h.begunAt, storage.List(tallied))
	return err
}

// Count reads the hour's clicks. Pass a view.
func (h *Hour) Count(q storage.Querier) error {
	h.tallies = map[Dimension][]byte{}
	for _, d := range tallied {
		var t tally
		var size int // at most that of the encoded tally
		h.clicks = 0
		rows := scan{
			accountID: h.AccountID,
			from:      h.StartsAt,
			to:        h.StartsAt + oneHour,
			groupBy:   []Dimension{d},
			metrics:   []Metric{ClickCount},
		}
		err := rows.run(q, func(g group) error {
			if h.clicks, size = h.clicks+g.Clicks, size+len(g.First)+2; size <= maxTallyBytes {
				t.Values, t.Clicks = append(t.Values, g.First), append(t.Clicks, g.Clicks)
			}
			return nil
		}, Clicks)
		if err != nil {
			return err
		}
		encoded, err := codec.Marshal(t)
		if err != nil {
			return err
		} else if max(size, len(encoded)) <= maxTallyBytes {
			h.tallies[d] = encoded
		}
	}
	return nil
}

// Write fills in those of Begin's rows that are still there.
func (h *Hour) Write(tx *storage.Tx) error {
	for _, d := range tallied {
		if _, err := tx.Exec(`UPDATE click_hours SET clicks = ?, tally = ?
			WHERE user_id = ? AND starts_at = ? AND dimension = ? AND begun_at = ?`,
			h.clicks, h.tallies[d], h.AccountID, h.StartsAt, d, h.begunAt); err != nil {
			return err
		}
	}
	return nil
}
