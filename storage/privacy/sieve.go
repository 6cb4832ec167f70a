package privacy

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

// Scrubbing a row costs this many times what passing over it does.
const closeReading = 20

// sieve returns a quick test that passes every text which mentions a name, and few others.
func sieve(names []string) func(text string) bool {
	needles := make([][]byte, len(names))
	for i, name := range names {
		needles[i] = fold(nil, name)
	}
	var folded []byte
	return func(text string) bool {
		folded = fold(folded[:0], text)
		return text != "" && slices.ContainsFunc(needles, func(needle []byte) bool { return bytes.Contains(folded, needle) })
	}
}

// eachText visits the rows after the cursor that may mention a name, each with
// its Mentions as one text. It moves the cursor on, until the look is over.
func (l *look) eachText(table retention.Table, rows retention.Rows, names []string, visit func(key, text string) error) error {
	type entry struct {
		Place string `db:"place"`
		Key   string `db:"key"`
		Text  string `db:"text"`
	}
	mayMention := sieve(names)
	query, args := SearchQuery(table, rows, l.Place, l.Key)
	return storage.Each(l.q, func(row entry) error {
		if l.Place, l.Key = row.Place, row.Key; !mayMention(row.Text) {
			return l.spend(1, len(row.Text))
		}
		if err := visit(row.Key, row.Text); err != nil {
			return err
		}
		return l.spend(closeReading, closeReading*len(row.Text))
	}, query, args...)
}

// SearchQuery selects the free text of some rows, from the start or after one.
func SearchQuery(table retention.Table, rows retention.Rows, place, key string) (string, []any) {
	order := cmp.Or(table.Order, table.Age)
	if key != "" {
		rows = rows.Where(order+` >= ? AND (`+order+` != ? OR `+table.KeyColumn()+` > ?)`, place, place, key)
	}
	condition, args := rows.SQL()
	return `SELECT CAST(` + order + ` AS TEXT) AS place, CAST(` + table.KeyColumn() + ` AS TEXT) AS key,
		concat_ws(' ', ` + strings.Join(table.Mentions.Names(), ", ") + `) AS text
		FROM ` + table.Name + ` WHERE ` + condition + ` ORDER BY ` + order + `, ` + table.KeyColumn(), args
}
