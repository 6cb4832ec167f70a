package webhooks_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/webhooks"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

const unasked, refused = "the person has not agreed, and ", "the person has refused"

func TestEachServiceIsSentWhatItsStatementSaysAndNoMore(t *testing.T) {
	testenv.Slow(t, "waits for Slack's one a second")
	s, paths := startServices(t), map[string]string{}
	s.install("before", inUS, everyAd)
	for kind := range setups {
		paths[kind] = s.add(kind)
	}
	s.Owner.Put(paths["slack"], object{"events": []string{"event.conversion"}}).Want(200)
	s.add("meta", "as_website", true, "events", []string{"app.installed"})
	campaign := "&utm_source=s&utm_medium=m&utm_campaign=c&utm_term=t&utm_content=o&dec_adgroup=g&dec_creative=v&note=PRIVATE"
	install := s.install("PRIVATE-device", inUS, everyAd+campaign, "ad_id", "PRIVATE-ad", "device_model", "PRIVATE-model",
		"package_name", "com.example.orchard", "app_version", "3.2", "app_build_number", "320", "metadata", object{"a": "PRIVATE"})
	s.send(install,
		object{"type": "identify", "customer_id": "42", "name": "PRIVATE", "email": "PRIVATE@example.com", "phone": "+46PRIVATE"},
		object{"type": "lead", "event_name": "quote", "metadata": object{"a": "PRIVATE"}},
		object{"type": "custom", "event_name": "PRIVATE"},
		payment("purchase", "PRIVATE-order", 9.99, "customer_id", "42", "product_id", "<!channel> & co"))
	s.send(install, payment("refund", "PRIVATE-order", 4, "customer_id", "42"))

	s.want("meta", "event_name action_source custom_data.value custom_data.currency",
		"MobileAppInstall app", "AppInstall website", "CompleteRegistration app", "Lead app", "Purchase app 9.99 EUR")
	s.want("tiktok", "event user.ttclid properties.value", "Download E.C.P.tik", "CompleteRegistration E.C.P.tik",
		"SubmitForm E.C.P.tik", "Purchase E.C.P.tik 9.99")
	s.want("amplitude", "event_type user_id revenue", "Tapline Install", "Tapline Signup 42", "Tapline Lead",
		"Tapline Purchase 42 9.99", "Tapline Refund 42 -4")
	s.want("posthog", "event distinct_id properties.revenue", "Tapline Install "+install, "Tapline Signup 42", "Tapline Lead "+install,
		"Tapline Purchase 42 9.99", "Tapline Refund 42 -4", "$identify 42", "$identify 42", "$identify 42")
	s.want("slack", "text", "orchard: A refund of 4 EUR on Android, from the link pears, campaign spring.",
		"orchard: A purchase of 9.99 EUR (&lt;!channel&gt; &amp; co) on Android, from the link pears, campaign spring.")
	if gap := s.arrived[1].Sub(s.arrived[0]); gap < time.Second {
		t.Errorf("Slack got two lines within %v", gap)
	}
	tapped := s.Count(`SELECT max(clicked_at) FROM clicks`)
	if e := s.heard("meta")[0]; e["user_data.fbc"] != fmt.Sprintf("fb.1.%d.IwAR_Case-1", tapped) || e["user_data.client_ip_address"] != inUS {
		t.Errorf("Meta got %v", e)
	}

	for _, file := range []string{"/conversions.csv", "/adjustments.csv"} {
		lines := strings.Split(strings.TrimSpace(s.Owner.Get(paths["google_ads"]+file).Body), "\n")
		for _, line := range lines[2:] {
			row := heard{}
			for i, cell := range strings.Split(line, ",") {
				row[strings.Split(lines[1], ",")[i]] = cell
			}
			s.got["google_ads"] = append(s.got["google_ads"], row)
		}
	}
	braids, _, _ := strings.Cut(s.Owner.Get(paths["google_ads"]+"/braids.csv").Body, "\n")
	for column := range strings.SplitSeq(braids, ",") {
		s.got["google_ads"] = append(s.got["google_ads"], heard{column: ""})
	}
	s.checkStatements()
}

