package reporttest

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"testing"
	"time"

	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/codec"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/testenv"
)

// PerEuro is what addRates stores.
var PerEuro = map[string]money.Amount{"EUR": 1, "USD": 2, "JPY": 160}

// History is what an account's visitors do over some days, which is the same for every node with one seed.
// Installs are answered at once. Records wait until the test delivers them.
type History struct {
	Orchard
	random   *rand.Rand
	now      time.Time
	steps    int
	Waiting  []outbox.Record
	taps     []clicks.Tap
	Installs []string
	named    map[string]bool // by device and click id
	Clicks   int             // how many should be stored in the end
	Pause    time.Duration   // is added to each step
}

// BeginHistory starts a node. The same seed gives the same history.
func BeginHistory(t *testing.T, seed uint64, settings ...string) *History {
	testenv.Slow(t, "replays long random histories")
	h := &History{
		Orchard: Start(t, append(settings, "REENGAGEMENT_WINDOW_HOURS=12")...), random: rand.New(rand.NewPCG(seed, 0)),
		now: Began, named: map[string]bool{},
	}
	h.AddRates()
	h.addTap()
	return h
}

// Step moves the clock by an hour or so, and has something happen.
func (h *History) Step() {
	h.steps++
	// The seconds keep an install, which the running clock dates, off the exact edge of any window.
	h.now = h.now.Add(time.Duration(1+h.random.IntN(8))*15*time.Minute + 7*time.Second + h.Pause)
	h.SetClock(h.now)
	// A batch has one time, so one that began before the jump must end before a record can join it.
	h.Write(func(*storage.Tx) error { return nil })
	actions := []func(){
		h.addTap, h.addTap, h.addBot, h.addSDKClick, h.addInstall, h.addInstall,
		h.AddOpen, h.addEvents, h.addEvents, h.addEvents, h.addWebEvents,
	}
	actions[h.random.IntN(len(actions))]()
}

func (h *History) pick(values ...storage.Text) storage.Text {
	return values[h.random.IntN(len(values))]
}

func (h *History) aDevice() storage.Text {
	return storage.Text(fmt.Sprint("device", h.random.IntN(8)))
}

func (h *History) aLink() links.Link { return h.Link(string(h.pick("pears", "plums"))) }

func (h *History) aTap() clicks.Tap { return h.taps[max(0, len(h.taps)-1-h.random.IntN(3))] }

func (h *History) hold(kind uint8, value any) {
	payload, err := codec.Marshal(value)
	h.Check(err)
	h.Waiting = append(h.Waiting, outbox.Record{Kind: kind, Payload: payload})
}

// Deliver applies the first records that wait as one batch.
func (h *History) Deliver(count int) {
	h.Write(func(tx *storage.Tx) error { return h.Records.Apply(tx, h.Waiting[:count]) })
	h.Waiting = h.Waiting[count:]
}

// DeliverAtRandom leaves only so many records waiting, and sends the others in any order and any batches.
func (h *History) DeliverAtRandom(random *rand.Rand, leave int) {
	random.Shuffle(len(h.Waiting), reflect.Swapper(h.Waiting))
	for len(h.Waiting) > leave {
		h.Deliver(1 + random.IntN(min(6, len(h.Waiting)-leave)))
	}
}

func (h *History) newTap(source clicks.Source) clicks.Tap {
	at, link := storage.At(h.now), h.aLink()
	value := func(name storage.Text) storage.Text { return h.pick("", name+"1", name+"2") }
	tap := clicks.Tap{
		ID: h.ClickIDs.New(h.ID, at), AccountID: h.ID, ClickedAt: at, Source: source,
		LinkSeq: link.Seq, LinkSlug: link.Slug, LinkKind: links.Permanent,
		DeviceType: h.pick("android", "android", "ios", "desktop", ""), OS: value("os"), Browser: value("browser"),
		Lang: h.pick("", "de", "fr"), Referrer: h.pick("", "https://news.example"), RoutingRule: value("rule"),
		LinkParams: clicks.LinkParams{
			Campaign: string(value("campaign")), Adgroup: string(value("adgroup")), Creative: string(value("creative")),
			Network: string(h.pick("", "", clicks.Google)),
		},
		UTM: links.UTM{
			UTMSource: h.pick("", "Почта", "почта", "Facebook"), UTMMedium: value("medium"), UTMCampaign: value("utm"),
			UTMTerm: value("term"), UTMContent: value("content"),
		},
		Network: clicks.Network{
			IPHash: fmt.Append(nil, h.steps), Country: h.pick("", "DE", "FR"), Region: value("region"), City: value("city"),
		},
	}
	versions := [][2]*int64{{}, {new(int64(15))}, {new(int64(18)), new(int64(1))}}
	version := versions[h.random.IntN(len(versions))]
	tap.OSMajor, tap.OSMinor = version[0], version[1]
	h.Clicks++
	return tap
}

func (h *History) addTap() {
	tap := h.newTap(clicks.Web)
	h.taps = append(h.taps, tap)
	h.Waiting = append(h.Waiting, outbox.Record{Kind: core.TapRecord, Payload: tap.AppendRecord(nil)})
	for i := range h.random.IntN(4) {
		beacon := clicks.Beacon{ClickID: tap.ID, ReceivedAt: tap.ClickedAt + storage.Time(1+i), IPHash: tap.IPHash}
		if beacon.CTA = h.pick("", "cta_android", "cta_web"); beacon.CTA == "" {
			beacon.ScreenWidth = new(int64(400 + i))
		}
		h.hold(core.BeaconRecord, beacon)
	}
}

