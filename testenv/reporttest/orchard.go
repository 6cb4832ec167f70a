// Package reporttest gives an account a dated history, and reads its figures and raw rows.
package reporttest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/jobruns"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type object = map[string]any

// Began is two days after the clocks in New York went forward.
var Began = time.Date(2030, 3, 12, 15, 1, 0, 0, time.UTC)

// Orchard is a node with one account, one app and the links pears and plums.
// Its jobs run only when the test says.
type Orchard struct {
	*nodetest.Node
	nodetest.Account
	T testing.TB
}

// Start returns an orchard that is a year old, with its clock at Began.
func Start(t testing.TB, settings ...string) Orchard {
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0")...)
	n.SetClock(Began.AddDate(-1, 0, 0))
	account := n.NewAccountWithApp("orchard", `{"slug":"pears","campaign":"all pears"}`, `{"slug":"plums","campaign":"all plums"}`)
	n.SetClock(Began)
	return Orchard{n, account, t}
}

// Link reads a link by its slug.
func (o Orchard) Link(slug string) links.Link {
	link, err := links.BySlug(o.DB.Reader(o.T.Context()), o.ID, slug)
	o.Check(err)
	return link
}

// Check fails the test for an error.
func (o Orchard) Check(err error) {
	o.T.Helper()
	if err != nil {
		o.T.Fatal(err)
	}
}

// Tap delivers an Android tap that a node answered at a time, and returns its id.
func (o Orchard) Tap(slug string, at time.Time, country storage.Text) string {
	tap := clicks.Tap{
		ID: o.ClickIDs.New(o.ID, storage.At(at)), AccountID: o.ID, ClickedAt: storage.At(at), LinkSeq: o.Link(slug).Seq, LinkSlug: slug,
		LinkKind: links.Permanent, Source: clicks.Web, DeviceType: "android", LinkParams: clicks.LinkParams{Campaign: "spring"},
	}
	tap.Country = country
	o.Check(ingest.Taps.Append(o.Outbox, &tap))
	return tap.ID
}

// Install is credited to a click, or organic for "".
func (o Orchard) Install(device, clickID string) string {
	return o.SDK.Post("app-installs", object{"device_id": device, "os": "android", "app_version": "1.0", "install_referrer": "dtg_click=" + clickID}).
		Want(http.StatusOK).Field("install_id")
}

// Send posts an install's events with the account key.
func (o Orchard) Send(install string, events ...object) apitest.Response {
	return o.Owner.Post("events", object{"install_id": install, "events": events}).Want(http.StatusOK)
}

// AddRates has a euro buy 2 dollars or 160 yen.
func (o Orchard) AddRates() {
	o.Write(func(tx *storage.Tx) error {
		return money.AddRates(tx, []money.Rate{{Currency: "EUR", Date: 1, Rate: "1"}, {Currency: "USD", Date: 1, Rate: "2"}, {Currency: "JPY", Date: 1, Rate: "160"}})
	})
}

// State is how far the account's rollups are built.
func (o Orchard) State() reports.RollupState {
	o.Settle()
	state, err := reports.RollupStateOf(o.DB.Reader(o.T.Context()), o.ID)
	o.Check(err)
	return state
}

// Get settles, and asks the analytics API.
func (o Orchard) Get(query string) apitest.Response {
	o.T.Helper()
	o.Settle()
	return o.Owner.Get("analytics?" + query).Want(http.StatusOK)
}

// Want checks the rows of an answer, each written as its values with | between them.
func (o Orchard) Want(query string, want ...string) apitest.Response {
	o.T.Helper()
	answer := o.Get(query)
	var got []string
	for row := range strings.SplitSeq(strings.Trim(answer.Field("data"), "[{}]"), "},{") {
		var values []string
		for pair := range strings.SplitSeq(row, ",") {
			_, value, _ := strings.Cut(pair, `":`)
			values = append(values, strings.Trim(value, `"`))
		}
		got = append(got, strings.Join(values, "|"))
	}
	if got = slices.DeleteFunc(got, func(row string) bool { return row == "" }); !slices.Equal(got, want) {
		o.T.Errorf("%s:\n got %q\nwant %q", query, got, want)
	}
	return answer
}

// Purchase is the event of a numbered order.
func Purchase(id int, amount any) map[string]any {
	return object{"type": "conversion", "revenue": amount, "transaction_id": fmt.Sprint("order-", id)}
}

// Refund is the event that takes back an amount of a Purchase.
func Refund(id int, amount any) map[string]any {
	event := Purchase(id, amount)
	event["transaction_type"] = "refund"
	return event
}

// Run settles, and then runs a job.
func (o Orchard) Run(job string) jobruns.Job {
	o.T.Helper()
	o.Settle()
	return o.RunJob(job)
}