func (s *services) checkStatements() {
	var list struct {
		Kinds []struct {
			Kind  string
			Sends []struct {
				What   string
				Fields []string
			}
		}
	}
	s.Owner.Get("destinations").Decode(&list)
	docs := string(testenv.Must(os.ReadFile("../../docs/destinations.md")))
	for _, kind := range list.Kinds {
		var stated []string
		for _, disclosure := range kind.Sends {
			if stated = append(stated, disclosure.Fields...); !strings.Contains(docs, disclosure.What) {
				s.t.Errorf("docs/destinations.md lacks %q", disclosure.What)
			}
		}
		sent := heard{}
		for _, e := range s.heard(kind.Kind) {
			if maps.Copy(sent, e); strings.Contains(fmt.Sprint(e), "PRIVATE") {
				s.t.Errorf("%s got %v", kind.Kind, e)
			}
		}
		s.same(kind.Kind+"'s fields", slices.Collect(maps.Keys(sent)), stated)
	}
	if len(list.Kinds) != len(setups) {
		s.t.Errorf("the kinds are %v", list.Kinds)
	}
}

func TestWhatIsNoConversionIsNotSent(t *testing.T) {
	s := startServices(t)
	meta, amplitude := s.add("meta"), s.add("amplitude")
	install := s.install("phone", inUS, everyAd)
	s.install("phone", inUS, everyAd)
	s.install("updated", inUS, everyAd, "install_state", "update")
	s.install("macro", inUS, "fbclid=__CLICKID__")
	imported := installs.Install{ID: storage.NewID(), AccountID: s.ID, CreatedAt: s.Now(), UpdatedAt: s.Now()}
	s.Write(func(tx *storage.Tx) error { return installs.AddWithID(tx, imported) })
	s.SDK.Post("app-installs/"+imported.ID+"/claim", object{"install_referrer": s.tap(inUS, everyAd).Referrer()}).Has("matched", true)
	s.drain()
	const reinstall = "it is a reinstall or an update"
	s.wantSkipped(meta, reinstall, reinstall)

	// An app's word on a store's purchase waits for the store's own.
	s.SDK.Post("events", object{"install_id": install, "events": []object{
		payment("purchase", "test", 1, "store", "play"), payment("purchase", "real", 2, "store", "play"), payment("cancel", "real", 0),
	}}).Want(200)
	s.Exec(`UPDATE events SET store_environment = ? WHERE transaction_id = 'test'`, activity.Sandbox)
	s.want("meta", "event_name", "MobileAppInstall")
	s.Advance(6 * time.Minute)
	s.want("meta", "event_name custom_data.value", "MobileAppInstall", "Purchase 2")

	beta := s.install("beta", inUS, "", "installer_package", "com.apple.testflight")
	s.send(beta, payment("purchase", "free", 3, "store", "app_store"))
	s.wantSkipped(amplitude, reinstall, reinstall, "it is a test purchase", "it is a test purchase")

	s.Exec(`UPDATE apps SET fraud_block_rules = '["installer_mismatch"]'`)
	s.install("sideloaded", inUS, everyAd, "installer_package", "com.android.shell")
	s.wantSkipped(amplitude, reinstall, reinstall, "it is a test purchase", "it is a test purchase", "a fraud rule blocked it")
	s.want("amplitude", "event_type revenue", "Tapline Install", "Tapline Install", "Tapline Install", "Tapline Purchase 2")
}

func TestALateCreditIsFollowedBackToItsTapAndSentOnce(t *testing.T) {
	s := startServices(t)
	s.add("meta")
	s.add("posthog", "events", []string{"app.installed"})
	phone := s.SDK.With("X-Forwarded-For", inUS)
	install := phone.Post("app-installs", object{"device_id": "phone", "os": "android", "os_version": "15"}).Field("install_id")
	s.send(install, object{"type": "identify", "customer_id": "ada"})
	s.Owner.Post("events", object{"events": []object{payment("purchase", "by-server", 5, "customer_id", "ada")}}).Want(200)
	s.want("meta", "event_name")
	s.want("posthog", "event")

	// The tap came first, and only the store's referrer is late.
	tap := s.tap(inUS, everyAd)
	s.Settle()
	s.Exec(`UPDATE clicks SET clicked_at = clicked_at - 60000`)
	for range 2 {
		phone.Post("app-installs/"+install+"/claim", object{"install_referrer": tap.Referrer()}).Has("matched", true)
		s.want("meta", "event_name action_source", "MobileAppInstall app", "CompleteRegistration app", "Purchase other")
		s.want("posthog", "event properties.link", "Tapline Install pears")
	}
}

