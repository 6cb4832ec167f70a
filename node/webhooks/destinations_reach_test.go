package webhooks_test

import (
	"strings"
	"testing"
	"time"
)

func TestGoogleHearsOfAnAdThatLedStraightToPlay(t *testing.T) {
	s := startServices(t)
	google, phone := s.add("google_ads"), s.SDK.With("X-Forwarded-For", inUS)
	s.add("meta")
	launch := func(device, referrer string) string {
		return phone.Post("app-installs", object{"device_id": device, "os": "android", "install_referrer": referrer}).Field("install_id")
	}
	first, second, late := launch("first", "gclid%3DFirst-1%26gbraid%3Db%26fbclid%3Df"), launch("second", ""), launch("late", "")
	phone.Post("app-installs/"+late+"/claim", object{"install_referrer": "gclid=Late"}).Want(200)
	s.send(first, object{"type": "identify", "customer_id": "ada"}, payment("purchase", "in-app", 1))
	s.send(second, payment("purchase", "other-phone", 2, "customer_id", "ada"))
	s.Owner.Post("events", object{"events": []object{payment("purchase", "by-server", 3, "customer_id", "ada")}}).Want(200)
	listed := func() (rows []string) {
		for _, row := range s.rows(google + "/conversions.csv") {
			cells := strings.Split(row, ",")
			rows = append(rows, strings.TrimSpace(cells[0]+" "+strings.TrimPrefix(cells[1], "Tapline ")+" "+cells[3]))
		}
		return rows
	}
	s.same("the file", listed(), []string{
		"First-1 install", "First-1 signup", "First-1 purchase 1", "First-1 purchase 2", "First-1 purchase 3", "Late install",
	})
	s.want("meta", "event_id")
	s.Owner.Delete("devices/first").Want(200)
	s.same("the file after an erasure", listed(), []string{"Late install"})
}

func TestATapWithNoGclidIsInTheFileOfBraids(t *testing.T) {
	s := startServices(t)
	google := s.add("google_ads")
	for device, query := range map[string]string{"a": "gclid=c&gbraid=no", "b": "gbraid=g&wbraid=no", "c": "wbraid=w"} {
		s.install(device, inUS, query)
	}
	if rows := s.rows(google + "/conversions.csv"); len(rows) != 1 || !strings.HasPrefix(rows[0], "c,") {
		t.Errorf("the conversions are %q", rows)
	}
	var starts []string
	for line := range strings.Lines(s.Owner.Get(google + "/braids.csv").Want(200).Body) {
		cells := strings.Split(line, ",")
		starts = append(starts, strings.Join(cells[:3], ",")+" "+cells[3][len(cells[3])-4:])
	}
	s.same("braids", starts, []string{"GBRAID,WBRAID,Conversion Name Time", "g,,Tapline install 0:00", ",w,Tapline install 0:00"})
}

func TestTheOwnerSeesWhyNothingIsSentAndCanChangeTheRule(t *testing.T) {
	s := startServices(t)
	meta := s.add("meta")
	s.install("organic", inUS, "")
	s.SDK.Post("consent", object{"device_id": "refuser", "ads": false}).Want(200)
	s.install("refuser", inUS, everyAd)
	first, second := s.install("a", "192.0.2.1", everyAd), s.install("b", "192.0.2.1", everyAd)
	s.want("meta", "event_id")
	log := s.Owner.Get(meta+"/deliveries").Has("left_out.0.count", 2).Has("left_out.0.why", unasked+"their country is unknown")
	if why := log.Field("left_out.1.why"); !strings.Contains(why, "no tap with its fbclid") {
		t.Errorf("the organic install is left out because %s", why)
	}
	s.Owner.Put(meta, object{"consent": "granted"}).Want(200)
	s.want("meta", "event_id", first, second)
}

func TestANoHoldsOnACustomersOtherPhoneAndPastDataRetention(t *testing.T) {
	s := startServices(t)
	s.add("posthog", "events", []string{"event.conversion"})
	phones := map[string]string{}
	for device, customer := range map[string]string{"ada-1": "ada", "ada-2": "ada", "bo": "bo", "cy": "cy"} {
		phones[device] = s.install(device, inUS, everyAd)
		s.send(phones[device], object{"type": "identify", "customer_id": customer})
	}
	s.Settle()
	for _, device := range []string{"ada-2", "bo"} {
		s.SDK.Post("consent", object{"device_id": device, "analytics": false}).Want(200)
	}
	s.Exec(`UPDATE app_installs SET device_id = NULL, ip_hash = NULL WHERE device_id = 'bo'`) // as the sweep does
	s.send(phones["ada-1"], payment("purchase", "in-app", 1))
	for _, customer := range []string{"ada", "bo", "cy"} {
		s.Owner.Post("events", object{"events": []object{payment("purchase", customer, 2, "customer_id", customer)}}).Want(200)
	}
	s.Advance(time.Minute)
	s.want("posthog", "event distinct_id", "Tapline Purchase cy")
}

func TestTheWebPixelsAnswersCount(t *testing.T) {
	const origin = "https://shop.example"
	s := startServices(t)
	s.add("meta")
	s.add("amplitude")
	key, click := s.Owner.Post("site-keys", object{"origins": []string{origin}}).Field("key"), s.tap(inSweden, everyAd).ClickID()
	s.Settle()
	report := func(events []object, answers ...any) {
		body := with(object{"k": key, "click_id": click, "events": events}, pairs(answers))
		s.Visitor().With("Origin", origin).With("X-Forwarded-For", inSweden).Post("web-events", body).Want(200)
	}
	report([]object{payment("purchase", "", 1)}, "consent", true)
	s.want("amplitude", "revenue", "1")
	s.want("meta", "custom_data.value")
	report([]object{payment("purchase", "", 2)}, "consent", true, "ads", true)
	s.want("meta", "custom_data.value", "1", "2")
	report([]object{}, "ads", false, "analytics", false)
	report([]object{payment("purchase", "", 3)}, "consent", true, "ads", true)
	s.want("meta", "custom_data.value", "1", "2")
	s.want("amplitude", "revenue", "1", "2")
}
