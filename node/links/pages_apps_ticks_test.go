package links_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
	"tapline/testenv/sdktest"
)

var tickedStep = regexp.MustCompile(`<li class="done" id="(\w+)">`)

// wantTicks leaves out the steps that follow from the app's settings.
func wantTicks(t *testing.T, n *nodetest.Node, reader *pagetest.Client, page, want string) {
	t.Helper()
	n.Settle()
	var got []string
	for _, step := range tickedStep.FindAllStringSubmatch(reader.Get(page+"?part=live").Says(http.StatusOK).Body, -1) {
		if !slices.Contains([]string{"identifiers", "apple_file", "google_file"}, step[1]) {
			got = append(got, step[1])
		}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("ticked %q, want %q", got, want)
	}
}

func setupPageOf(account nodetest.Account) string {
	return "/dashboard/" + account.Username + "/apps/" + account.AppID
}

func TestEachCallThatWorksTicksItsOwnStep(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	n.Settle()
	n.Exec(`DELETE FROM sdk_calls`) // the account's key made the app
	n.Advance(10 * time.Minute)
	page, phone := setupPageOf(account), account.SDK.With("X-Tapline-Sdk", "tapline-expo/1.0.0")
	pears := n.Hosts.Base.String() + "/r/orchard/pears"

	phone.Post("app-installs", `{`).Want(http.StatusBadRequest)
	phone.Post("open", `{"url":"`+pears+`-and-plums"}`).Want(http.StatusNotFound)
	phone.Post("events", sdktest.Batch("pixel", "", `{"type":"conversion"}`)).Want(http.StatusBadRequest)
	account.Owner.Get("links/nothing").Want(http.StatusNotFound)
	wantTicks(t, n, owner, page, "")

	phone.Post("open", `{"url":"`+pears+`","record":false}`).Want(http.StatusOK)
	wantTicks(t, n, owner, page, "sdk")
	install := phone.Post("app-installs", `{"os":"android","device_id":"pixel"}`).Field("install_id")
	wantTicks(t, n, owner, page, "sdk install")
	phone.Post("events", sdktest.Batch("pixel", install, sdktest.Identify("ann"), `{"type":"conversion"}`))
	wantTicks(t, n, owner, page, "sdk install identify")
	phone.Post("events", sdktest.Batch("pixel", install, `{"type":"conversion","revenue":1,"transaction_type":"refund"}`))
	wantTicks(t, n, owner, page, "sdk install event identify")
	phone.Post("events", sdktest.Batch("pixel", install, `{"type":"conversion","revenue":1}`))
	phone.Post("open", `{"url":"`+pears+`","os":"ios"}`).Want(http.StatusOK)
	wantTicks(t, n, owner, page, "sdk install tap open event identify purchase")
	account.Owner.Get("links/pears").Want(http.StatusOK)
	wantTicks(t, n, owner, page, "sdk install tap open event identify purchase server")
	owner.Get(page).Says(http.StatusOK, "From tapline-expo 1.0.0", "on Android and iOS",
		"First launches, opened links, events, identifies, purchases.")

	second := account.Owner.Post("apps", `{"name":"Second","android_package":"com.example.second"}`).Field("id")
	wantTicks(t, n, owner, "/dashboard/orchard/apps/"+second, "server")
	install = phone.Post("app-installs", `{"os":"android","package_name":"com.example.second"}`).Field("install_id")
	phone.Post("events", sdktest.Batch("", install, `{"type":"custom"}`))
	wantTicks(t, n, owner, "/dashboard/orchard/apps/"+second, "sdk install event server")
}

func TestMadeUpAndImportedHistoryTicksNothing(t *testing.T) {
	testenv.Slow(t, "it writes a demo")
	t.Parallel()
	n := nodetest.Start(t)
	n.CreateDemo(300, 3)
	demoID := nodetest.Rows[int64](n, `SELECT id FROM users WHERE username = 'demo'`)[0]
	reader := pagetest.Enter(t, n, auth.Recipient{Username: "demo"})
	page := "/dashboard/demo/apps/" + nodetest.Rows[string](n, `SELECT id FROM apps ORDER BY seq`)[0]
	n.QueueUpgrade("0205_sdk_calls")
	wantTicks(t, n, reader, page, "")
	slug := nodetest.Rows[string](n, `SELECT slug FROM links WHERE user_id = ? ORDER BY seq`, demoID)[0]
	n.Advance(time.Second)
	n.Visitor().With("User-Agent", apitest.Android).Get("/r/demo/" + slug)
	wantTicks(t, n, reader, page, "tap")

	moved := n.NewAccountWithApp("moved", `{"slug":"old"}`)
	n.Write(func(tx *storage.Tx) error {
		link, err := links.ByTypedSlug(tx, moved.ID, "old")
		if err != nil {
			return err
		}
		return links.CountImportedClicks(tx, link, 40)
	})
	wantTicks(t, n, pagetest.Enter(t, n, auth.Recipient{Username: "moved"}), setupPageOf(moved), "server")
}

func TestAnUpgradeKeepsTheTicksOfCallsAndNotOfAnImport(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	install := account.SDK.Post("app-installs", `{"os":"ios"}`).Field("install_id")
	account.SDK.Post("events", sdktest.Batch("", install, sdktest.Identify("ann"), `{"type":"conversion","revenue":1}`))
	upgrade := func() {
		n.Settle()
		n.Exec(`DELETE FROM sdk_calls`)
		n.QueueUpgrade("0205_sdk_calls")
	}
	upgrade()
	wantTicks(t, n, owner, setupPageOf(account), "sdk install event identify purchase")

	n.Exec(`INSERT INTO import_progress SELECT user_id, 'old.example', 'events', max(created_at), 'x' FROM events`)
	upgrade()
	wantTicks(t, n, owner, setupPageOf(account), "")
}

func TestWhatWentWrongShowsOnTheAppsPage(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	owner.Get(setupPageOf(account)).Omits("Calls to look into")

	branch := func(path, sdk string) {
		body := `{"branch_key":"key_live_` + strings.TrimPrefix(account.SDK.Key, "dtg_pub_") + `","sdk":"` + sdk + `"}`
		n.Visitor().Post("/branch/"+path, body)
	}
	branch("v3/events/open?email=ann@example.com", "android5.21.2")
	branch("v1/install", "ios4.0.1")
	old := account.Owner.Post("sdk-keys", `{"name":"Old"}`)
	account.Owner.Delete("sdk-keys/" + old.Field("id")).Want(http.StatusOK)
	account.SDK.WithKey(old.Field("key")).Get("sdk-config").WantError(http.StatusUnauthorized, "revoked_api_key")
	n.Settle()
	owner.Get(setupPageOf(account)).Says(http.StatusOK,
		"Unknown route", "POST /branch/v3/events/open", "branch-android 5.21.2",
		"Unknown SDK version", "branch-ios 4.0.1",
		"Refused call", "GET /api/v1/sdk-config", "a key that was revoked",
	).Omits("ann@example.com")
}