func TestATapThatComesAfterItsInstallIsStillTold(t *testing.T) {
	s := startServices(t)
	w := sdktest.NewWorld(t, s.Node)
	w.Owner.Post("destinations", with(object{"kind": "meta", "consent": "granted"}, setups["meta"])).Want(201)
	tap := w.NewTap("x", time.Minute, sdktest.PixelTap())
	tap.AdClicks = "fbclid=late"
	install := w.Install(object{"os": "android", "install_referrer": w.Referrer(tap)}).Has("matched", true).Field("install_id")
	s.want("meta", "event_id")
	w.Deliver(tap)
	s.want("meta", "event_id", install)
}

func TestAnAdThatReopensTheAppOrLeadsToAWebsiteIsTold(t *testing.T) {
	const origin = "https://shop.example"
	s := startServices(t)
	s.add("meta")
	install := s.install("phone", inUS, "")
	opened := s.SDK.With("X-Forwarded-For", inUS).Post("open", object{
		"url": s.Hosts.Base.String() + "/r/orchard/pears?fbclid=again", "device_id": "phone", "install_id": install, "os": "android",
	}).Want(200)
	s.Settle()
	s.send(install, payment("purchase", "in-app", 1, "open_slug", "pears", "open_at", s.Now(), "open_click_id", opened.Field("click_id")))
	key := s.Owner.Post("site-keys", object{"origins": []string{origin}}).Want(201).Field("key")
	s.Visitor().With("Origin", origin).Post("web-events", object{
		"k": key, "click_id": s.tap(inUS, "fbclid=web").ClickID(), "consent": true, "events": []object{payment("purchase", "on-site", 2)},
	}).Want(200)
	s.want("meta", "action_source custom_data.value", "app 1", "website 2")
}

func TestConsent(t *testing.T) {
	s := startServices(t)
	meta := s.add("meta")
	s.add("amplitude")
	state := func(body object) { s.SDK.Post("consent", body).Want(200) }
	swede := s.install("swede", inSweden, everyAd)
	nowhere := s.install("nowhere", "192.0.2.1", everyAd)
	limited := s.install("limited", inUS, everyAd, "ad_tracking_limited", true)
	iphone := s.install("iphone", inUS, everyAd, "os", "ios")
	allowed := s.install("allowed", inUS, everyAd, "os", "ios", "ad_tracking_limited", false)
	state(object{"device_id": "refuser", "ads": false})
	refuser := s.install("refuser", inUS, everyAd)
	s.want("meta", "event_id app_data.advertiser_tracking_enabled", allowed+" 1")
	s.want("amplitude", "insert_id", limited, iphone, allowed, refuser)
	s.wantSkipped(meta, unasked+"may be in Europe", unasked+"their country is unknown", unasked+"their device limits tracking",
		unasked+"is on iOS", refused)

	// A yes sends what waited for it, and never what happened during a no.
	for _, device := range []string{"swede", "limited", "iphone", "refuser"} {
		state(object{"device_id": device, "ads": true})
	}
	s.Owner.Put(meta, object{"events": []string{"app.installed"}}).Want(200)
	s.send(nowhere, object{"type": "identify", "customer_id": "ada"})
	s.Settle()
	s.SDK.Post("consent", object{"customer_id": "ada", "ads": true}).Want(403)
	s.ServerKey("write").Post("consent", object{"customer_id": "ada", "ads": true}).Want(200).Has("analytics", "null")
	s.want("meta", "event_id", allowed, swede, limited, iphone, nowhere)
	s.want("amplitude", "insert_id", limited, iphone, allowed, refuser)

	// A server can state a customer's answer before the app says who they are.
	early := s.install("early", inSweden, everyAd)
	s.Owner.Post("consent", object{"customer_id": "bo", "analytics": true}).Want(200)
	s.send(early, object{"type": "identify", "customer_id": "bo"})
	s.AwaitCount(1, `SELECT count(*) FROM webhook_deliveries WHERE event_id = ? AND status = 'delivered'`, early)

	for body, problem := range map[string]string{
		`{"ads":true}`: "device_id", `{"device_id":"a","click_id":"b","ads":true}`: "only one", `{"device_id":"a"}`: "ads",
		`{"device_id":"a","ads":"no","analytics":true}`: "ads", `{"click_id":"?","ads":true}`: "click_id",
	} {
		s.Owner.Post("consent", body).WantInvalid(problem)
	}
	for _, header := range []string{"Sec-GPC", "DNT"} {
		id := s.Visitor().With("User-Agent", "Mozilla/5.0 (Linux; Android 10; K) Chrome/120.0.0.0 Mobile Safari/537.36").
			With(header, "1").Get("/r/orchard/pears?" + everyAd).ClickID()
		s.WantCount(1, `SELECT count(*) FROM clicks WHERE id = ? AND ad_clicks IS NULL`, id)
	}
}

