package privacy

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/codec"
	"tapline/storage/retention"
)

// removeCopies reaches the cluster's own tables, whose payloads no tie can look
// into. It returns how many dead letters went.
func (p *Person) removeCopies(tx *storage.Tx) (int64, error) {
	ids := slices.Concat(slices.Collect(maps.Values(p.IDs))...)
	for _, id := range slices.Concat(p.IDs[retention.Customer], p.IDs[retention.Device], p.IDs[retention.Install]) {
		// The row stays, or a retry of its command would run it again.
		quoted, _ := json.Marshal(id) // a string always encodes
		if _, err := tx.Exec(`UPDATE command_results SET result = CAST(replace(CAST(result AS TEXT), ?1, ':""') AS BLOB)
			WHERE instr(CAST(result AS TEXT), ?1)`, ":"+string(quoted)); err != nil {
			return 0, err
		}
	}
	type letter struct {
		Seq     int64  `db:"seq"`
		Payload []byte `db:"payload"`
	}
	var named []int64
	if err := storage.Each(tx, func(l letter) error {
		if slices.ContainsFunc(ids, func(id string) bool { return p.isNamedIn(l.Payload, id) }) {
			named = append(named, l.Seq)
		}
		return nil
	}, `SELECT seq, payload FROM dead_letters`); err != nil {
		return 0, err
	}
	deleted, err := tx.Exec(`DELETE FROM dead_letters WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(named))
	return deleted.Changed, err
}

// isNamedIn looks for whole values, since an id as short as 42 is in many
// payloads. One that cannot be read is judged by its bytes.
func (p *Person) isNamedIn(payload []byte, id string) bool {
	if !bytes.Contains(payload, []byte(id)) {
		return false
	}
	var record any
	if codec.Unmarshal(payload, &record) != nil {
		var tap clicks.Tap // the one record that is not CBOR
		return tap.ReadRecord(payload) != nil || tap.AccountID == p.AccountID && (tap.ID == id || tap.LinkParams.Referrer == id)
	}
	return holds(record, id) && (holds(record, p.AccountID) || slices.Contains(p.IDs[retention.Click], id)) // a beacon names no account
}

func holds[T comparable](tree any, wanted T) bool {
	var inner []any
	switch v := tree.(type) {
	case T:
		return v == wanted
	case []any:
		inner = v
	case map[any]any:
		inner = slices.Collect(maps.Values(v))
	}
	return slices.ContainsFunc(inner, func(branch any) bool { return holds(branch, wanted) })
}
