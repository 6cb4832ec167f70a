package sdkapi_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const (
	home      = "203.0.113.7"
	elsewhere = "198.51.100.9"
	day       = 24 * time.Hour
)

type body = map[string]any

// What two phones report at their first launch.
var (
	pixel  = body{"os": "android", "os_version": "15", "language": "de_DE", "device_id": "pixel", "device_model": "Pixel 8", "connectivity_type": "wifi"}
	iphone = body{
		"os": "ios", "os_version": "18.1", "language": "de_DE", "device_id": "iphone", "device_model": "iPhone 16 Pro",
		"screen_width": "1206", "screen_height": "2622", "connectivity_type": "wifi",
	}
)

// oneNetwork puts every address in the same autonomous system.
type oneNetwork struct{}

func (oneNetwork) Locate(_ netip.Addr, into *clicks.Network) { into.ASN = new(int64(64500)) }

func startNode(t testing.TB) *nodetest.Node {
	n := nodetest.Start(t, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0", "ROOT_DOMAIN=links.example")
	n.Visitors.Locator = oneNetwork{}
	return n
}

// world is an account with an app and the links x and y. Many can share a node.
type world struct {
	*nodetest.Node
	nodetest.Account
	t     testing.TB
	appID string
}

var worlds atomic.Int64

func newWorld(t testing.TB, n *nodetest.Node) *world {
	w := &world{Node: n, Account: n.NewAccount(fmt.Sprint("orchard", worlds.Add(1))), t: t}
	w.Owner.T, w.SDK.T = t, t
	w.SDK = w.SDK.With("X-Forwarded-For", home)
	w.appID = w.Owner.Post("apps", apitest.App).Want(201).Field("id")
	for _, slug := range []string{"x", "y"} {
		w.Owner.Post("links", body{"slug": slug, "target": "https://shop.example/" + slug, "metadata": body{"fruit": slug}}).Want(201)
	}
	return w
}

func (w *world) configure(settings body) { w.Owner.Put("apps/"+w.appID, settings).Want(200) }

// newTap is a tap from home that no node has recorded yet.
func (w *world) newTap(slug string, age time.Duration, device clicks.Tap) clicks.Tap {
	tap := device
	tap.AccountID, tap.ClickedAt, tap.Source = w.ID, w.Now().Add(-age), clicks.Web
	tap.ID, tap.LinkSlug, tap.LinkKind = w.ClickIDs.New(w.ID, tap.ClickedAt), slug, links.Permanent
	tap.LinkSeq = nodetest.Rows[int64](w.Node, `SELECT seq FROM links WHERE user_id = ? AND slug = ?`, w.ID, slug)[0]
	tap.Network = w.Visitors.Describe(netip.MustParseAddr(cmp.Or(string(device.IPRaw), home)))
	return tap
}

func pixelTap() clicks.Tap {
	return clicks.Tap{DeviceType: "android", OSMajor: new(int64(15)), Lang: "de", DeviceModel: "pixel 8"}
}

func bareIPhoneTap() clicks.Tap {
	return clicks.Tap{DeviceType: "ios", OSMajor: new(int64(18)), Lang: "de"}
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) deliver(tap clicks.Tap) clicks.Tap {
	w.record(tap)
	w.Settle()
	return tap
}

func (w *world) tap(slug string, age time.Duration, device clicks.Tap) clicks.Tap {
	return w.deliver(w.newTap(slug, age, device))
}

func screenBeacon(tap clicks.Tap) clicks.Beacon {
	return clicks.Beacon{ClickID: tap.ID, ReceivedAt: tap.ClickedAt.Add(time.Second), IPHash: tap.IPHash, Profile: clicks.Profile{
		ScreenWidth: new(int64(402)), ScreenHeight: new(int64(874)), PixelRatio: new(3.0),
	}}
}

func (w *world) beacon(beacon clicks.Beacon) {
	w.must(ingest.Beacons.Append(w.Outbox, &beacon))
	w.Settle()
}

func (w *world) referrer(tap clicks.Tap) string {
	return "dtg_click=" + tap.ID + "&dtg_l=" + w.Username + "/" + tap.LinkSlug
}

func (w *world) copied(tap clicks.Tap) string {
	return "https://" + w.Username + ".links.example/" + tap.LinkSlug + "?dtg_click=" + tap.ID
}

func (w *world) install(parts ...body) apitest.Response {
	w.t.Helper()
	report := body{}
	for _, part := range parts {
		maps.Copy(report, part)
	}
	return w.SDK.Post("app-installs", report).Want(200)
}

func (w *world) claim(verdict apitest.Response, report body) apitest.Response {
	w.t.Helper()
	return w.SDK.Post("app-installs/"+verdict.Field("install_id")+"/claim", report).Want(200)
}

func (w *world) pull(verdict apitest.Response) apitest.Response {
	w.t.Helper()
	return w.SDK.Get("attribution?install_id=" + verdict.Field("install_id")).Want(200)
}

func (w *world) click(id string) clicks.Linked {
	w.t.Helper()
	w.Settle()
	click, err := clicks.ByID(w.DB.Reader(w.t.Context()), w.ID, id)
	w.must(err)
	return click
}

// stored checks an SQL expression on a verdict's row.
func (w *world) stored(verdict apitest.Response, expression string, want any) {
	w.t.Helper()
	got := nodetest.Rows[string](w.Node, `SELECT coalesce(CAST((`+expression+`) AS TEXT), 'null') FROM app_installs WHERE id = ?`, verdict.Field("install_id"))
	if got[0] != fmt.Sprint(want) {
		w.t.Errorf("%s is %s, want %v", expression, got[0], want)
	}
}

func (w *world) wantClicks(want int64) {
	w.t.Helper()
	rows, counted := w.Count(`SELECT count(*) FROM clicks WHERE user_id = ?`, w.ID), w.Count(`SELECT sum(click_count) FROM links WHERE user_id = ?`, w.ID)
	if rows != want || counted != want {
		w.t.Errorf("%d clicks stored and %d counted, want %d", rows, counted, want)
	}
}

func (w *world) credited(verdict apitest.Response, tap clicks.Tap, source, confidence string) apitest.Response {
	w.t.Helper()
	w.stored(verdict, "matched_click_id", tap.ID)
	return verdict.Has("matched", true).Has("type", "non-organic").Has("slug", tap.LinkSlug).Has("clicked_at", tap.ClickedAt).
		Has("match_source", source).Has("match_confidence", confidence).Has("routing.slug", tap.LinkSlug).Has("routing.confidence", confidence)
}

func (w *world) organic(verdict apitest.Response, confidence string, reason installs.Reason) apitest.Response {
	w.t.Helper()
	w.stored(verdict, "match_details ->> 'reason'", reason)
	return verdict.Has("matched", false).Has("type", "organic").Has("match_source", "null").Has("match_confidence", confidence).Has("routing", "null")
}

func (w *world) routed(verdict apitest.Response, tap clicks.Tap) apitest.Response {
	w.t.Helper()
	w.stored(verdict, "matched_click_id", "null")
	w.stored(verdict, "routing_click_id", tap.ID)
	return verdict.Has("matched", false).Has("match_confidence", "medium").Has("routing.slug", tap.LinkSlug).Has("routing.confidence", "medium")
}

func (w *world) exec(query string, args ...any) {
	w.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}

// run gives each case an account of its own on one node.
func run(t *testing.T, cases map[string]func(*world)) {
	t.Parallel()
	n := startNode(t)
	for name, test := range cases {
		t.Run(name, func(t *testing.T) { test(newWorld(t, n)) })
	}
}

// record is deliver without waiting.
func (w *world) record(tap clicks.Tap) { w.must(ingest.Taps.Append(w.Outbox, &tap)) }
