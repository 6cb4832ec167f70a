package costs_test

import (
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/jobs/closure"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

type object = map[string]any

func daysAgo(n *nodetest.Node, days int) string {
	return n.Now().UTC().AddDate(0, 0, -days).Format("2006-01-02")
}

// reported is what reports get of an account's costs, as "campaign adgroup amount" with the unconverted after it.
func reported(t *testing.T, n *nodetest.Node, accountID int64) string {
	sums := testenv.Must(costs.Sum(n.DB.Reader(t.Context()), accountID, "2000-01-01", "2100-01-01", costs.ByCampaign|costs.ByAdgroup))
	lines := make([]string, len(sums))
	for i, sum := range sums {
		lines[i] = strings.Join(strings.Fields(fmt.Sprint(sum.Campaign, " ", sum.Adgroup, " ", sum.Amount)), " ")
		for _, left := range sum.Unconverted {
			lines[i] += fmt.Sprint("+", left.Amount, left.Currency)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, ", ")
}

func wantReported(t *testing.T, n *nodetest.Node, accountID int64, want string) {
	t.Helper()
	if got := reported(t, n, accountID); got != want {
		t.Errorf("reports get %q, want %q", got, want)
	}
}

func TestEachNetworksExportGivesItsTotal(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for _, sample := range []struct {
		name, lacks, query, network string
		rows                        int
		totals                      string
	}{
		{"meta-ads-daily", "", "", "meta", 156, `[{"currency":"AUD","cost":1389.42}]`},
		{"meta-total-row-ja", "", "", "meta", 2, `[{"currency":"JPY","cost":546905}]`},
		{"meta-empty", "", "", "", 0, `[]`},
		{"google-daily", "", "", "google", 1016, `[{"currency":"AUD","cost":35971.56}]`},
		{"google-campaigns-utf16", "", "", "google", 1, `[{"currency":"GBP","cost":365.22}]`},
		{"google-campaigns-ja", "", "", "google", 25, `[{"currency":"JPY","cost":4159082}]`},
		{"tiktok-ja-shiftjis", "from=… and to=…", "?from=2026-01-01&to=2026-03-31", "tiktok", 2, `[{"currency":"JPY","cost":80000}]`},
		{"apple-search-terms", "campaign=…", "?campaign=Brand", "apple_search_ads", 2, `[{"currency":"USD","cost":0.38}]`},
	} {
		file := testenv.ReadSample(t, "paid/cost/"+sample.name+".csv")
		if sample.lacks != "" {
			acme.Owner.Post("costs", file).WantInvalid(sample.lacks)
		}
		first := acme.Owner.Post("costs"+sample.query, file).Want(http.StatusOK)
		first.Has("rows", sample.rows).Has("added.totals", sample.totals).Has("replaced.totals", "[]")
		if sample.network != "" {
			first.Has("added.networks.0", sample.network)
		}
		before := reported(t, n, acme.ID)
		acme.Owner.Post("costs"+sample.query, file).Has("replaced.totals", sample.totals)
		wantReported(t, n, acme.ID, before)
	}
	acme.Owner.Post("costs?dry_run", testenv.ReadSample(t, "paid/cost/meta-ads-daily.csv")).
		Has("added.campaigns", 6).Has("added.impressions", 100887).Has("added.clicks", 2397)
	acme.Owner.Post("costs?dry_run", testenv.ReadSample(t, "paid/cost/google-daily.csv")).
		Has("added.campaigns", 7).Has("added.impressions", 1934627).Has("added.clicks", 32031).Has("kept.campaigns", 14)
}

func TestRowsAreStoredSeenAndDeleted(t *testing.T) {
	n, acme := nodetest.Acme(t)
	other, first, last := n.NewAccount("other"), daysAgo(n, 3), daysAgo(n, 1)
	body := object{"costs": []object{
		{"date": first, "last_date": last, "network": "Facebook", "campaign": "Spring", "cost": "30.00", "clicks": 9},
		{"date": last, "network": "google", "campaign": "Brand", "cost": 2.5, "currency": "eur", "country": "uk"},
	}}
	acme.ServerKey("read").Post("costs?dry_run=true", body).Has("dry_run", true).Has("added.totals.0.cost", 32.5)
	acme.ServerKey("read").Post("costs", body).Want(http.StatusForbidden)
	acme.Owner.Get("costs").Has("data", "[]")
	acme.ServerKey("write").Post("costs", body).Has("added.spread", true)
	other.Owner.Post("costs", body).Has("replaced.campaigns", 0)
	acme.Owner.Get("costs?network=meta").Has("data.0.cost", 30).Has("data.0.clicks", 9).Has("data.0.matched", false)
	acme.Owner.Get("costs?by=day&campaign=spring&from="+last).Has("data.0.cost", 10).Has("data.0.first_date", last)

	for query, cause := range map[string]string{"": "Say which", "?netwrok=meta": "Unknown parameter", "?network=meta&campaign=": "empty"} {
		acme.Owner.Delete("costs" + query).WantInvalid(cause)
	}
	acme.Owner.Delete("costs?dry_run=true&from="+first).Has("deleted.totals.0.cost", 32.5)
	acme.Owner.Delete("costs?network=meta&to="+first).Has("deleted.totals.0.cost", 10)
	wantReported(t, n, acme.ID, "Brand 2.5, Spring 20")
	wantReported(t, n, other.ID, "Brand 2.5, Spring 30")
	n.WantRows("action", fmt.Sprint("audit_events WHERE action LIKE 'costs.%' AND user_id = ", acme.ID), "costs.added", "costs.deleted")
}

func TestABadRowStoresNothing(t *testing.T) {
	n, acme := nodetest.Acme(t)
	for field, values := range map[string][]any{
		"date": {nil, "04/03/2026", "1999-01-01"}, "last_date": {daysAgo(n, 9), "9999-01-01"}, "network": {nil}, "campaign": {" "},
		"cost": {nil, -1, "1,5", "NaN", 1e30, true}, "currency": {"BTC"}, "country": {"XY"}, "app": {"nope"}, "clicks": {-1, 1.5},
	} {
		for _, value := range values {
			good := object{"date": daysAgo(n, 1), "network": "meta", "campaign": "A", "cost": 1}
			bad := maps.Clone(good)
			bad[field] = value
			acme.Owner.Post("costs", object{"costs": []object{good, bad}}).WantInvalid("costs[1]." + field)
		}
	}
	acme.Owner.Post("costs", `[{"cost":1}]`).WantInvalid("costs[0].date")
	acme.Owner.Post("costs?dryrun=true", `{"costs":[]}`).WantInvalid("Unknown parameter")
	n.WantCount(0, `SELECT count(*) FROM costs`)
}

func TestUploadsAtOnceNeitherLoseNorDoubleACost(t *testing.T) {
	n, acme := nodetest.Acme(t)
	var uploads sync.WaitGroup
	for i := range 8 {
		body := object{"costs": []object{{"date": daysAgo(n, i/2), "network": "meta", "campaign": "A", "cost": 1}}}
		uploads.Go(func() {
			if answer, err := acme.Owner.Try(t.Context(), http.MethodPost, "costs", body); err != nil || answer.Status != http.StatusOK {
				t.Error(answer.Body, err)
			}
		})
	}
	uploads.Wait()
	wantReported(t, n, acme.ID, "A 4")
}

func TestCampaignsMatchByNameOrIDOrMapping(t *testing.T) {
	o := sdktest.Start(t)
	o.Install("a", "", "install_referrer", "utm_source=facebook&utm_campaign=spring_sale")
	o.Install("b", "", "install_referrer", "gclid=x&gad_campaignid=77")
	o.Install("c", "", "install_referrer", "utm_source=tiktok&utm_campaign=duet")
	o.Settle()
	upload := func(days int) {
		o.Owner.Post("costs?currency=EUR", strings.ReplaceAll(`Date,Network,Campaign,Campaign ID,Ad group,Ad group ID,Cost
			DAY,meta,Spring Sale,1,,,1
			DAY,google,Brand,77,,,2
			DAY,apple,Search,88,Exact,99,3
			DAY,tiktok,Autumn,,,,4
			DAY,meta,Later,,,,5`, "DAY", daysAgo(o.Node, days))).Want(http.StatusOK)
	}
	upload(1)
	wantReported(t, o.Node, o.ID, "77 2, 88 99 3, Autumn 4, Later 5, spring_sale 1")
	o.Owner.Get("costs?network=google").Has("data.0.counts_under", "77").Has("data.0.matched", true)

	o.Owner.Put("cost-mappings", object{"network": "TikTok", "cost_campaign": "AUTUMN", "campaign": "duet"}).Has("network", "tiktok")
	o.Owner.Put("cost-mappings", object{"network": "google", "cost_campaign": "Brand", "campaign": "Brand"}).Want(http.StatusOK)
	upload(2)
	o.Install("d", "", "install_referrer", "utm_source=facebook&utm_campaign=LATER")
	o.Settle()
	o.RunJobTo("match-costs", jobruns.Succeeded)
	wantReported(t, o.Node, o.ID, "88 99 6, Brand 4, LATER 10, duet 8, spring_sale 2")

	o.Owner.Delete("cost-mappings?network=tiktok&cost_campaign=autumn").Want(http.StatusOK)
	o.Owner.Delete("cost-mappings?network=tiktok&cost_campaign=autumn").Want(http.StatusNotFound)
	o.Owner.Delete("cost-mappings?network=google&cost_campaign=Brand").Want(http.StatusOK)
	wantReported(t, o.Node, o.ID, "77 4, 88 99 6, Autumn 8, LATER 10, spring_sale 2")
	o.Owner.Get("cost-mappings").Has("data.0.cost_campaign", "77").Has("data.0.automatic", true)
}

func TestCostsGetTheirOwnDaysRatesAndFollowTheAccountsCurrency(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	source := fakefiles.Start(t)
	n, acme := nodetest.Acme(t, "RATES_URL="+source.URL+"/api@latest/eur.json")
	today, earlier := daysAgo(n, 0), daysAgo(n, 200)
	source.Put("api@latest/eur.json", `{"date":"`+today+`","eur":{"ars":1000,"twd":30}}`)
	source.Put("api@"+earlier+"/eur.json", `{"date":"`+earlier+`","eur":{"ars":500,"twd":40}}`)
	acme.Owner.Post("costs?network=meta", "Date,Campaign,Cost,Currency\n"+today+",A,5000,ARS\n"+earlier+",B,5000,ARS\n"+today+",C,7,KZT")
	await := func(want string) {
		apitest.Eventually(t, want, func() bool { return reported(t, n, acme.ID) == want })
	}
	await("A 5, B 10, C 0+7KZT")
	acme.Owner.Put("settings/currency", object{"currency": "TWD"}).Want(http.StatusOK)
	await("A 150, B 400, C 0+7KZT")

	acme.Owner.Put("settings/retention", object{"retention_days": 7}).Want(http.StatusOK)
	n.RunJobTo("sweep", jobruns.Succeeded)
	wantReported(t, n, acme.ID, "A 150, B 400, C 0+7KZT")
	n.Write(func(tx *storage.Tx) error { return closure.Begin(tx, n.Tables, acme.ID) })
	n.AwaitCount(0, `SELECT (SELECT count(*) FROM costs) + (SELECT count(*) FROM cost_revisions)`)
}

func TestAnErasureTakesANameOutAndMovesNoCost(t *testing.T) {
	o := sdktest.Start(t)
	const ada = "u-7f3a9c41"
	o.Send("phone", o.Install("phone", ""), sdktest.Identify(ada))
	o.Settle()
	o.Advance(time.Minute)
	o.Owner.Post("costs?network=meta&currency=EUR", strings.ReplaceAll(
		"Date,Campaign,Ad group,Cost\nDAY,A,"+ada+",1\nDAY,A,Others,2", "DAY", daysAgo(o.Node, 1))).Want(http.StatusOK)
	o.Owner.Put("cost-mappings", object{"network": "meta", "cost_campaign": ada, "campaign": "B"}).Want(http.StatusOK)
	o.Owner.Delete("customers/" + ada).Want(http.StatusOK)
	wantReported(t, o.Node, o.ID, "A 1, A Others 2")
}

func TestTheBodiesThatPeopleTryFirst(t *testing.T) {
	n, acme := nodetest.Acme(t)
	day := daysAgo(n, 2)
	cost := func(campaign, more string) string {
		return `{"date":"` + day + `","network":"meta","campaign":"` + campaign + `",` + more + `}`
	}
	for body, want := range map[string]string{
		" [\n" + cost("list", `"cost":1`) + "]":                                 "1 EUR " + day,
		cost("one", `"amount":2,"currency_code":"GBP"`):                         "2 GBP " + day,
		cost("own", `"cost":3,"spend":9`):                                       "3 EUR " + day,
		cost("period", `"spend":4,"end_date":"`+daysAgo(n, 1)+`"`):              "4 EUR " + daysAgo(n, 1),
		`{"costs":[` + cost("x", `"spend":"5","account_currency":"AUD"`) + `]}`: "5 AUD " + day,
	} {
		added := acme.Owner.Post("costs", body).Want(http.StatusOK)
		if got := added.Field("added.totals.0.cost") + " " + added.Field("added.totals.0.currency") + " " + added.Field("added.last_date"); got != want {
			t.Errorf("%s gave %s, want %s", body, got, want)
		}
	}
	before := reported(t, n, acme.ID)
	for body, cause := range map[string]string{
		`{"currency":"GBP","costs":[` + cost("a", `"cost":1`) + `]}`: "currency", cost("a", `"cost":1,"dry_run":true`): "dry_run",
		`{"rows":[]}`: "costs must be a list", `[{"cost":1},]`: "costs must be a list", "[" + cost("a", `"cost_usd":1`) + "]": "costs[0].cost",
	} {
		acme.Owner.Post("costs", body).WantInvalid(cause)
	}
	wantReported(t, n, acme.ID, before)

	var body strings.Builder
	form := multipart.NewWriter(&body)
	fmt.Fprintf(testenv.Must(form.CreateFormFile("file", "costs.csv")), "[Our costs]\ndate,campaign,cost,currency\n%s,Radio,7,EUR\n", day)
	fmt.Fprint(testenv.Must(form.CreateFormField("network")), "podcast")
	form.Close()
	sender := acme.Owner.With("Content-Type", form.FormDataContentType())
	sender.Post("costs", body.String()).Has("added.totals.0.cost", 7).Has("added.networks.0", "podcast")
	sender.Post("costs", body.String()[:body.Len()-80]).WantInvalid("one file")
}

func TestACampaignIsNotTakenForATotal(t *testing.T) {
	n, acme := nodetest.Acme(t)
	day := daysAgo(n, 1)
	for file, want := range map[string]int{
		"campaign,cost,impressions\nA,10,1000\nB,20,1000\nC,50,2000\n":            80,
		"campaign,cost,impressions\nA,10,1000\nB,20,1000\nAll,30,2000\n":          30,
		"campaign,date,cost\nA," + day + ",10\nTotal 2026 launch," + day + ",5\n": 15,
	} {
		acme.Owner.Post("costs?dry_run&network=meta&currency=EUR&from="+day+"&to="+day, file).Has("added.totals.0.cost", want)
	}
}
