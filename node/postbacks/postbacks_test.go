package postbacks_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/postbacks"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

const (
	skan    = "/.well-known/skadnetwork/report-attribution"
	kit     = "/.well-known/appattribution/report-attribution"
	storeID = 525463029 // in Apple's examples
	app     = `{"name":"Pears","ios_store_url":"https://apps.apple.com/us/app/id3-tags/id525463029?mt=8"}`
)

func sample(t *testing.T, name string) string {
	return testenv.ReadSample(t, "paid/apple/"+name+".json")
}

func TestApplesExamplesCountOnceAndApartFromInstalls(t *testing.T) {
	n, acme := nodetest.Acme(t, "ROOT_DOMAIN=links.example")
	acme.Owner.Post("apps", app).Want(201)
	phone, install := n.Visitor(), sample(t, "skan-4.0")
	phone.Post(skan+"/", install).Want(200).Has("outcome", "accepted")
	phone.Post(skan, strings.Replace(install, `": 63`, `": 1`, 1)).Want(200) // perhaps before the first is applied
	n.Settle()
	phone.Post("/r/acme"+skan, strings.Replace(install, `": 63`, `": 2`, 1)).Want(200).Has("outcome", "duplicate")
	phone.With("Host", "acme.links.example").Post(skan+"/", sample(t, "skan-3.0-win")).Want(200)
	phone.With("Host", "links.example").Post(skan, sample(t, "skan-3.0-loss")).Want(200)
	phone.Post("/r/acme"+kit+"/", sample(t, "adattributionkit-development")).Want(200).Has("outcome", "accepted")
	phone.Post(skan, strings.Replace(install, "5239", "5240", 1)).Want(200).Has("reason", "bad_signature")
	phone.With("Host", "acme.links.example").Post(kit, "{").Want(200).Has("reason", "malformed")
	n.Settle()

	acme.ServerKey("read").Get("postbacks").Want(200).
		Has("total", `{"installs":1,"redownloads":1,"reengagements":0,"views":0,"clicks":2,"second_postbacks":0,"third_postbacks":0}`).
		Has("sources.0.source", "5239").Has("conversion_values.0.value", "20").Has("conversion_values.1.value", "63").
		Has("left_out.0.reason", "development").Has("left_out.0.app_store_id", "10738027756").Has("left_out.1.reason", "lost").
		Has("refused", `[{"reason":"bad_signature","requests":1},{"reason":"malformed","requests":1}]`)
	n.WantCount(0, `SELECT count(*) FROM app_installs`)
	pagetest.Enter(t, n, auth.Recipient{Username: "acme"}).Get("/dashboard/acme/postbacks?country=DE").
		Says(200, "com.example", "Another network won", "signature does not fit", "these filters are not applied")
}

func TestAnotherAccountsClaimNeitherTakesNorBlocks(t *testing.T) {
	n, older := nodetest.Acme(t, "PUBLIC_BASE_URL=https://tapline.example")
	phone, tenant, owner := n.Visitor(), n.NewAccount("tenant"), n.NewAccount("owner")
	n.Exec(`UPDATE users SET tenant = 1 WHERE id = ?`, tenant.ID)
	tenant.Owner.Post("apps", app).Want(201)
	olderApp := older.Owner.Post("apps", `{"name":"Plums"}`).Field("id")

	// Nobody may have it yet, which the owner can mend while the phone still tries.
	phone.Post(skan, sample(t, "skan-4.0")).Want(404)
	phone.Post(kit, sample(t, "adattributionkit-development")).Want(500)
	phone.Post("/r/nobody"+skan, sample(t, "skan-4.0")).Want(404)

	// A rival who got hold of the same postback uses up nothing.
	phone.Post("/r/tenant"+skan, sample(t, "skan-4.0")).Want(200)
	owner.Owner.Post("apps", app).Want(201)
	phone.Post(skan, sample(t, "skan-4.0")).Has("outcome", "accepted")
	n.Settle()
	older.Owner.Put("apps/"+olderApp, app).Want(200)
	phone.Post(skan, sample(t, "skan-3.0-win")).Want(200)
	phone.Post("/r/acme"+skan, sample(t, "skan-3.0-loss")).Want(200)
	n.WantRows("username; kind; standing", "postbacks JOIN users u ON u.id = user_id ORDER BY 1",
		"acme|redownload|lost", "owner|download|won", "owner|redownload|won", "tenant|download|won")
}

