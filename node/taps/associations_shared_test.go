package taps_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/node/decisions/associations"
	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

var associationFiles = []string{"/.well-known/apple-app-site-association", "/.well-known/assetlinks.json"}

func TestATenantsAppIsOnlyInFilesOfItsOwn(t *testing.T) {
	n, _, _ := pagetest.Orchard(t)
	rival := n.NewAccount("rival")
	n.Write(func(tx *storage.Tx) error { return accounts.MarkTenant(tx, rival.ID) })
	setup := "/dashboard/rival/apps/" + rival.Owner.Post("apps", strings.ReplaceAll(apitest.App, "orchard", "rival")).Field("id")
	rival.Owner.Post("account/test-environment", nil).Want(http.StatusCreated)
	owner := pagetest.Enter(t, n, auth.Recipient{Username: "rival"})
	setup += "?sdk=flutter" // whose steps have the entitlements
	owner.Get(setup).Says(http.StatusOK, "Add a custom domain", "ROOT_DOMAIN").Omits("applinks:localhost")

	pagetest.NewDomain(t, n, rival)
	owner.Get(setup).Says(http.StatusOK, "applinks:go.rival.example").Omits("Add a custom domain", "applinks:localhost")
	n.SignApps()
	for _, file := range associationFiles {
		if shared := n.Visitor().Get(file).Body; strings.Contains(shared, "rival") || !strings.Contains(shared, "com.orchard.app") {
			t.Errorf("the shared host serves %s", shared)
		}
		n.Visitor().Get(file + "?u=rival").Want(http.StatusNotFound)
		n.Visitor().With("Host", "orchard.localhost").Get(file + "?u=t-rival").Want(http.StatusNotFound)
		for _, host := range []string{"go.rival.example", "rival.localhost"} {
			if own := n.Visitor().With("Host", host).Get(file).Body; !strings.Contains(own, "com.rival.app") {
				t.Errorf("%s serves %s", host, own)
			}
		}
	}
}

// storeApps goes round the limits, as an earlier release did.
func storeApps(n *nodetest.Node, accountID int64, count int, settings func(i int) links.AppSettings) (last links.App) {
	n.Write(func(tx *storage.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			last, err = links.CreateApp(tx, accountID, settings(i))
		}
		return err
	})
	return last
}

func TestAnAccountWithTooManyAppsLosesOnlyItsOwnPlaces(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	newest := storeApps(n, account.ID, 1700, func(int) links.AppSettings {
		id := storage.Text("com.orchard.n" + strings.ReplaceAll(storage.NewID(), "-", ""))
		return links.AppSettings{Name: "White label", IOSTeamID: "ABCDE12345", IOSBundleID: id, AndroidPackage: id}
	})
	n.NewAccount("farm").Owner.Post("apps", strings.ReplaceAll(apitest.App, "orchard", "farm")).Want(http.StatusCreated)
	n.SignApps()
	for _, file := range associationFiles {
		for host, app := range map[string]string{"localhost": "com.farm.app", "orchard.localhost": "com.orchard.app"} {
			if body := n.Visitor().With("Host", host).Get(file).Body; len(body) > associations.MaxBytes || !strings.Contains(body, app) {
				t.Errorf("%s%s has %d bytes, or lacks %s", host, file, len(body), app)
			}
		}
	}
	owner.Get("/dashboard/orchard/apps/"+newest.ID).Says(http.StatusOK, "shares with others is full")
	account.Owner.Put("apps/"+newest.ID, `{"name":"Renamed"}`).Want(http.StatusOK)
	account.Owner.Post("apps", `{"name":"One more"}`).WantError(http.StatusConflict, "conflict")
}

func TestWhatGoesIntoTheFilesIsLimited(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	app := "apps/" + account.Owner.Get("apps").Field("data.0.id")
	longest := "com." + strings.Repeat("a", associations.MaxIdentifier-4)
	for _, field := range []string{"ios_bundle_id", "android_package"} {
		account.Owner.Put(app, object{field: longest}).Want(http.StatusOK)
		account.Owner.Put(app, object{field: longest + "a"}).WantError(http.StatusBadRequest, "invalid_request")
	}
	storeApps(n, account.ID, associations.MaxApps-2, func(i int) links.AppSettings {
		if i == 0 {
			return links.AppSettings{Name: "Signed", AndroidFingerprints: make([]string, associations.MaxFingerprints-1)}
		}
		return links.AppSettings{Name: "Plain"}
	})
	first, second := strings.Repeat("AB:", 31)+"01", strings.Repeat("AB:", 31)+"02"
	account.Owner.Put(app, object{"android_sha256_fingerprints": []string{first}}).Want(http.StatusOK)
	account.Owner.Put(app, object{"android_sha256_fingerprints": []string{first, second}}).WantError(http.StatusConflict, "conflict")
	account.Owner.Post("apps", `{"name":"The last"}`).Want(http.StatusCreated)
	account.Owner.Post("apps", `{"name":"One more"}`).WantError(http.StatusConflict, "conflict")
}
