package clicks_test

import (
	"reflect"
	"slices"
	"testing"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/storage/storagetest"
)

func TestNoCallerMeetsAPackedClick(t *testing.T) {
	db := storagetest.Open(t)
	tap := clicks.Tap{
		ID: "a", AccountID: 1, ClickedAt: 1, LinkSeq: 1, LinkSlug: "pears", LinkKind: links.Permanent, Source: clicks.Web,
		UserAgent: "Mozilla/5.0 (Linux; Android 15) Chrome/131", AcceptLanguage: "en-US,en;q=0.9",
		Lang: "en-US", Referrer: "https://example.com/pears", Network: clicks.Network{IPHash: []byte("0123456789")},
	}
	given := []clicks.Click{{Tap: tap}}
	added := slices.Clone(given)
	db.Write(func(tx *storage.Tx) error { return clicks.Add(tx, added) })
	if !reflect.DeepEqual(added, given) {
		t.Errorf("Add left its list as %+v", added)
	}

	for column, want := range map[string]string{
		"ua_raw": string(tap.UserAgent), "accept_language": string(tap.AcceptLanguage), "link_kind": "permanent",
	} {
		stored, err := storage.One[string](db.Read(), `SELECT `+column+` FROM clicks`)
		if got := clicks.ColumnText(column, stored); err != nil || got != want || stored == want {
			t.Errorf("%s is stored as %q and read as %q: %v", column, stored, got, err)
		}
	}
	if db.Count(`SELECT count(*) FROM clicks c WHERE `+clicks.LinkKindSQL("c")+` = 'permanent'`) != 1 {
		t.Error("SQL does not read the link's kind")
	}
	read, err := clicks.ByID(db.Read(), 1, "a")
	if err != nil || !read.CameFrom(tap.IPHash) || read.CameFrom([]byte("9876543210")) || read.CameFrom(nil) {
		t.Errorf("the stored address %q compares wrongly: %v", read.IPHash, err)
	}
}
