package clicks

import "tapline/storage"

// RecentAt returns the newest taps from an address.
func RecentAt(q storage.Querier, at Address, limit int) ([]Linked, error) {
	return where(q, `c.seq IN (SELECT seq FROM (`+latestAt+`) CROSS JOIN clicks c USING (seq) WHERE `+exactlyAt+` AND c.origin IS NULL)
		ORDER BY c.clicked_at DESC, c.seq DESC LIMIT ?8`, at.args(0, limit)...)
}

// RecentElsewhere returns the newest taps on a platform, in an Address's period, that came from other addresses.
func RecentElsewhere(q storage.Querier, at Address, family storage.Text, limit int) ([]Linked, error) {
	return where(q, `c.seq IN (SELECT seq FROM clicks WHERE user_id = ? AND clicked_at BETWEEN ? AND ? ORDER BY clicked_at DESC LIMIT ?)
		AND c.origin IS NULL AND c.device_type = ? AND c.ip_hash != ? ORDER BY c.clicked_at DESC, c.seq DESC LIMIT ?`,
		at.AccountID, at.From, at.To, mostExamined, family, ShortHash(at.IPHash), limit)
}
