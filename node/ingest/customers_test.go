package ingest_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"testing"
	"time"

	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/sdktest"
)

type amounts = map[string]float64

// wantBy checks a metric by a dimension, before and after the rollups are built.
func wantBy(o sdktest.Orchard, metric, dimension, more string, want amounts) {
	o.T.Helper()
	for range 2 {
		o.Settle()
		var report struct{ Data []map[string]any }
		o.Owner.Get("analytics?interval=365d&event=" + metric + "&group_by=" + dimension + more).Want(http.StatusOK).Decode(&report)
		got := amounts{}
		for _, row := range report.Data {
			if amount, _ := row[metric].(float64); amount != 0 {
				got[fmt.Sprint(row[dimension])] = amount
			}
		}
		if !maps.Equal(got, want) {
			o.T.Errorf("%s by %s%s is %v, want %v", metric, dimension, more, got, want)
			return
		}
		o.RunJob("rollups")
	}
}

const firstTouch = "&attribution=first_touch"

func pays(customer string, revenue int, more string) string {
	return fmt.Sprintf(`{"type":"conversion","customer_id":%q,"revenue":%d%s}`, customer, revenue, more)
}

func signIn(o sdktest.Orchard, device, path, customer string) (install string) {
	install = o.Install(device, path)
	o.Send(device, install, sdktest.Identify(customer))
	return install
}

// onWebsite reports an event as the pixel does, after a tap on path unless that is "".
func onWebsite(o sdktest.Orchard, path, event string) {
	const shop = "https://shop.example"
	key := o.Owner.Post("site-keys", object{"origins": []string{shop}}).Want(http.StatusCreated).Field("key")
	var landed url.Values
	if path != "" {
		landed, _ = url.ParseQuery(o.Tap(path))
	}
	body := fmt.Sprintf(`{"k":%q,"consent":true,"click_id":%q,"events":[%s]}`, key, landed.Get("dtg_click"), event)
	o.Visitor().With("Origin", shop).Post("web-events", body).Want(http.StatusOK)
	o.Settle()
}

// payEverywhere has ada come by pears, and pay in each way. Bob came by nothing.
func payEverywhere(o sdktest.Orchard) {
	testenv.Slow(o.T, "builds rollups")
	o.Send("first", signIn(o, "first", "pears?dec_campaign=spring", "ada"), pays("ada", 1, ""))
	o.Send("", "", pays("ada", 2, `,"transaction_id":"order"`))
	second := signIn(o, "second", "", "ada")
	o.Send("second", second, pays("ada", 4, ""))
	o.Send("", second, `{"type":"conversion","revenue":8}`)
	onWebsite(o, "", pays("ada", 16, ""))
	o.Send("third", signIn(o, "third", "plums", "ada"), pays("ada", 32, `,"transaction_id":"third"`))
	signIn(o, "bobs", "", "bob")
	o.Send("", "", pays("bob", 64, ""))
	o.Advance(sdktest.Day)
}

func wantPaidEverywhere(o sdktest.Orchard) {
	o.T.Helper()
	wantBy(o, "revenue", "link", "", amounts{"pears": 31, "plums": 32, "(organic)": 64})
	wantBy(o, "revenue", "campaign", "", amounts{"spring": 31, "(none)": 32, "(organic)": 64})
	wantBy(o, "revenue", "match_source", "", amounts{"referrer": 63, "(organic)": 64})
	wantBy(o, "revenue", "link", firstTouch, amounts{"pears": 63, "(organic)": 64})
	wantBy(o, "revenue", "campaign", firstTouch, amounts{"spring": 63, "(organic)": 64})
	wantBy(o, "revenue", "reported_by", firstTouch+"&link=pears", amounts{"server": 47, "web": 16})
	wantBy(o, "ltv", "link", "", amounts{"pears": 31, "plums": 32, "(organic)": 32})
}

func TestWhatACustomerPaysAnywhereTakesTheirFirstCreditAndOutlastsErasures(t *testing.T) {
	o := sdktest.Start(t)
	payEverywhere(o)
	wantPaidEverywhere(o)
	wantBy(o, "installs", "link", firstTouch, amounts{"pears": 1, "plums": 1, "(organic)": 2})
	o.Owner.Get("customers/ada/export").Has("other.customer_touches.0.matched_slug", "pears")
	o.Owner.Get("analytics?attribution=last").Want(http.StatusBadRequest)

	o.Owner.Delete("devices/first").Want(http.StatusOK)
	signIn(o, "fourth", "", "ada")
	o.Owner.Delete("devices/fourth").Want(http.StatusOK)
	wantBy(o, "ltv", "link", "&link=pears", amounts{"pears": 31})
	o.Owner.Delete("customers/ada").Want(http.StatusOK)
	o.Want("customer_id", "customer_touches", "", "bob")
	o.Want("count(*)", "event_origins", "AND matched_click_id IS NOT NULL", "0")
	wantBy(o, "revenue", "campaign", "", amounts{"spring": 31, "(none)": 32, "(organic)": 64})
	wantBy(o, "revenue", "match_source", "", amounts{"referrer": 63, "(organic)": 64})
	wantBy(o, "revenue", "campaign", firstTouch, amounts{"spring": 63, "(organic)": 64})
	wantBy(o, "revenue", "reported_by", "", amounts{"server": 111, "web": 16})

	const refund = `{"type":"conversion","transaction_type":"refund","revenue":%d,"transaction_id":%q}`
	o.Send("", "", fmt.Sprintf(refund, 2, "order"), fmt.Sprintf(refund, 30, "third"))
	wantBy(o, "revenue", "link", "", amounts{"pears": 29, "plums": 2, "(organic)": 64})
	wantBy(o, "revenue", "link", firstTouch, amounts{"pears": 31, "(organic)": 64})
	wantBy(o, "ltv", "link", "&link=-(organic)", amounts{"pears": 29, "plums": 2})
}

