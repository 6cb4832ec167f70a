package sdktest

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// Two addresses, and a day.
const (
	Home      = "203.0.113.7"
	Elsewhere = "198.51.100.9"
	Day       = 24 * time.Hour
)

// What two phones report at their first launch.
var (
	Pixel = object{"os": "android", "os_version": "15", "language": "de_DE", "device_id": "pixel",
		"device_model": "Pixel 8", "connectivity_type": "wifi"}
	IPhone = object{
		"os": "ios", "os_version": "18.1", "language": "de_DE", "device_id": "iphone", "device_model": "iPhone 16 Pro",
		"screen_width": "1206", "screen_height": "2622", "connectivity_type": "wifi",
	}
)

// oneNetwork puts every address in the same autonomous system.
type oneNetwork struct{}

func (oneNetwork) Locate(_ netip.Addr, into *clicks.Network) { into.ASN = new(int64(64500)) }

// StartNode returns a node for worlds, with no rate limits.
func StartNode(t testing.TB) *nodetest.Node {
	n := nodetest.Start(t, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0", "ROOT_DOMAIN=links.example")
	n.Visitors.Locator = oneNetwork{}
	return n
}

// World is an account with an app and the links x and y. Many can share a node.
type World struct {
	*nodetest.Node
	nodetest.Account
	T testing.TB

	tags string // the prefix that its SDK knows
}

var worlds atomic.Int64

// NewWorld adds a world to a node. Its SDK calls from Home.
func NewWorld(t testing.TB, n *nodetest.Node) *World {
	w := &World{Node: n, Account: n.NewAccount(fmt.Sprint("orchard", worlds.Add(1))), T: t, tags: "dtg_"}
	w.Owner.T, w.SDK.T = t, t
	w.SDK = w.SDK.With("X-Forwarded-For", Home)
	w.AppID = w.Owner.Post("apps", apitest.App).Want(201).Field("id")
	for _, slug := range []string{"x", "y"} {
		w.Owner.Post("links", object{"slug": slug, "target": "https://shop.example/" + slug, "metadata": object{"fruit": slug}}).Want(201)
	}
	return w
}

// Configure changes the app's settings.
func (w *World) Configure(settings object) { w.Owner.Put("apps/"+w.AppID, settings).Want(200) }

// NewTap is a tap from home that no node has recorded yet.
func (w *World) NewTap(slug string, age time.Duration, device clicks.Tap) clicks.Tap {
	tap := device
	tap.AccountID, tap.ClickedAt, tap.Source = w.ID, w.Now().Add(-age), clicks.Web
	tap.ID, tap.LinkSlug, tap.LinkKind = w.ClickIDs.New(w.ID, tap.ClickedAt), slug, links.Permanent
	tap.LinkSeq = nodetest.Rows[int64](w.Node, `SELECT seq FROM links WHERE user_id = ? AND slug = ?`, w.ID, slug)[0]
	tap.Network = w.Visitors.Describe(netip.MustParseAddr(cmp.Or(string(device.IPRaw), Home)))
	return tap
}

// PixelTap is what a tap tells of Pixel.
func PixelTap() clicks.Tap {
	return clicks.Tap{DeviceType: "android", OSMajor: new(int64(15)), Lang: "de", DeviceModel: "pixel 8"}
}

// BareIPhoneTap is what a tap tells of IPhone before its page reports the screen.
func BareIPhoneTap() clicks.Tap {
	return clicks.Tap{DeviceType: "ios", OSMajor: new(int64(18)), Lang: "de"}
}

// Must fails the test for an error.
func (w *World) Must(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Deliver records a tap, and waits until it is stored.
func (w *World) Deliver(tap clicks.Tap) clicks.Tap {
	w.Record(tap)
	w.Settle()
	return tap
}

// Tap delivers a NewTap.
func (w *World) Tap(slug string, age time.Duration, device clicks.Tap) clicks.Tap {
	return w.Deliver(w.NewTap(slug, age, device))
}

// ScreenBeacon is what a tap's page reports on IPhone.
func ScreenBeacon(tap clicks.Tap) clicks.Beacon {
	return clicks.Beacon{ClickID: tap.ID, ReceivedAt: tap.ClickedAt.Add(time.Second), IPHash: tap.IPHash, Profile: clicks.Profile{
		ScreenWidth: new(int64(402)), ScreenHeight: new(int64(874)), PixelRatio: new(3.0),
	}}
}

// Beacon records a beacon, and waits until it is stored.
func (w *World) Beacon(beacon clicks.Beacon) {
	w.Must(ingest.Beacons.Append(w.Outbox, &beacon))
	w.Settle()
}

// Referrer is what Play passes on after a tap.
func (w *World) Referrer(tap clicks.Tap) string {
	return w.tags + "click=" + tap.ID + "&" + w.tags + "l=" + w.Username + "/" + tap.LinkSlug
}

// Copied is what a tap's page puts on the clipboard.
func (w *World) Copied(tap clicks.Tap) string {
	return "https://" + w.Username + ".links.example/" + tap.LinkSlug + "?" + w.tags + "click=" + tap.ID
}

// Install reports a first launch, merged from parts, and returns the verdict.
func (w *World) Install(parts ...object) apitest.Response {
	w.T.Helper()
	report := object{}
	for _, part := range parts {
		maps.Copy(report, part)
	}
	return w.SDK.Post("app-installs", report).Want(200)
}

// Claim sends later evidence for a verdict's install.
func (w *World) Claim(verdict apitest.Response, report object) apitest.Response {
	w.T.Helper()
	return w.SDK.Post("app-installs/"+verdict.Field("install_id")+"/claim", report).Want(200)
}

// Pull asks for a verdict again.
func (w *World) Pull(verdict apitest.Response) apitest.Response {
	w.T.Helper()
	return w.SDK.Get("attribution?install_id=" + verdict.Field("install_id")).Want(200)
}

// Click settles, and reads a stored click.
func (w *World) Click(id string) clicks.Linked {
	w.T.Helper()
	w.Settle()
	click, err := clicks.ByID(w.DB.Reader(w.T.Context()), w.ID, id)
	w.Must(err)
	return click
}

// Run gives each case an account of its own on one node.
func Run(t *testing.T, cases map[string]func(*World)) {
	t.Parallel()
	n := StartNode(t)
	for name, test := range cases {
		t.Run(name, func(t *testing.T) { test(NewWorld(t, n)) })
	}
}

// Record is deliver without waiting.
func (w *World) Record(tap clicks.Tap) { w.Must(ingest.Taps.Append(w.Outbox, &tap)) }
