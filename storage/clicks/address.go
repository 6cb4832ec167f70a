package clicks

import (
	"slices"

	"tapline/storage"
)

const (
	poolSize = 50
	// However busy an address is, a question about it reads only this many clicks.
	mostExamined = 500
)

// Address is an account's clicks from one address, in a period with both its ends.
type Address struct {
	AccountID int64
	IPHash    []byte
	From, To  storage.Time
}

// latestAt selects the last rows to arrive in an Address's hours, by the index
// alone. Its parameters are those of Address.args. The index has only the hour,
// so exactlyAt must follow.
var latestAt = withSlices("?3", "?4") + `SELECT seq FROM clicks INDEXED BY clicks_by_address
	WHERE ` + rowSlice + ` IN (SELECT slice FROM slices) AND user_id = ?1 AND ip_hash = ?2 AND seq <= ?5
	ORDER BY ` + rowSlice + ` DESC, seq DESC LIMIT ?6`

const exactlyAt = `c.clicked_at BETWEEN ?3 AND ?4`

func (a Address) args(lastSeq int64, more ...any) []any {
	if lastSeq == 0 {
		lastSeq = 1 << 62
	}
	return append([]any{a.AccountID, shortHash(a.IPHash), int64(a.From), int64(a.To), lastSeq, mostExamined}, more...)
}

// CountAt counts an address's clicks up to a limit. If lastSeq is not zero,
// clicks stored after that one are left out.
func CountAt(q storage.Querier, at Address, lastSeq, limit int64) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM (SELECT 1 FROM (`+latestAt+`) CROSS JOIN clicks c USING (seq)
		WHERE `+exactlyAt+` LIMIT ?7)`,
		at.args(lastSeq, limit)...)
}

// Pool is the taps that an install could be matched to by fingerprint.
type Pool struct {
	Taps     []Linked       // newest first, with only the poolColumns
	Unread   int            // free taps that are older than those
	Excluded map[string]int // the address's other taps, by reason
}

// poolColumns are those that a verdict reads. The others would double the time of a full pool.
const poolColumns = `c.seq, c.id, c.user_id, c.clicked_at, c.link_seq, c.link_slug, c.ip_hash, c.asn, c.device_type, c.browser,
	c.ua_raw, c.device_model, c.os_major, c.os_minor, c.lang, c.accept_language, c.screen_width, c.screen_height, c.pixel_ratio,
	c.text_size, c.dark_mode, c.high_contrast, c.reduce_motion, c.utc_offset_min, c.enriched_at, c.cta`

// PoolAt returns the newest free taps of phones at an address. A family or an
// app narrows them, unless it is empty.
func PoolAt(q storage.Querier, at Address, family, appID storage.Text) (Pool, error) {
	type examined struct {
		Seq      int64  `db:"seq"`
		Excluded string `db:"excluded"`
	}
	pool := Pool{Excluded: map[string]int{}}
	var chosen []int64
	err := storage.Each(q, func(tap examined) error {
		switch {
		case tap.Excluded != "":
			pool.Excluded[tap.Excluded]++
		case len(chosen) < poolSize:
			chosen = append(chosen, tap.Seq)
		default:
			pool.Unread++
		}
		return nil
	}, `SELECT c.seq, CASE
			WHEN coalesce(c.device_type, '') NOT IN (coalesce(?7, '`+IOS+`'), coalesce(?7, '`+Android+`'))
				THEN 'other_platform'
			WHEN c.source != 'web' THEN 'opened_app'
			WHEN EXISTS (SELECT 1 FROM app_installs WHERE user_id = ?1 AND matched_click_id = c.id) THEN 'taken'
			WHEN (SELECT apps.id FROM links JOIN apps ON apps.id = links.app_id WHERE links.seq = c.link_seq) != ?8 THEN 'other_app'
		END AS excluded
		FROM (`+latestAt+`) CROSS JOIN clicks c USING (seq)
		WHERE `+exactlyAt+` AND c.origin IS NULL ORDER BY c.clicked_at DESC, c.seq DESC`, at.args(0, family, appID)...)
	if err == nil && len(chosen) > 0 {
		pool.Taps, err = columnsWhere(q, poolColumns, `c.seq IN (SELECT value FROM json_each(?))`, storage.List(chosen))
		slices.SortFunc(pool.Taps, func(a, b Linked) int { return slices.Index(chosen, a.Seq) - slices.Index(chosen, b.Seq) })
	}
	return pool, err
}

// RecentAt returns the newest taps from an address.
func RecentAt(q storage.Querier, at Address, limit int) ([]Linked, error) {
	return where(q, `c.seq IN (SELECT seq FROM (`+latestAt+`) CROSS JOIN clicks c USING (seq) WHERE `+exactlyAt+` AND c.origin IS NULL)
		ORDER BY c.clicked_at DESC, c.seq DESC LIMIT ?7`, at.args(0, limit)...)
}

// RecentElsewhere returns the newest taps on a platform, in an Address's period, that came from other addresses.
func RecentElsewhere(q storage.Querier, at Address, family storage.Text, limit int) ([]Linked, error) {
	return where(q, `c.seq IN (SELECT seq FROM clicks WHERE user_id = ? AND clicked_at BETWEEN ? AND ? ORDER BY clicked_at DESC LIMIT ?)
		AND c.origin IS NULL AND c.device_type = ? AND c.ip_hash != ? ORDER BY c.clicked_at DESC, c.seq DESC LIMIT ?`,
		at.AccountID, at.From, at.To, mostExamined, family, shortHash(at.IPHash), limit)
}