func TestWhatAnEarlierReleaseStoredIsCreditedInTheBackground(t *testing.T) {
	o := sdktest.Start(t)
	payEverywhere(o)
	o.Exec(`UPDATE events SET matched_link_seq = NULL, matched_slug = NULL, matched_click_id = NULL WHERE by_customer`)
	o.Exec(`UPDATE events SET by_customer = NULL, customer_implied = NULL, customer_id = iif(customer_implied, NULL, customer_id)`)
	o.Exec(`DELETE FROM customer_touches`)
	o.Exec(`DELETE FROM event_origins`)
	wantBy(o, "revenue", "link", "", amounts{"pears": 1, "plums": 32, "(organic)": 94})
	o.Exec(`INSERT INTO backlog (user_id, kind, key, state, created_at, due_at) VALUES (?, 'activity.earlier', '', '{}', 1, 0)`, o.ID)
	wantPaidEverywhere(o)
}

func TestADeletedLinkLeavesWhatItOnlyLentItsCreditToTheNextTouch(t *testing.T) {
	o := sdktest.Start(t)
	payEverywhere(o)
	o.Owner.Delete("links/pears")
	o.Owner.Delete("links/pears?permanent=true")
	o.RunJob("purge")
	wantBy(o, "revenue", "link", "", amounts{"plums": 62, "(organic)": 64})
	wantBy(o, "revenue", "link", firstTouch, amounts{"plums": 62, "(organic)": 64})
	wantBy(o, "ltv", "link", "", amounts{"plums": 62, "(organic)": 32})
}

func TestAWebSignupEarnsAPurchaseInTheAppUnlessALinkReopenedIt(t *testing.T) {
	o := sdktest.Start(t)
	onWebsite(o, "pears", `{"type":"lead","event_name":"signup","customer_id":"ada"}`)
	install := signIn(o, "phone", "", "ada")
	o.Send("phone", install, pays("ada", 1, ""), pays("ada", 2, fmt.Sprintf(`,"open_slug":"plums","open_at":%q`, o.Now())))
	wantBy(o, "revenue", "link", "", amounts{"pears": 1, "plums": 2})
	wantBy(o, "revenue", "link", firstTouch, amounts{"pears": 3})
	wantBy(o, "ltv", "link", "", amounts{"(organic)": 3})
}

func TestASignupThatIsReportedTwiceKeepsItsTapInEitherOrder(t *testing.T) {
	testenv.Slow(t, "plays six histories")
	const signup = `{"type":"lead","event_name":"signup","customer_id":"ada"}`
	onServer := func(o sdktest.Orchard) { o.Send("", "", signup) }
	afterTap := func(o sdktest.Orchard) { onWebsite(o, "pears", signup) }
	inApp := func(o sdktest.Orchard) { o.Send("phone", o.Install("phone", "pears"), signup) }
	inOrganicApp := func(o sdktest.Orchard) { signIn(o, "phone", "", "ada") }
	node := sdktest.Start(t).Node
	for i, reports := range [][2]func(sdktest.Orchard){
		{onServer, afterTap}, {afterTap, onServer}, {onServer, inApp}, {inApp, onServer},
		{inOrganicApp, afterTap}, {afterTap, inOrganicApp},
	} {
		o := sdktest.Plant(t, node, fmt.Sprint("shop", i))
		reports[0](o)
		o.Send("", "", pays("ada", 1, ""))
		reports[1](o)
		o.Send("", "", pays("ada", 2, ""))
		wantBy(o, "leads", "link", "", amounts{"pears": 1})
		wantBy(o, "revenue", "link", "", amounts{"pears": 3})
	}
}

func TestAClaimReachesTheTouchOfADroppedSignup(t *testing.T) {
	const signup = `{"type":"lead","event_name":"signup","customer_id":"ada"}`
	o := sdktest.Start(t)
	o.Send("", "", signup, pays("ada", 7, ""))
	install := o.Install("phone", "")
	o.Send("phone", install, signup)
	o.SDK.Post("app-installs/"+install+"/claim", object{"install_referrer": o.Tap("pears")}).Has("claim", "upgraded")
	wantBy(o, "revenue", "link", "", amounts{"pears": 7})
}

