package links

import (
	"regexp"
	"strconv"
)

// The id is a whole segment: the app's name, which comes before it, can begin as one does.
var storeURLID = regexp.MustCompile(`/id(\d+)/?(?:[?#]|$)`)

// StoreID is Apple's number for the app, or 0 if its store URL holds none.
func (s AppSettings) StoreID() int64 {
	found := storeURLID.FindStringSubmatch(string(s.IOSStoreURL))
	if found == nil {
		return 0
	}
	id, _ := strconv.ParseInt(found[1], 10, 64) // one that is too long matches no app
	return id
}