func TestTheOtherRulesOfConsent(t *testing.T) {
	s := startServices(t)
	s.add("meta", "consent", "granted")
	s.add("tiktok", "consent", "required")
	swede, iphone := s.install("swede", inSweden, everyAd), s.install("iphone", inUS, everyAd, "os", "ios")
	s.install("limited", inUS, everyAd, "ad_tracking_limited", true)
	american := s.install("american", inUS, everyAd)
	s.want("meta", "event_id app_data.advertiser_tracking_enabled", swede+" 1", iphone+" 0", american+" 1")
	s.want("tiktok", "event_id")
}

func TestARefusalAndAnErasureReachWhatWaitsAndGooglesFile(t *testing.T) {
	s := startServices(t)
	meta, google := s.add("meta"), s.add("google_ads")
	s.answer("meta", 503, "")
	ids := map[string]string{}
	for _, name := range []string{"stays", "refuses", "erased"} {
		ids[name] = s.install(name, inUS, "fbclid="+name+"&gclid="+name)
	}
	s.send(ids["erased"], object{"type": "identify", "customer_id": "eve"}, payment("purchase", "order", 5, "customer_id", "eve"))
	s.Owner.Post("consent", object{"customer_id": "eve", "analytics": true}).Want(200)
	if rows := s.rows(google + "/conversions.csv"); len(rows) != 5 {
		t.Errorf("the file has %q", rows)
	}
	s.SDK.Post("consent", object{"device_id": "refuses", "ads": false}).Want(200)
	s.Owner.Get("devices/refuses/export").Has("other.consents.0.device_id", "refuses").
		Has("clicks.0.ad_clicks", "fbclid=refuses&gclid=refuses")
	s.Owner.Delete("customers/eve").Want(200)
	s.WantCount(0, `SELECT (SELECT count(*) FROM webhook_deliveries WHERE instr(data, 'erased') OR install_id = ?)
		+ (SELECT count(*) FROM clicks WHERE instr(ad_clicks, 'erased')) + (SELECT count(customer_id) FROM consents)`, ids["erased"])
	if rows := s.rows(google + "/conversions.csv"); len(rows) != 1 || !strings.HasPrefix(rows[0], "stays,Tapline install,") {
		t.Errorf("the file has %q", rows)
	}

	s.mu.Lock()
	s.got, s.answers = map[string][]heard{}, map[string]answer{}
	s.mu.Unlock()
	s.Advance(time.Minute)
	s.want("meta", "event_id", ids["stays"])
	s.wantSkipped(meta, refused)

	// A refusal outlasts the account's window, and a click id does not.
	s.SDK.Post("consent", object{"device_id": "stays", "ads": true}).Want(200)
	s.Advance(401 * 24 * time.Hour)
	s.RunJob("daily")
	s.WantRows("device_id", "consents", "refuses")
	s.WantCount(0, `SELECT count(ad_clicks) FROM clicks`)
}

