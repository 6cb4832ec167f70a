package installs_test

import (
	"cmp"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/installs"
	"tapline/storage/storagetest"
)

func TestGoAndSQLGiveASystemTheSamePlatform(t *testing.T) {
	db := storagetest.Open(t)
	for os, want := range map[storage.Text]storage.Text{
		"ios": "ios", "iOS": "ios", "iPadOS": "ios", "iOS 18.1": "ios", "IPADOS 17 beta": "ios",
		"android": "android", "Android 15": "android", "android14": "android", "Android-14.0": "android",
		"iOS18.1": "ios", "iPhone OS": "ios", "14": "",
		"": "", " ios": "", "iosx": "", "macos": "", "not android": "", "İOS": "", "ioſ": "",
	} {
		if got := installs.PlatformOf(os); got != want {
			t.Errorf("%q is %q in Go, want %q", os, got, want)
		}
		got, err := storage.One[storage.Text](db.Read(), `SELECT `+installs.PlatformSQL("?1"), os)
		if err != nil || got != cmp.Or(want, "other") {
			t.Errorf("%q is %q in SQL, want %q: %v", os, got, want, err)
		}
	}
}

func TestFlaggedInstallsAreCountedFromTheirIndexAlone(t *testing.T) {
	plan, err := storage.Maps(storagetest.Open(t).Read(), `EXPLAIN QUERY PLAN SELECT count(blocked_by)
		FROM app_installs r WHERE user_id = 1 AND created_at >= 2 AND created_at < 3 AND `+installs.FlaggedSQL("r."))
	if err != nil {
		t.Fatal(err)
	}
	if step := plan[0]["detail"].(string); !strings.Contains(step, "COVERING INDEX app_installs_flagged") {
		t.Errorf("the plan is %s", step)
	}
}
