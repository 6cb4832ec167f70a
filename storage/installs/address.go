package installs

import (
	"encoding/hex"
	"encoding/json"

	"tapline/storage"
	"tapline/storage/clicks"
)

// A tap can matter to many installs behind a carrier's address; only the first few are looked at.
const mostPerAddress = 10

// CountAt counts the installs from an address other than one, up to a limit.
func CountAt(q storage.Querier, at clicks.Address, exceptSeq, limit int64) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM (SELECT 1 FROM app_installs
		WHERE user_id = ? AND ip_hash = ? AND created_at BETWEEN ? AND ? AND seq != ? LIMIT ?)`,
		at.AccountID, at.IPHash, at.From, at.To, exceptSeq, limit)
}

// LatestTimes returns when each of these accounts last had an install.
func LatestTimes(q storage.Querier, accountIDs []int64) (map[int64]storage.Time, error) {
	type row struct {
		AccountID int64        `db:"user_id"`
		Latest    storage.Time `db:"latest"`
	}
	times := map[int64]storage.Time{}
	err := storage.Each(q, func(r row) error {
		times[r.AccountID] = r.Latest
		return nil
	}, `SELECT value AS user_id, (SELECT max(created_at) FROM app_installs WHERE user_id = value) AS latest
		FROM json_each(?)`, storage.List(accountIDs))
	return times, err
}

// UnmatchedAt returns the first installs at each address that hold no click.
func UnmatchedAt(q storage.Querier, addresses []clicks.Address) ([]Install, error) {
	if len(addresses) == 0 {
		return nil, nil
	}
	rows := make([][]any, len(addresses))
	for i, at := range addresses {
		rows[i] = []any{at.AccountID, hex.EncodeToString(at.IPHash), int64(at.From), int64(at.To)}
	}
	list, _ := json.Marshal(rows) // numbers and strings always encode
	return storage.All[Install](q, `SELECT * FROM app_installs WHERE seq IN (
		SELECT i.seq FROM json_each(?) a CROSS JOIN app_installs i ON i.seq IN (
			SELECT seq FROM app_installs INDEXED BY app_installs_by_address
			WHERE user_id = a.value ->> 0 AND ip_hash = unhex(a.value ->> 1) AND created_at BETWEEN a.value ->> 2 AND a.value ->> 3
				AND matched_click_id IS NULL
			ORDER BY created_at LIMIT ?))`, string(list), mostPerAddress)
}

// Awaiting returns the first installs whose signals named each of these clicks before it was stored.
func Awaiting(q storage.Querier, ids clicks.IDs) ([]Install, error) {
	awaited, err := ids.NamedIn(q, "app_installs", "awaited_click_id")
	if err != nil || len(awaited) == 0 {
		return nil, err
	}
	return storage.All[Install](q, `SELECT i.* FROM json_each(?) a CROSS JOIN app_installs i ON i.seq IN (
		SELECT seq FROM app_installs WHERE awaited_click_id = a.value ORDER BY seq LIMIT ?)`,
		storage.List(awaited), mostPerAddress)
}
