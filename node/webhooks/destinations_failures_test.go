package webhooks_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/pagetest"
)

func TestEachServicesFailuresAreFinalOrRetriedAndHideTheSecret(t *testing.T) {
	s := startServices(t)
	escaped := strings.ReplaceAll(token, "/", `\/`)
	for i, c := range []struct {
		kind         string
		status       int
		body         string
		state, error string
	}{
		{"meta", 400, `{"error":{"message":"Invalid parameter","code":100}}`, "failed", "HTTP 400: Invalid parameter"},
		{"meta", 400, `{"error":{"message":"No access","code":100,"error_subcode":33}}`, "pending", "HTTP 400: No access"},
		{"meta", 400, `{"error":{"message":"Malformed ` + escaped + `","code":190}}`, "pending", "HTTP 400: Malformed [redacted]"},
		{"meta", 200, `<html>`, "pending", "HTTP 200"},
		{"tiktok", 200, `{"code":40002,"message":"Bad"}`, "failed", "HTTP 200: code 40002, Bad"},
		{"tiktok", 200, `{"code":40001,"message":"` + token + `"}`, "pending", "HTTP 200: code 40001, [redacted]"},
		{"posthog", 400, ``, "failed", "HTTP 400"},
		{"posthog", 401, token, "pending", "HTTP 401"},
		{"amplitude", 400, `{"error":"Invalid field values"}`, "failed", "HTTP 400: Invalid field values"},
		{"amplitude", 400, `{"error":"Invalid API key: ` + token + `"}`, "pending", "HTTP 400: Invalid API key: [redacted]"},
		{"amplitude", 429, `{}`, "pending", "HTTP 429"},
		{"slack", 400, `invalid_payload`, "failed", "HTTP 400: invalid_payload"},
		{"slack", 404, `<html>` + slackPath, "pending", "HTTP 404"},
		{"slack", 410, `channel_is_archived`, "pending", "HTTP 410: channel_is_archived"},
	} {
		s.answer(c.kind, c.status, c.body)
		path := s.add(c.kind)
		s.install(string(rune('a'+i)), inUS, everyAd)
		s.drain()
		log := s.Owner.Get(path+"/deliveries").Has("data.0.status", c.state).Has("data.0.error", c.error)
		shown := s.Owner.Get("destinations").Has("data.0.active", c.status != 410).Body + log.Body + s.Owner.Get("audit-log").Body
		if strings.Contains(shown, "Token+0123") || strings.Contains(shown, "madeUpSlackKey") {
			t.Errorf("a secret shows in %s", shown)
		}
		if c.status == 429 {
			s.WantCount(30_000, `SELECT next_attempt_at - updated_at FROM webhook_deliveries`)
		}
		s.WantCount(0, `SELECT count(*) FROM destinations WHERE instr(secret_sealed, 'made') OR instr(secret_sealed, 'hooks.')`)
		s.Owner.Delete(path).Want(200)
	}
	s.WantCount(0, `SELECT (SELECT count(*) FROM webhook_deliveries)
		+ (SELECT count(*) FROM command_results WHERE instr(result, 'Token+0123'))`)
}

func TestARetryRepeatsItsBodyAndAnOutageEndsLikeAWebhooks(t *testing.T) {
	s := startServices(t)
	meta := s.add("meta", "name", "Our <pixel>")
	s.add("posthog", "events", []string{"event.conversion"})
	s.answer("meta", 500, "")
	s.answer("posthog", 500, "")
	install := s.install("phone", inUS, everyAd)
	s.send(install, payment("purchase", "order", 5))
	s.drain()
	s.send(install, object{"type": "identify", "customer_id": "ada"}) // which names the purchase's customer
	s.AwaitCount(2, `SELECT count(*) FROM webhook_deliveries WHERE event = 'event.conversion' AND customer_id = 'ada'`)
	s.answer("posthog", 0, "")
	s.Advance(time.Minute)
	s.drain()
	tries := s.heard("posthog")
	if len(tries) < 2 || tries[0]["distinct_id"] != install || !maps.Equal(tries[0], tries[len(tries)-1]) {
		t.Errorf("PostHog got %v", tries)
	}

	// The last release finds nothing of them in its own table, and the daily job leaves them be.
	s.WantCount(0, `SELECT count(*) FROM webhooks`)
	s.RunJob("webhook-logs")
	owner := pagetest.Enter(t, s.Node, auth.Recipient{Username: "orchard"})
	owner.Get("/dashboard/orchard/overview").Says(200, "The data destination", "Our <pixel>", "is failing", "3 deliveries wait")
	for range 3 {
		s.Advance(25 * time.Hour)
		s.drain()
	}
	s.send(install, payment("purchase", "next", 5))
	s.AwaitCount(1, `SELECT count(*) FROM audit_events WHERE action = 'destination.disabled'`)

	// Meta takes nothing of over 7 days.
	s.Advance(4 * 24 * time.Hour)
	s.answer("meta", 0, "")
	s.Owner.Put(meta, object{"active": true}).Has("consecutive_failures", 0)
	const old = "it is over 7 days old"
	s.wantSkipped(meta, old, old, old)
	s.Owner.Get(meta+"/deliveries").Has("data.0.status", "delivered")
}

