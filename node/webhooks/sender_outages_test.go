package webhooks_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/change"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const (
	day            = 24 * time.Hour
	countDelivered = `SELECT count(*) FROM webhook_deliveries WHERE status = 'delivered'`
)

// queue adds deliveries to every webhook.
func (o orchard) queue(count int) {
	o.Exec(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < ?1)
		INSERT INTO webhook_deliveries (id, user_id, webhook_id, event_id, event, status, next_attempt_at, created_at, updated_at, data)
		SELECT id || ?2 || '-' || i, user_id, id, ?2 || '-' || i, 'link.created', 'pending', ?2, ?2, ?2, '{}' FROM each, webhooks`, count, o.Now())
}

// pass moves the clock in steps, and makes the attempts that are due after each.
func (o orchard) pass(steps int, each time.Duration) {
	for range steps {
		o.Advance(each)
		o.RunJob("webhooks")
	}
}

func TestAShortOutageLosesNothing(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, r := start(t, allowPrivate), listen(t, 502)
	o.subscribe(r, "link.created", "event.conversion")
	for i := range 40 {
		o.newLink(fmt.Sprint("link", i))
	}
	o.AwaitCount(1, `SELECT consecutive_failures >= 20 FROM webhooks`)
	o.SDK.Post("events", object{"device_id": "d1", "events": []object{{"type": "conversion", "revenue": 9.99, "currency": "EUR"}}})
	o.Settle()
	r.status.Store(200)
	o.Advance(5 * time.Second)
	o.AwaitCount(41, countDelivered)
	o.Owner.Get("webhooks").Has("data.0.active", true).Has("data.0.consecutive_failures", 0).Has("data.0.failing_since", "null")
}

func TestADeadReceiverIsOnlyProbedAndGetsItsBacklogWhenItIsBack(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	o, r := start(t, allowPrivate), listen(t, 502)
	o.subscribe(r, "link.created")
	o.Owner.Put("settings/retention", object{"retention_days": 1}).Want(200)
	started := time.Now()
	o.queue(300)
	o.RunJob("webhooks")
	o.pass(5, 12*time.Hour)
	o.RunJob("daily")
	// Twenty failures with more in flight, one for each move of the clock, and one a second.
	if got, most := len(r.requests()), 20+16+5+int(time.Since(started).Seconds()); got > most {
		t.Errorf("the receiver got %d requests, want at most %d", got, most)
	}
	o.WantCount(300, countPending)
	r.status.Store(200)
	o.Advance(time.Minute)
	o.AwaitCount(300, countDelivered)
	o.RunJob("daily")
	o.WantCount(0, `SELECT count(*) FROM webhook_deliveries`)
}

func TestALoneDeliveryGoesSoonAfterALongOutage(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	o, r := start(t, allowPrivate), listen(t, 302)
	o.subscribe(r, "link.created")
	o.newLink("plums")
	o.RunJob("webhooks")
	o.pass(23, 3*time.Hour)
	r.status.Store(200)
	o.pass(1, time.Minute)
	o.WantCount(1, countDelivered)
	requests := r.requests()
	for i, got := range requests {
		if got.header.Get("X-Dectog-Event-Id") != requests[0].header.Get("X-Dectog-Event-Id") || !strings.Contains(got.body, fmt.Sprintf(`"attempt":%d,`, i+1)) {
			t.Errorf("request %d is %v", i, got)
		}
	}
}

func TestAWebhookThatFailsForDaysIsMailedAboutAndTurnedOff(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	post := listen(t, 200)
	o, r := start(t, allowPrivate, "RESEND_API_KEY=key", "EMAIL_FROM=tapline@example.com", "RESEND_URL="+post.URL), listen(t, 500)
	path, _ := o.subscribe(r, "link.created")
	o.Owner.Post(path+"/test", nil).Want(200).Has("status", "failed").Has("next_attempt_at", "null")
	o.WantCount(0, `SELECT consecutive_failures FROM webhooks`)
	o.queue(30)
	o.RunJob("webhooks")
	o.pass(1, 15*time.Minute)
	o.pass(5, 12*time.Hour)
	o.newLink("heard")
	o.WantCount(1, `SELECT active FROM webhooks`)
	o.pass(1, 12*time.Hour)
	o.Owner.Get("webhooks").Has("data.0.active", false).Has("data.0.disabled_reason", "every attempt failed for 3 days")
	post.await(t, "has been turned off")
	apitest.Eventually(t, "three warnings", func() bool { return len(post.requests()) >= 4 })
	if mails := post.requests(); len(mails) != 4 || slices.ContainsFunc(mails, func(m received) bool { return strings.Contains(m.body, "hidden") }) {
		t.Errorf("want four mails without the path, got %v", mails)
	}
	o.WantCount(1, `SELECT count(*) FROM audit_events WHERE action = 'webhook.disabled'`)
	o.newLink("unheard")
	o.pass(1, 10*day)
	o.WantCount(31, countPending)

	// Old as they are, the deliveries outlast another outage.
	o.Owner.Put(path, object{"active": true}).Has("consecutive_failures", 0).Has("disabled_at", "null")
	o.pass(3, time.Hour)
	r.status.Store(200)
	o.Advance(time.Minute)
	o.AwaitCount(31, countDelivered)
}

func TestAQuietAccountKeepsItsWebhookThoughItsOneEventIsRefusedForDays(t *testing.T) {
	t.Parallel()
	for next, active := range map[string]bool{"plums": true, "sloes-again": false} {
		t.Run(next, func(t *testing.T) {
			o, r := start(t, allowPrivate), listen(t, 200)
			r.dislikes.Store("sloes")
			o.subscribe(r, "link.created")
			o.newLink("sloes")
			o.RunJob("webhooks")
			o.pass(4, day)
			o.WantCount(1, `SELECT active FROM webhooks`)
			o.newLink(next)
			o.pass(1, time.Second)
			o.Owner.Get("webhooks").Has("data.0.active", active)
			if active {
				o.WantCount(1, countDelivered)
			} else {
				o.WantCount(2, countPending)
			}
		})
	}
}

func TestDaysWithNoAttemptAreNotDaysOfFailure(t *testing.T) {
	o, r := start(t, allowPrivate), listen(t, 502)
	o.subscribe(r, "link.created")
	o.queue(30)
	o.RunJob("webhooks")
	o.pass(1, 4*day)
	o.WantCount(1, `SELECT active FROM webhooks`)
}

func TestAnEventThatTheReceiverRefusesFailsAloneAfterDays(t *testing.T) {
	testenv.Slow(t, "waits for real timers")
	o, r := start(t, allowPrivate), listen(t, 200)
	r.dislikes.Store("sloes")
	path, _ := o.subscribe(r, "link.created")
	o.newLink("sloes")
	o.RunJob("webhooks")
	o.Advance(time.Second)
	o.newLink("plums")
	o.AwaitCount(1, countDelivered)
	o.pass(6, time.Hour)
	o.WantCount(1, `SELECT attempt <= 7 FROM webhook_deliveries WHERE status = 'pending'`)
	o.pass(5, 12*time.Hour)
	o.WantCount(1, countPending)
	o.pass(1, 12*time.Hour)
	log := o.Owner.Get(path+"/deliveries").Has("data.1.status", "failed").Has("data.1.http_status", 500)
	o.WantCount(1, `SELECT active FROM webhooks`)

	r.dislikes.Store("quinces")
	o.Owner.Post("webhook-deliveries/"+log.Field("data.1.id")+"/resend", nil).Want(200).Has("status", "delivered")
	o.Owner.Get("webhooks").Has("data.0.consecutive_failures", 0)
}

func TestRefusedEventsHoldUpNoNewOne(t *testing.T) {
	o, r := start(t, allowPrivate), listen(t, 200)
	r.dislikes.Store(`"data":{}`)
	o.subscribe(r, "link.created")
	o.queue(100)
	o.RunJob("webhooks")
	o.pass(1, time.Hour)
	o.newLink("plums")
	o.pass(1, time.Second)
	o.WantCount(1, countDelivered)
}

func TestDeliveriesThatWaitAMonthAreDeletedAndAudited(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, r := start(t, allowPrivate), listen(t, 200)
	path, _ := o.subscribe(r, "link.created")
	o.Owner.Put(path, object{"active": false}).Want(200)
	o.queue(7)
	o.Advance(29 * day)
	o.RunJob("daily")
	o.WantCount(7, countPending)
	o.Advance(2 * day)
	o.RunJob("daily")
	o.WantCount(0, countPending)
	o.WantCount(1, `SELECT count(*) FROM audit_events WHERE action = 'webhook.deliveries_expired' AND instr(changes, '7')`)
}

func TestTheQueuesOfADeletedAppGoInSlices(t *testing.T) {
	o := start(t)
	for range 3 {
		o.Owner.Post("webhooks", object{"url": "https://hooks.example", "app_id": o.AppID, "active": false}).Want(201)
	}
	o.queue(400)
	if _, err := o.Commands.DeleteApp(t.Context(), change.Change{Actor: change.Operator.In(o.ID), Key: o.AppID}); err != nil {
		t.Fatal(err)
	}
	o.AwaitCount(0, `SELECT count(*) FROM webhook_deliveries`)
	o.WantCount(1, `SELECT seq >= 3 FROM sqlite_sequence WHERE name = 'backlog'`)
}