func TestAPurchaseJustBeforeSigningInIsThatCustomers(t *testing.T) {
	o := sdktest.Start(t)
	signIn(o, "first", "pears", "ada")
	signIn(o, "bobs", "plums", "bob")
	second := o.Install("second", "")
	o.Send("second", second, `{"type":"conversion","revenue":1}`)
	o.Advance(2 * time.Hour)
	o.Send("second", second, `{"type":"conversion","revenue":2}`)
	o.Send("", second, `{"type":"conversion","revenue":4}`)
	o.Advance(23 * time.Hour)
	o.Send("second", second, sdktest.Identify("ada"))
	o.Advance(time.Minute)
	o.Send("second", second, sdktest.Identify("bob"), `{"type":"conversion","revenue":8}`)
	wantBy(o, "revenue", "link", "", amounts{"(organic)": 1, "pears": 6, "plums": 8})
}

func TestATapOverADayAfterAPurchaseEarnsNeitherItNorItsRenewalsAndRefund(t *testing.T) {
	o := sdktest.Start(t)
	o.Send("", "", pays("ada", 10, `,"transaction_id":"old"`))
	o.Advance(2 * time.Hour)
	o.Send("", "", pays("ada", 100, ""))
	o.Advance(23 * time.Hour)
	signIn(o, "phone", "pears", "ada")
	o.Send("", "", pays("ada", 10, `,"transaction_id":"renewal","original_transaction_id":"old"`),
		pays("ada", 3, `,"transaction_id":"old","transaction_type":"refund"`))
	for _, model := range []string{"", firstTouch} {
		wantBy(o, "revenue", "link", model, amounts{"pears": 100, "(organic)": 17})
	}
	wantBy(o, "ltv", "link", "", amounts{"pears": 100})
}

func TestAFirstCreditOutlastsItsInstallAndItsTap(t *testing.T) {
	testenv.Slow(t, "sweeps")
	o := sdktest.Start(t, "RETENTION_DAYS=30")
	signIn(o, "phone", "pears", "ada")
	o.Advance(40 * sdktest.Day)
	o.RunJob("rollups")
	o.RunJob("sweep")
	o.Want("count(*)", "app_installs", "", "0")
	o.Send("new", signIn(o, "new", "plums", "ada"), pays("ada", 1, ""))
	o.Send("", "", pays("ada", 2, ""))
	wantBy(o, "revenue", "link", "", amounts{"pears": 2, "plums": 1})
	wantBy(o, "revenue", "link", firstTouch, amounts{"pears": 3})
	o.Owner.Get("analytics?interval=90d&event=revenue&group_by=link"+firstTouch).Has("window.partial", true)
}

func TestACustomersManyEventsAreCreditedInSlices(t *testing.T) {
	testenv.Slow(t, "stores thousands of events")
	o := sdktest.Start(t)
	o.Send("", "", `{"type":"custom"}`)
	repeatEvent(o, many)
	o.Exec(`UPDATE events SET customer_id = 'ada'`)
	signIn(o, "phone", "pears", "ada")
	wantCreditedInSlices(o, "pears", many+3)

	before := queued(o)
	signIn(o, "later", "plums", "ada")
	if o.Settle(); queued(o) != before {
		t.Error("a touch that is not the first had the customer's events read again")
	}
}

func TestTheKeySaysWhoReportedAndTheBetterProofWinsInEitherOrder(t *testing.T) {
	node := sdktest.Start(t).Node
	const proven = `{"type":"conversion","revenue":10,"customer_id":"ada","transaction_id":"order","client_event_id":"order-0001"}`
	for name, madeUp := range map[string][]string{
		"transaction": {`{"type":"conversion","revenue":999,"customer_id":"eve","transaction_id":"order","reported_by":"store"}`},
		"client-id":   {`{"type":"conversion","revenue":999,"client_event_id":"order-0001"}`},
		"other-type":  {`{"type":"custom","client_event_id":"order-0001"}`},
		"both": {
			`{"type":"conversion","revenue":999,"transaction_id":"order"}`,
			`{"type":"conversion","revenue":999,"transaction_id":"other","client_event_id":"order-0001"}`,
		},
	} {
		for _, serverFirst := range []bool{true, false} {
			o := sdktest.Plant(t, node, fmt.Sprint(name, "-", serverFirst))
			post := func(sender apitest.Client, events ...string) {
				sender.Post("events", sdktest.Batch("", "", events...)).Want(http.StatusOK)
				o.Settle()
			}
			if serverFirst {
				post(o.Owner, proven)
			}
			post(o.SDK, madeUp...)
			post(o.Owner, proven)
			post(o.SDK, `{"type":"conversion","revenue":4,"transaction_id":"order","transaction_type":"refund"}`)
			wantBy(o, "revenue", "reported_by", "", amounts{"server": 10, "app": -4})
			o.Owner.Get("events").Has("data.0.reported_by", "server").Has("data.0.customer_id", "ada")
		}
	}
}