func TestWhatWasRefusedIsNoticedAndSentOnceTheDestinationIsMended(t *testing.T) {
	s := startServices(t)
	meta := s.add("meta")
	s.answer("meta", 400, `{"error":{"message":"The dataset has no app","code":100}}`)
	for _, device := range []string{"a", "b", "c"} {
		s.install(device, inUS, everyAd)
	}
	s.want("meta", "action_source", "app", "app", "app")
	pagetest.Enter(t, s.Node, auth.Recipient{Username: "orchard"}).Get("/dashboard/orchard/overview").
		Says(200, "is failing").Omits("0 deliveries")
	s.answer("meta", 0, "")
	s.Owner.Put(meta, object{"as_website": true}).Want(200)
	s.want("meta", "action_source", "app", "app", "app", "website", "website", "website")
}

func TestATestIsNoConversion(t *testing.T) {
	s := startServices(t)
	for _, kind := range strings.Fields("meta tiktok posthog amplitude slack") {
		path := s.add(kind)
		tested := s.Owner.Post(path+"/test", nil).Want(200).Has("status", "delivered").Has("event", "webhook.test")
		s.Owner.Post("webhook-deliveries/"+tested.Field("id")+"/resend", nil).Want(404)
		if e := s.heard(kind)[0]; !matches(`Tapline ?Test|.*a test from Tapline.`, e["event"]+e["event_name"]+e["event_type"]+e["text"]) {
			t.Errorf("%s got %v", kind, e)
		}
	}
}

func TestNothingLeavesOfflineOrForAPrivateAddress(t *testing.T) {
	s, own := &services{orchard: start(t, "OFFLINE=1")}, listen(t, 200)
	for _, kind := range strings.Fields("meta tiktok posthog amplitude slack") {
		s.Owner.Post(s.add(kind)+"/test", nil).Has("status", "failed").Has("error", "OFFLINE is set, and "+strings.ToUpper(kind)+"_URL is not")
	}
	s.Owner.Post(s.add("posthog", "url", own.URL)+"/test", nil).
		Has("error", "the address is private, loopback or link-local, and WEBHOOK_ALLOW_PRIVATE is off")
	if got := own.requests(); len(got) > 0 {
		t.Errorf("it got %v", got)
	}
}

func TestOnlyAnOwnerSetsUpADestinationAndBadInputIsRefused(t *testing.T) {
	s := startServices(t)
	for problem, body := range map[string]object{
		"kind must be one of": {"kind": "myspace"}, "secret is required": {"kind": "amplitude"},
		"secret must be the key": {"kind": "amplitude", "secret": "two words"}, "secret must be 16": {"kind": "google_ads", "secret": "short"},
		"secret must be a URL":  {"kind": "slack", "secret": "https://hooks.slack.com.example" + slackPath},
		"pixel_id is required":  {"kind": "meta", "secret": token},
		"pixel_id must be":      {"kind": "meta", "secret": token, "pixel_id": "../me"},
		"url does not apply":    {"kind": "amplitude", "secret": token, "url": "https://a.example"},
		"consent must be":       {"kind": "amplitude", "secret": token, "consent": "never"},
		"events must be one or": {"kind": "amplitude", "secret": token, "events": []string{"click.recorded"}},
	} {
		s.Owner.Post("destinations", body).WantInvalid(problem)
	}
	postHog := s.add("posthog", "secret", strings.Repeat("a", 400))
	s.Owner.Put(postHog, object{"kind": "meta"}).WantInvalid("kind cannot be changed")
	s.Owner.Put(postHog, object{"url": "https://posthog.example"}).WantInvalid("secret must be entered again")
	s.ServerKey("write").Put(postHog, object{"name": "Mine"}).Want(403)
	s.NewAccount("other").Owner.Put(postHog, object{"name": "Mine"}).Want(404)

	const settings = "/dashboard/orchard/settings/"
	owner := pagetest.Enter(t, s.Node, auth.Recipient{Username: "orchard"})
	form := owner.Get(settings+"new-data-destination/meta").Says(200, "What Meta is sent", "IP address and User-Agent").Form("/meta")
	form.Set("secret", token, "pixel_id", "no way").Send().Marks("pixel_id").Omits("0123456789")
	page := form.Set("secret", token, "pixel_id", "123456").Send().Follow().Says(200, "is added").Omits("0123456789")
	id := s.Owner.Get("destinations").Field("data.1.id")
	page = page.Form("/"+id).Set("name", "Ours").Send().Follow().Says(200, "is saved")
	page.Form("/test").Send().Follow().Says(200, "took it", "TaplineTest") // with the token that the save kept
	member, _ := pagetest.Teammate(t, s.Node, s.ID, "member@example.com", accounts.Member)
	member.Get(settings+"data-destinations/"+id).Says(200, "needs the owner role").Omits("Send a test")
	member.Post(settings+"data-destinations/"+id, "name", "Theirs").Want(403)
	member.Post(settings+"new-data-destination/meta", "secret", token, "pixel_id", "1").Want(403)
}
