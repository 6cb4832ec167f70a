package clicks_test

import (
	"testing"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/storagetest"
)

func TestAnAddressIsFoundInEverySliceOfItsPeriod(t *testing.T) {
	const hour = 3_600_000
	db := storagetest.Open(t)
	// Keys far apart put each hour's rows in many slices, and later rows go back to earlier hours.
	db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
		INSERT INTO clicks (seq, id, user_id, clicked_at, link_seq, link_slug, source, ip_hash)
		SELECT i * 9000, CAST(i AS TEXT), 1 + (i % 7 = 0), i % 50 * 600000, 1, 'pears', 'web', iif(i % 3 = 0, x'01', x'02') FROM n`)
	for _, period := range [][2]storage.Time{{0, 9 * hour}, {hour + 1, 3 * hour}, {2 * hour, 2 * hour}, {20 * hour, 30 * hour}} {
		want := db.Count(`SELECT count(*) FROM clicks NOT INDEXED WHERE user_id = 1 AND ip_hash = x'01' AND clicked_at BETWEEN ? AND ?`,
			int64(period[0]), int64(period[1]))
		got, err := clicks.CountAt(db.Read(), clicks.Address{AccountID: 1, IPHash: []byte{1}, From: period[0], To: period[1]}, 0, 1000)
		if err != nil || got != want {
			t.Errorf("%d: %d clicks, want %d: %v", period, got, want, err)
		}
	}
}
