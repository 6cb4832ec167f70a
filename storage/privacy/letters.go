package privacy

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/codec"
	"tapline/storage/retention"
)

type letter struct {
	Seq       int64        `db:"seq"`
	Payload   []byte       `db:"payload"`
	Error     string       `db:"error"`
	CreatedAt storage.Time `db:"created_at"`
}

// deadLetters finds the records that could not be applied, and that name the person.
func (l *look) deadLetters() (repair, error) {
	var named []int64
	err := storage.Each(l.q, func(found letter) error {
		l.Key = strconv.FormatInt(found.Seq, 10)
		if names, err := l.isNamedIn(found); err != nil {
			return err
		} else if names {
			named = append(named, found.Seq)
		}
		if len(named) == mostHits {
			return errLookIsOver
		}
		return l.spend(closeReading, closeReading*len(found.Payload))
	}, `SELECT seq, payload, error, created_at FROM dead_letters WHERE seq > ? ORDER BY seq`, cmp.Or(l.Key, "0"))
	if len(named) == 0 {
		return nil, err
	}
	return func(tx *storage.Tx, e *Erasure) error {
		deleted, err := tx.Exec(`DELETE FROM dead_letters WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(named))
		e.Counts["dead_letters"] += deleted.Changed
		return err
	}, err
}

// isNamedIn knows the person's ids by their tombstones, since there can be any
// number. A payload that cannot be read is judged by its bytes.
func (l *look) isNamedIn(found letter) (bool, error) {
	values, readable := valuesOf(found.Payload)
	if !readable {
		return sieve(l.texts())(string(found.Payload)), nil
	}
	wanted, texts := subjects, []string{found.Error}
	for _, value := range values {
		if text, isText := value.(string); isText && text != "" {
			texts = append(texts, text)
		}
	}
	if !slices.Contains(values, any(l.AccountID)) {
		wanted = []retention.Subject{retention.Click} // a beacon names no account
	} else if slices.ContainsFunc(texts, func(text string) bool { return l.known.text(place{}, text) != text }) {
		return true, nil
	}
	var hashes []string
	for _, subject := range wanted {
		hashes = append(hashes, hashAll(l.AccountID, subject, texts)...)
	}
	erased, err := lastErased(l.q, l.AccountID, hashes)
	return erased != 0 && erased >= min(l.Began, found.CreatedAt), err
}

// valuesOf returns the texts and whole numbers of a record.
func valuesOf(payload []byte) (values []any, readable bool) {
	var tree any
	if codec.Unmarshal(payload, &tree) == nil {
		return leaves(nil, tree), true
	}
	var tap clicks.Tap // the one record that is not CBOR
	if tap.ReadRecord(payload) != nil {
		return nil, false
	}
	payload, _ = codec.Marshal(tap) // a tap always encodes
	values, _ = valuesOf(payload)
	values = slices.DeleteFunc(values, func(value any) bool { _, isNumber := value.(int64); return isNumber })
	return append(values, tap.AccountID), true
}

func leaves(values []any, tree any) []any {
	var branches []any
	switch v := tree.(type) {
	case string, int64:
		return append(values, v)
	case []any:
		branches = v
	case map[any]any:
		branches = slices.Collect(maps.Values(v))
	}
	for _, branch := range branches {
		values = leaves(values, branch)
	}
	return values
}
