package sdkapi_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"tapline/storage/reports"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

const chrome = "Mozilla/5.0 (Linux; Android 15; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36"

// tellStory has five people come by a referrer, a paste, a fingerprint, no link and an update. Two come back by a link.
func tellStory(w *sdktest.World, dialect string) {
	w.Configure(object{"android_app_scheme": "orchard"})
	for _, slug := range []string{"spring", "sale"} {
		w.Owner.Post("links", object{
			"slug": slug, "campaign": slug + " 27", "utm_source": "poster",
			"ios_deep_link_path": slug + "/ios", "android_deep_link_path": slug + "/android",
		}).Want(201)
	}
	address := func(person int) string { return fmt.Sprint("203.0.113.", person) }
	newPhone := func(person int, model object) phone {
		device := maps.Clone(model)
		device["device_id"] = fmt.Sprint("device-", person)
		return dialects[dialect](w, w.SDK.With("X-Forwarded-For", address(person)), device)
	}
	tap := func(person int, agent, path string) apitest.Response {
		defer w.Settle()
		return w.Visitor().With("X-Forwarded-For", address(person)).With("User-Agent", agent).With("Accept-Language", "de").
			Get("/r/" + w.Username + path)
	}
	shows := func(got, want string) {
		if w.T.Helper(); got != want {
			w.T.Errorf("%s: the app shows %q, want %q", dialect, got, want)
		}
	}
	// An event that shares its millisecond with an open counts as after it, and no person is that quick.
	comesBack := func(p phone, url string) string {
		w.Advance(10 * time.Millisecond)
		return p.open(url)
	}
	site := "https://" + w.Username + ".links.example"

	first := newPhone(1, sdktest.Pixel)
	shows(first.firstLaunch(arrival{referrer: tap(1, apitest.Android, "/spring?utm_medium=qr").Referrer()}), "spring/android")
	first.signIn("c1")
	first.track("level_up")
	first.buy(4.99, "t1")
	intent, _, _ := strings.Cut(tap(1, chrome, "/sale?utm_medium=mail").Header.Get("Location"), "#Intent")
	shows(comesBack(first, strings.Replace(intent, "intent:", "orchard:", 1)), "sale/android")
	first.buy(10, "t2")

	tap(2, apitest.IPhone, "/spring?dec_adgroup=hall")
	copied := nodetest.Rows[string](w.Node, `SELECT id FROM clicks WHERE user_id = ? ORDER BY seq DESC LIMIT 1`, w.ID)[0]
	second := newPhone(2, sdktest.IPhone)
	shows(second.firstLaunch(arrival{pasted: site + "/spring?dtg_click=" + copied}), "spring/ios")
	second.buy(20, "t3")

	tap(3, apitest.IPhone, "/sale")
	shows(newPhone(3, sdktest.IPhone).firstLaunch(arrival{}), "sale/ios")

	fourth := newPhone(4, sdktest.IPhone)
	shows(fourth.firstLaunch(arrival{}), "")
	fourth.signIn("c4")
	fourth.buy(1, "t4")
	shows(comesBack(fourth, site+"/sale?utm_medium=push&utm_source=app"), "sale/ios")
	fourth.buy(100, "t5")

	shows(newPhone(5, sdktest.Pixel).firstLaunch(arrival{isUpdate: true}), "")
	w.Settle()
}

func TestOneStoryGivesTheSameReportsInEachDialect(t *testing.T) {
	t.Parallel()
	n := sdktest.StartNode(t)
	worlds := map[string]*sdktest.World{}
	for dialect := range dialects {
		worlds[dialect] = sdktest.NewWorld(t, n)
		tellStory(worlds[dialect], dialect)
	}
	figures := func(dialect, query string) string {
		w := worlds[dialect]
		data := w.Owner.Get("analytics?event=clicks,installs,reinstalls,opens,leads,revenue,ltv&" + query).Want(200).Field("data")
		return strings.ReplaceAll(data, nodetest.Rows[string](n, `SELECT id FROM apps WHERE user_id = ?`, w.ID)[0], "the app")
	}
	for dialect, w := range worlds {
		rows := w.Owner.Get("analytics?event=revenue,clicks,installs,opens,leads&group_by=link")
		for i, want := range []string{"sale 110 3 1 2 0", "spring 24.99 2 2 0 1", "(organic) 1 0 1 0 1"} {
			var got []string
			for _, column := range []string{"link", "revenue", "clicks", "installs", "opens", "leads"} {
				got = append(got, rows.Field(fmt.Sprintf("data.%d.%s", i, column)))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s: got %s, want %s", dialect, got, want)
			}
		}
		counts := nodetest.Rows[string](n, `SELECT (SELECT count(*) FROM device_days WHERE user_id = ?1) || ' devices, ' ||
			(SELECT count(*) FROM customers WHERE user_id = ?1) || ' customers'`, w.ID)
		if counts[0] != "5 devices, 2 customers" {
			t.Errorf("%s: got %s", dialect, counts)
		}
	}
	for _, dimension := range reports.Dimensions() {
		for _, model := range []string{"latest_open", "first_touch"} {
			query := fmt.Sprintf("group_by=%s&attribution=%s", dimension, model)
			want := figures("tapline", query)
			for dialect := range dialects {
				if got := figures(dialect, query); got != want {
					t.Errorf("%s in %s:\n got %s\nwant %s", query, dialect, got, want)
				}
			}
		}
	}
}
