package clicks

import (
	"slices"

	"tapline/storage"
)

// NamedIn returns those of the ids that an indexed column holds. Ids begin with
// their time, so one look at their range usually shows that there are none.
func (ids IDs) NamedIn(q storage.Querier, table, column string) ([]string, error) {
	const few = 100
	inRange, err := storage.All[string](q, `SELECT `+column+` FROM `+table+` WHERE `+column+` BETWEEN ? AND ? LIMIT ?`,
		ids.First(), ids.Last(), few)
	if err != nil || len(inRange) < few && !slices.ContainsFunc(inRange, ids.Has) {
		return nil, err
	}
	return storage.All[string](q, `SELECT DISTINCT value FROM json_each(?)
		WHERE EXISTS (SELECT 1 FROM `+table+` WHERE `+column+` = value)`, storage.List(ids))
}
