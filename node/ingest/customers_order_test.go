package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/codec"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

// journeys is what three customers do on several phones, a website and a server, two hours apart.
type journeys struct {
	sdktest.Orchard
	random    *rand.Rand
	at        storage.Time
	step      int
	installOn map[storage.Text]storage.Text
	arrivals  []arrival
}

func journeysOf(o sdktest.Orchard, seed uint64, began storage.Time) []arrival {
	j := &journeys{Orchard: o, random: rand.New(rand.NewPCG(seed, 0)), installOn: map[storage.Text]storage.Text{}}
	actions := []func(){j.install, j.install, j.identify, j.identify, j.visit, j.payInApp, j.payInApp, j.payOnServer}
	for j.step = range 50 {
		j.at = began.Add(time.Duration(j.step) * 2 * time.Hour)
		actions[j.random.IntN(len(actions))]()
	}
	return j.arrivals
}

func (j *journeys) pick(prefix string, n int) storage.Text {
	return storage.Text(fmt.Sprint(prefix, j.random.IntN(n)))
}

// tap was made up to a day before, and arrives at any time.
func (j *journeys) tap() clicks.Tap {
	link, err := links.BySlug(j.DB.Reader(j.T.Context()), j.ID, []string{"pears", "plums"}[j.random.IntN(2)])
	if err != nil {
		j.T.Fatal(err)
	}
	tap := clicks.Tap{
		ID: fmt.Sprint("tap", j.step, "@", j.ID), AccountID: j.ID, Source: clicks.Web, LinkSeq: link.Seq, LinkSlug: link.Slug,
		LinkKind: links.Permanent, ClickedAt: j.at.Add(-time.Duration(1+j.random.IntN(86400)) * time.Second),
	}
	j.arrivals = append(j.arrivals, j.record(core.TapRecord, tap.AppendRecord(nil)))
	return tap
}

func (j *journeys) record(kind uint8, payload []byte) arrival {
	return func(tx *storage.Tx) error {
		return j.Records.Apply(tx, []outbox.Record{{Kind: kind, Payload: payload}})
	}
}

// install is organic at first. A claim or a late tap can then give it a link, and Apple's answer a campaign.
func (j *journeys) install() {
	organic := installs.Install{ID: fmt.Sprint(j.step, "@", j.ID), AccountID: j.ID, CreatedAt: j.at, IsReinstall: j.random.IntN(5) == 0}
	organic.DeviceID, organic.OS = j.pick("device", 6), "android"
	j.installOn[organic.DeviceID] = storage.Text(organic.ID)
	settled, tapped := organic, func(*storage.Tx) error { return nil }
	switch j.random.IntN(4) {
	case 0:
		tap := j.tap()
		tapped = j.arrivals[len(j.arrivals)-1] // no verdict names a click that is not stored
		settled.Matched, settled.MatchSource, settled.MatchedClickID = true, j.pick("source", 2), storage.Text(tap.ID)
		settled.MatchedLinkSeq, settled.MatchedSlug = &tap.LinkSeq, storage.Text(tap.LinkSlug)
	case 1:
		settled.AdCampaignSeq = new(int64(j.step))
	}
	store := func(tx *storage.Tx, install installs.Install, replaces bool) error {
		stored, err := storage.Optional(installs.ByID(tx, j.ID, install.ID))
		if stored == nil && err == nil {
			_, err = storage.Insert(tx, "app_installs", install)
		} else if err == nil && replaces {
			install.Seq = stored.Seq
			err = installs.Save(tx, *stored, install)
		}
		if err != nil {
			return err
		}
		return ingest.InstallChanged(tx, j.ID, install.ID)
	}
	j.arrivals = append(j.arrivals, func(tx *storage.Tx) error { return store(tx, organic, false) }, func(tx *storage.Tx) error {
		if err := tapped(tx); err != nil {
			return err
		}
		return store(tx, settled, true)
	})
}

func (j *journeys) batch(report activity.EventReport) ingest.Batch {
	report.ID, report.ClientEventID = storage.NewID(), storage.Text(fmt.Sprint("event", j.step))
	return ingest.Batch{AccountID: j.ID, Received: j.at, Items: []ingest.Item{{Report: report}}}
}

