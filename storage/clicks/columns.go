package clicks

import (
	"bytes"

	"tapline/storage"
	"tapline/storage/links"
)

// This file is for code that reads the table's columns itself, or compares a
// click that it has read, and so would meet what pack has stored.

// ColumnText returns what a column's stored text stands for.
func ColumnText(column, stored string) string {
	switch {
	case column == "ua_raw":
		return string(agents.unpack(storage.Text(stored)))
	case column == "accept_language":
		return string(languages.unpack(storage.Text(stored)))
	case column == "link_kind" && stored == "":
		return string(links.Permanent)
	}
	return stored
}

// LinkKindSQL is the kind of link of the click with an alias.
func LinkKindSQL(click string) string {
	return `iif(` + click + `.link_kind = '', '` + string(links.Permanent) + `', ` + click + `.link_kind)`
}

// CameFrom reports whether a tap, stored or not, has the address with this hash.
// Two that have no address are alike.
func (t *Tap) CameFrom(ipHash []byte) bool {
	return bytes.Equal(shortHash(t.IPHash), shortHash(ipHash))
}
