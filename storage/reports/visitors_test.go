package reports_test

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strconv"
	"testing"

	"tapline/storage"
	"tapline/storage/reports"
	"tapline/storage/storagetest"
	"tapline/testenv"
)

func TestAnEstimateOfVisitorsIsNearTheirCount(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	const minute = 60_000
	db := storagetest.Open(t)
	hashes := make([]string, 80_000)
	for i := range hashes {
		address := i
		if i%10 == 0 {
			address = i % 30 // a few busy networks
		}
		sum := sha256.Sum256([]byte(strconv.Itoa(address)))
		hashes[i] = hex.EncodeToString(sum[:8])
	}
	// Twenty clicks a minute. Some are another account's, and some have lost their address.
	db.Exec(`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, ip_hash)
		SELECT printf('%06d', key), 1 + (key % 23 = 0), key * 3000, 1, 'pears', 'permanent', 'web', iif(key % 19 = 0, NULL, unhex(value))
		FROM json_each(?)`, storage.List(hashes))

	for name, c := range map[string]struct {
		from, to  storage.Time
		tolerance float64
	}{
		"a sample":                {0, 4000 * minute, 0.01},
		"too few for a sample":    {90*minute + 3000, 610*minute + 3000, 0},
		"a part of a single hour": {70 * minute, 80 * minute, 0},
		"no clicks":               {5000 * minute, 6000 * minute, 0},
	} {
		want := db.Count(`SELECT count(DISTINCT ip_hash) FROM clicks WHERE user_id = 1 AND clicked_at >= ? AND clicked_at < ?`, int64(c.from), int64(c.to))
		got, err := reports.Period{AccountID: 1, From: c.from, To: c.to}.EstimateVisitors(db.Read())
		if err != nil || math.Abs(float64(got-want)) > c.tolerance*float64(want) {
			t.Errorf("%s: estimated %d of %d: %v", name, got, want, err)
		}
	}
}