func (h *History) addBot() {
	agent := h.pick("facebookexternalhit/1.1", "curl/8.5.0")
	h.Visitor().With("User-Agent", string(agent)).Get("/r/" + h.Username + "/pears")
}

// addSDKClick is a link that opened the app, directly or after a tap.
func (h *History) addSDKClick() {
	click := ingest.SDKClick{Tap: h.aTap(), Open: clicks.Open{DeviceID: "opener"}}
	if click.Tap.Source = clicks.MobileApp; h.random.IntN(2) == 0 {
		click.Tap = h.newTap(clicks.MobileApp)
	}
	h.hold(core.SDKClickRecord, click)
}

func (h *History) addInstall() {
	report := object{
		"device_id": h.aDevice(), "install_attempt_id": fmt.Sprint("attempt-", h.steps), "os": h.pick("android", "android", "ios"),
		"app_version": h.pick("", "1.0", "2.0"), "install_state": h.pick("", "install", "install", "reinstall", "update"),
	}
	// A device that names a stored tap again is given its earlier install, which cannot wait for a late one.
	if tap := h.aTap(); h.random.IntN(4) > 0 && !h.named[fmt.Sprint(report["device_id"], tap.ID)] {
		report["install_referrer"], h.named[fmt.Sprint(report["device_id"], tap.ID)] = "dtg_click="+tap.ID, true
	} else {
		report["install_referrer"] = h.pick("", "gclid=abc", "utm_source=Facebook&utm_campaign=winter")
	}
	phone := h.SDK.With("X-Forwarded-For", fmt.Sprint("203.0.113.", h.steps))
	h.Installs = append(h.Installs, phone.Post("app-installs", report).Want(http.StatusOK).Field("install_id"))
}

// AddOpen holds an open of the app, to be delivered later.
func (h *History) AddOpen() {
	tap, at := h.aTap(), storage.At(h.now)
	open := activity.Open{
		ID: fmt.Sprint("open-", h.steps), AccountID: h.ID, CreatedAt: at, LinkSeq: tap.LinkSeq, Slug: tap.LinkSlug,
		ClickID: h.pick("", storage.Text(tap.ID)), DeviceID: h.aDevice(),
		OS: h.pick("", "iOS", "android"), AppVersion: h.pick("", "1.0", "2.0"),
	}
	h.hold(core.AppOpenRecord, open)
	ping := activity.Ping{AccountID: h.ID, Received: at, DeviceID: open.DeviceID, AppVersion: open.AppVersion}
	h.hold(core.DevicePingRecord, ping)
}

func (h *History) newBatch(types ...storage.Text) ingest.Batch {
	batch := ingest.Batch{AccountID: h.ID, Received: storage.At(h.now)}
	for i := range 1 + h.random.IntN(3) {
		id := fmt.Sprint("event-", h.steps, "-", i)
		report := activity.EventReport{ID: id, ClientEventID: storage.Text(id), Type: activity.EventType(h.pick(types...))}
		report.CustomerID = h.pick("ada", "bob", "eve")
		if report.Type == activity.Custom {
			report.Name = storage.Text(fmt.Sprint("level ", h.steps%3))
		}
		if report.Type == activity.Conversion {
			report.Currency, report.TransactionType = h.pick("EUR", "USD", "JPY"), h.pick("purchase", "purchase", "refund", "cancel")
			report.Revenue = new(money.Amount(1+h.random.IntN(9999)) * money.Unit / 100 * PerEuro[string(report.Currency)])
			// No two in a batch are of one subscription, since they would be received at the same moment.
			report.OriginalTransactionID = storage.Text(fmt.Sprint("subscription", i))
			report.TransactionID = report.OriginalTransactionID + h.pick("", "-a", "-b", "-c", "-d", "-e")
			if report.TransactionType == activity.Purchase && h.steps%5 == 0 {
				report.Revenue, report.Trial, report.TransactionID = new(money.Amount), activity.TrialStarted, storage.Text(id)
			} else if h.steps%2 == 0 {
				report.Proceeds = new(*report.Revenue / 2)
			}
		}
		batch.Items = append(batch.Items, ingest.Item{Report: report})
	}
	return batch
}

func (h *History) addEvents() {
	batch := h.newBatch("identify", "lead", "custom", "conversion", "conversion")
	if batch.DeviceID = h.aDevice(); len(h.Installs) > 0 && h.random.IntN(2) == 0 {
		batch.InstallID = storage.Text(h.Installs[h.random.IntN(len(h.Installs))])
	}
	if tap, item := h.aTap(), &batch.Items[0]; h.random.IntN(3) == 0 {
		item.OpenSlug, item.OpenClickID = storage.Text(tap.LinkSlug), h.pick("", storage.Text(tap.ID))
		item.OpenAt = batch.Received.Add(-time.Duration(h.random.IntN(24)) * time.Hour)
	}
	for range 1 + h.random.IntN(2) { // a sender that missed the answer repeats itself
		h.hold(core.EventsRecord, batch)
	}
}

func (h *History) addWebEvents() {
	web := ingest.WebBatch{Batch: h.newBatch("lead", "conversion"), ClickID: h.pick("", storage.Text(h.aTap().ID))}
	h.hold(core.WebEventsRecord, web)
}
