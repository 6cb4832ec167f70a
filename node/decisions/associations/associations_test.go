package associations_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tapline/node/decisions/associations"
	"tapline/storage"
	"tapline/storage/links"
)

var formats = map[string]associations.Format{"Apple": associations.Apple, "Android": associations.Android}

// appsOf makes an account's apps, with identifiers of a length.
func appsOf(accountID int64, username string, count, length, fingerprints int) (list []links.OwnedApp) {
	for i := range count {
		id := fmt.Sprintf("com.a%d.n%d", accountID, i)
		name := storage.Text(id + strings.Repeat("x", length-len(id)))
		list = append(list, links.OwnedApp{Username: username, App: links.App{ID: id, AccountID: accountID, AppSettings: links.AppSettings{
			IOSTeamID: "ABCDE12345", IOSBundleID: name, AndroidPackage: name,
			AndroidFingerprints: slices.Repeat([]string{strings.Repeat("AB:", 31) + "AB"}, fingerprints),
		}}})
	}
	return list
}

func TestAnAccountAtEveryLimitFitsItsOwnFiles(t *testing.T) {
	own := appsOf(1, "", associations.MaxApps, associations.MaxIdentifier, associations.MaxFingerprints/associations.MaxApps)
	for name, format := range formats {
		if left := format.LeftOut(own); len(left) > 0 {
			t.Errorf("%s leaves out %d apps", name, len(left))
		}
	}
}

func TestNoAccountPushesOthersOutOfASharedFile(t *testing.T) {
	served := slices.Concat(appsOf(1, "huge", 1, 200_000, 1), appsOf(2, "many", 1700, 30, 1),
		appsOf(3, "modest", 100, 30, 2), appsOf(4, "last", 1, 30, 1))
	for name, format := range formats {
		file, err := json.Marshal(format.Build(served))
		if size := len(file) + 1; err != nil || size > associations.MaxBytes || size < associations.MaxBytes*9/10 {
			t.Errorf("%s has %d bytes: %v", name, size, err)
		}
		left := format.LeftOut(served)
		for _, app := range served {
			if (app.AccountID > 2 || app.ID == "com.a2.n0") && (left[app.ID] || !strings.Contains(string(file), string(app.IOSBundleID))) {
				t.Errorf("%s lacks %s", name, app.ID)
			}
		}
		if !left["com.a2.n1699"] {
			t.Errorf("%s does not report the newest of many as left out", name)
		}
	}
}
