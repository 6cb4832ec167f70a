package clicks

import (
	"slices"

	"tapline/storage"
)

// Linked is a click, with what attribution needs of its link.
type Linked struct {
	Click
	LinkAppID storage.Text `db:"link_app_id"`
	LinkGone  bool         `db:"link_gone"`
}

// IDs is a sorted set of click ids, and is never empty. Since ids begin with
// their time, those of one delivery lie close together.
type IDs []string

// SortIDs makes IDs of a list, in place.
func SortIDs(ids []string) IDs {
	slices.Sort(ids)
	return slices.Compact(ids)
}

// First is the lowest id.
func (ids IDs) First() string { return ids[0] }

// Last is the highest id.
func (ids IDs) Last() string { return ids[len(ids)-1] }

// Has reports whether id is in the set.
func (ids IDs) Has(id string) bool {
	_, found := slices.BinarySearch(ids, id)
	return found
}

// Add stores clicks whose ids are new. It packs them in place and then puts them
// back as they were, since copying whole clicks shows in profiles.
func Add(tx *storage.Tx, list []Click) error {
	before := make([]unpacked, len(list))
	for i := range list {
		before[i] = list[i].pack()
	}
	err := storage.InsertAll(tx, "clicks", list)
	for i := range list {
		before[i].restore(&list[i].Tap)
	}
	return err
}

// Save writes what differs between a click as it was read and as it should be.
func Save(tx *storage.Tx, stored, changed Click) error {
	stored.pack()
	changed.pack()
	return storage.Save(tx, "clicks", stored, changed)
}

// ByID returns one of an account's clicks, or storage.ErrNotFound.
func ByID(q storage.Querier, accountID int64, id string) (Linked, error) {
	found, err := where(q, `c.id = ? AND c.user_id = ?`, id, accountID)
	if err != nil {
		return Linked{}, err
	} else if len(found) == 0 {
		return Linked{}, storage.ErrNotFound
	}
	return found[0], nil
}

// WithIDs returns the clicks of any account that have one of the ids.
func WithIDs(q storage.Querier, ids IDs) ([]Linked, error) {
	return where(q, `c.id IN (SELECT value FROM json_each(?))`, storage.List(ids))
}

// RecentOfDevice returns the clicks that a device reported last, newest first.
func RecentOfDevice(q storage.Querier, accountID int64, deviceID storage.Text, limit int) ([]Linked, error) {
	return where(q, `c.user_id = ? AND c.device_id = ? ORDER BY c.seq DESC LIMIT ?`, accountID, deviceID, limit)
}

func where(q storage.Querier, condition string, args ...any) ([]Linked, error) {
	return columnsWhere(q, "c.*", condition, args...)
}

func columnsWhere(q storage.Querier, columns, condition string, args ...any) ([]Linked, error) {
	found, err := storage.All[Linked](q, `SELECT `+columns+`, (SELECT id FROM apps WHERE id = l.app_id) AS link_app_id, l.seq IS NULL AS link_gone
		FROM clicks c LEFT JOIN links l ON l.seq = c.link_seq WHERE `+condition, args...)
	for i := range found {
		found[i].unpack()
	}
	return found, err
}