func TestAPostbackWaitsForItsAppsStoreURL(t *testing.T) {
	n, acme := nodetest.Acme(t)
	n.Visitor().Post("/r/acme"+skan, sample(t, "skan-4.0")).Want(200)
	n.Settle()
	acme.Owner.Get("postbacks").Has("total.installs", 0).Has("left_out.0.reason", "unknown_app").Has("left_out.0.postbacks", 1).
		Has("sources", "[]").Has("conversion_values", "[]")
	acme.Owner.Post("apps", app).Want(201)
	acme.Owner.Get("postbacks").Has("total.installs", 1).Has("left_out", "[]")
	pagetest.Enter(t, n, auth.Recipient{Username: "acme"}).Get("/dashboard/acme/postbacks/setup").
		Says(200, "id525463029", "AttributionCopyEndpoint", "/r/acme"+kit+"/").Omits("skip step 3")
}

func TestLimits(t *testing.T) {
	n, _ := nodetest.Acme(t, "RATE_LIMIT_POSTBACKS=2")
	n.NewAccount("other")
	phone, body := n.Visitor(), sample(t, "skan-4.0")
	phone.Post("/r/acme"+kit, strings.Repeat(" ", 16<<10)+body).Want(413)
	phone.Post("/r/acme"+skan, body).Want(200)
	phone.Post("/r/acme"+skan, body).Want(429)
	phone.Post("/r/acme"+kit, body).Want(500) // the only status that it sends again after
	phone.Post("/r/other"+skan, body).Want(200)
	phone.With("X-Forwarded-For", "198.51.100.7").Post("/r/acme"+skan, body).Want(200)
}

func TestTheReportCountsFirstPostbacksInTheZonesDays(t *testing.T) {
	n, acme := nodetest.Acme(t)
	appID := acme.Owner.Post("apps", app).Want(201).Field("id")
	lateEvening := storage.At(time.Date(2026, 3, 1, 23, 30, 0, 0, time.UTC))
	n.Write(func(tx *storage.Tx) error {
		for i, line := range []string{
			"v9wttpbfk9.skadnetwork 12 download click 0 7", "n38lu8286q.skadnetwork 12 download view 0 low",
			"v9wttpbfk9.skadnetwork 12 download click 1 high", "v9wttpbfk9.skadnetwork 12 download click 2 high",
			"other.skadnetwork 12 re-engagement click 0 7", "other.skadnetwork 3412 redownload view 0 10",
		} {
			p := postbacks.Postback{ID: fmt.Sprint(i), StoreID: storeID, Standing: postbacks.Won}
			testenv.Must(fmt.Sscan(line, &p.Network, &p.Source, &p.Kind, &p.Interaction, &p.Period, &p.Value))
			if err := postbacks.Add(tx, postbacks.Arrival{AccountID: acme.ID, At: lateEvening, Postback: p}); err != nil {
				return err
			}
		}
		return nil
	})
	get := func(more string) apitest.Response {
		return acme.Owner.Get("postbacks?start=2026-03-01&end=2026-03-02" + more)
	}
	get("").Has("total", `{"installs":2,"redownloads":1,"reengagements":1,"views":2,"clicks":2,"second_postbacks":1,"third_postbacks":1}`).
		Has("days.0.installs", 2).Has("networks.0.network", "meta").Has("networks.0.installs", 2).
		Has("conversion_values.0", `{"window":0,"value":"7","downloads":1,"reengagements":1}`).
		Has("conversion_values.1.value", "10").Has("conversion_values.2.value", "low").Has("conversion_values.4.window", 2)
	get("&tz=Asia/Kolkata").Has("days.0.installs", 0).Has("days.1.installs", 2)
	get("&network=meta").Has("total.installs", 2).Has("total.redownloads", 0)
	get("&network=-meta&source=12").Has("total.installs", 0).Has("total.redownloads", 0).Has("total.reengagements", 1)
	get("&app="+appID).Has("total.installs", 2)
	get("&app=-"+appID).Has("total.installs", 0).Has("left_out", "[]")
	get("&network=V9WTTPBFK9.skadnetwork").Has("total.installs", 1)
	get("&country=DE").WantInvalid("is not a parameter")

	owner := pagetest.Enter(t, n, auth.Recipient{Username: "acme"})
	owner.Get("/dashboard/acme/postbacks?start=2026-03-01&end=2026-03-02&by=source&network=-meta").Says(200, ">3412<")
	owner.Get("/dashboard/acme/postbacks?start=2026-03-01&end=2026-03-02&by=day").Says(200, ">2026-03-02<")
}