func TestGooglesFiles(t *testing.T) {
	s := startServices(t)
	google := s.add("google_ads")
	s.SDK.Post("consent", object{"device_id": "phone", "ads": true}).Want(200)
	install := s.install("phone", inSweden, everyAd)
	s.send(install, payment("purchase", "whole", 1200, "currency", "JPY"), payment("purchase", "part", 10))
	s.send(install, payment("refund", "whole", 1200, "currency", "JPY"), payment("refund", "part", 2.5), payment("refund", "unknown", 1))
	cells := func(file string, columns ...int) (rows []string) {
		for _, row := range s.rows(google + file) {
			all, picked := strings.Split(row, ","), ""
			for _, column := range columns {
				picked += all[column] + ","
			}
			if rows = append(rows, picked); !matches(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`, all[2]) {
				t.Errorf("the time is wrong in %s", row)
			}
		}
		return rows
	}
	id := func(order string) string {
		return s.Lines("id", "events WHERE transaction_type = 'purchase' AND transaction_id = ?", order)[0]
	}
	s.same("conversions", cells("/conversions.csv", 0, 1, 3, 4, 5, 6), []string{
		"Cj0KCQ-x,Tapline install,,," + install + ",Granted,", "Cj0KCQ-x,Tapline purchase,1200,JPY," + id("whole") + ",Granted,",
		"Cj0KCQ-x,Tapline purchase,10,EUR," + id("part") + ",Granted,",
	})
	s.same("adjustments", cells("/adjustments.csv", 0, 1, 3, 4, 5), []string{
		id("whole") + ",Tapline purchase,RETRACT,,,", id("part") + ",Tapline purchase,RESTATE,7.5,EUR,",
	})

	url := strings.TrimPrefix(s.Owner.Get("destinations").Field("data.0.conversions_url"), s.Hosts.Base.String())
	s.Visitor().Get(url).Want(401).WantHeader("WWW-Authenticate", `Basic realm="Tapline"`)
	s.basic(password + "x").Get(url).Want(401)
	s.basic(password).Get("/api/v1/google-ads/unknown/conversions.csv").Want(401)
	file := s.basic(password).Get(url).Want(200).Body
	if !strings.HasPrefix(file, "Parameters:TimeZone=+0000\nGoogle Click ID,") || file != s.Owner.Get(google+"/conversions.csv").Body {
		t.Errorf("Google fetched %s", file)
	}
	s.NewAccount("other").Owner.Get(google + "/conversions.csv").Want(404)
	s.Owner.Post(google+"/test", nil).Want(409)
	s.Owner.Put(google, object{"secret": password + "x", "active": false}).Want(200)
	s.basic(password).Get(url).Want(401)
	s.basic(password + "x").Get(url).Want(409)
}

func TestAServiceThatAddsUpOneCurrencyWaitsForTheRate(t *testing.T) {
	s := startServices(t)
	for _, kind := range []string{"meta", "tiktok", "amplitude"} {
		s.add(kind, "events", []string{"event.conversion"})
	}
	s.send(s.install("phone", inUS, everyAd), payment("purchase", "order", 10, "currency", "USD"))
	s.want("meta", "custom_data.value custom_data.currency", "10 USD")
	s.want("amplitude", "revenue")
	s.Exec(`UPDATE events SET revenue_base = 9000000, base_currency = 'EUR'`) // as the rate's arrival does
	s.Advance(2 * time.Minute)
	s.want("amplitude", "revenue currency", "9 EUR")
	s.want("tiktok", "properties.value properties.currency", "9 EUR")
}

func TestSlackPostsAlertsAheadOfWhatWaits(t *testing.T) {
	testenv.Slow(t, "waits for Slack's one a second")
	s := startServices(t)
	s.add("slack", "events", []string{"link.created", "alert.raised"})
	s.Write(func(tx *storage.Tx) error {
		link := testenv.Must(links.BySlug(tx, s.ID, "pears"))
		if err := webhooks.QueueLink(tx, webhooks.LinkCreated, link); err != nil {
			return err
		}
		return webhooks.QueueAlert(tx, s.ID, webhooks.AlertRaised, "Reads fell\nin <3.2>", webhooks.AlertFacts{})
	})
	s.want("slack", "text", "Reads fell\nin &lt;3.2&gt;", "orchard: A link was created (pears).")
	if first := s.heard("slack")[0]["text"]; !strings.HasPrefix(first, "Reads") {
		t.Errorf("the first line was %s", first)
	}
}