func (j *journeys) send(batch ingest.Batch) {
	apply := func(tx *storage.Tx) error { return ingest.ApplyBatch(tx, batch) }
	j.arrivals = append(j.arrivals, slices.Repeat([]arrival{apply}, 1+j.random.IntN(2))...)
}

func (j *journeys) sendFromPhone(report activity.EventReport) {
	batch := j.batch(report)
	batch.DeviceID = j.pick("device", 6)
	if install := j.installOn[batch.DeviceID]; install != "" && j.random.IntN(3) > 0 {
		batch.InstallID, batch.DeviceID = install, []storage.Text{"", batch.DeviceID}[j.random.IntN(2)]
	}
	j.send(batch)
}

func (j *journeys) identify() {
	j.sendFromPhone(activity.EventReport{Type: activity.Identify, CustomerID: j.pick("customer", 3)})
}

func (j *journeys) visit() {
	report := activity.EventReport{Type: activity.Lead, CustomerID: j.pick("customer", 3)}
	if j.random.IntN(2) == 0 {
		report.Type, report.TransactionType, report.Revenue = activity.Conversion, activity.Purchase, new(money.Amount(j.step))
	}
	web := ingest.WebBatch{Batch: j.batch(report)}
	if j.random.IntN(2) == 0 {
		web.ClickID = storage.Text(j.tap().ID)
	}
	payload, err := codec.Marshal(web)
	if err != nil {
		j.T.Fatal(err)
	}
	j.arrivals = append(j.arrivals, j.record(core.WebEventsRecord, payload))
}

// payment is a first purchase, a renewal or a refund, which may name no customer.
func (j *journeys) payment() activity.EventReport {
	subscription := j.pick("subscription", 6)
	return activity.EventReport{
		Type: activity.Conversion, Revenue: new(money.Amount(j.step)), Currency: "EUR",
		TransactionID: storage.Text(fmt.Sprint(subscription, "-", j.step)), OriginalTransactionID: subscription,
		TransactionType: []storage.Text{activity.Purchase, activity.Purchase, activity.Refund}[j.random.IntN(3)],
		CustomerID:      []storage.Text{"", j.pick("customer", 3), j.pick("customer", 3)}[j.random.IntN(3)],
	}
}

func (j *journeys) payInApp() { j.sendFromPhone(j.payment()) }

func (j *journeys) payOnServer() {
	batch := j.batch(j.payment())
	batch.ReportedBy = activity.ReportedByServer
	j.send(batch)
}

func credits(o sdktest.Orchard) []string {
	id := func(column string) string { return fmt.Sprintf("; substr(%s, 1, instr(%[1]s, '@'))", column) }
	origin := "; began_at; ad_campaign_seq; match_source; os" + id("matched_click_id")
	return slices.Concat(
		o.Rows("created_at; type; customer_id; customer_implied; by_customer; matched_slug; ad_campaign_seq"+
			id("install_id")+id("matched_click_id"), "events", "ORDER BY 1"),
		o.Rows("customer_id; touched_at; earned; first_install"+id("install_id")+origin, "customer_touches", "ORDER BY 1"),
		o.Rows("(SELECT created_at FROM events WHERE seq = event_seq); role"+origin, "event_origins", "ORDER BY 1"))
}

func TestCreditFollowsTheCustomerInAnyOrderOfArrival(t *testing.T) {
	testenv.SlowLogic(t, "replays long random histories")
	first := sdktest.Start(t)
	wantSameInAnyOrder(first, 8, first.Now().Add(-5*sdktest.Day), journeysOf, credits)
	for _, some := range []string{
		"events WHERE by_customer AND ad_campaign_seq", "events WHERE by_customer AND source = 'web'",
		"events WHERE customer_implied AND credit_basis != 'purchase'", "event_origins WHERE role = 'cohort'",
		"events WHERE NOT by_customer AND seq IN (SELECT event_seq FROM event_origins WHERE role = 'first')",
	} {
		if first.Count(`SELECT count(*) FROM `+some) == 0 {
			t.Errorf("the histories made no %s", some)
		}
	}
}
