package reports_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/jobruns"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const day = 24 * time.Hour

// Two days after the clocks in New York went forward.
var began = time.Date(2030, 3, 12, 15, 1, 0, 0, time.UTC)

type object = map[string]any

// orchard is a node with one account, one app and the links pears and plums.
// Its jobs run only when the test says.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t     testing.TB
	appID string
}

func start(t testing.TB, settings ...string) orchard {
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0", "HOURLY_CRON=0 0 29 2 *", "DAILY_CRON=0 0 29 2 *")...)
	n.SetClock(began.AddDate(-1, 0, 0))
	o := orchard{Node: n, Account: n.NewAccount("orchard"), t: t}
	o.appID = o.Owner.Post("apps", apitest.App).Want(http.StatusCreated).Field("id")
	for _, slug := range []string{"pears", "plums"} {
		o.Owner.Post("links", object{"slug": slug, "campaign": "all " + slug}).Want(http.StatusCreated)
	}
	n.SetClock(began)
	return o
}

func (o orchard) link(slug string) links.Link {
	link, err := links.BySlug(o.DB.Reader(o.t.Context()), o.ID, slug)
	o.check(err)
	return link
}

func (o orchard) check(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

// tap delivers an Android tap that a node answered at a time, and returns its id.
func (o orchard) tap(slug string, at time.Time, country storage.Text) string {
	tap := clicks.Tap{
		ID: o.ClickIDs.New(o.ID, storage.At(at)), AccountID: o.ID, ClickedAt: storage.At(at), LinkSeq: o.link(slug).Seq, LinkSlug: slug,
		LinkKind: links.Permanent, Source: clicks.Web, DeviceType: "android", LinkParams: clicks.LinkParams{Campaign: "spring"},
	}
	tap.Country = country
	o.check(ingest.Taps.Append(o.Outbox, &tap))
	return tap.ID
}

// install is credited to a click, or organic for "".
func (o orchard) install(device, clickID string) string {
	return o.SDK.Post("app-installs", object{"device_id": device, "os": "android", "app_version": "1.0", "install_referrer": "dtg_click=" + clickID}).
		Want(http.StatusOK).Field("install_id")
}

func (o orchard) send(install string, events ...object) apitest.Response {
	return o.Owner.Post("events", object{"install_id": install, "events": events}).Want(http.StatusOK)
}

func (o orchard) run(job string) jobruns.Run {
	o.t.Helper()
	o.Settle()
	run, err := o.Jobs.Run(o.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: job}})
	if o.check(err); run.Status != jobruns.Succeeded {
		o.t.Fatalf("%s: %+v", job, run)
	}
	return run
}

// addRates has a euro buy 2 dollars or 160 yen.
func (o orchard) addRates() {
	o.Write(func(tx *storage.Tx) error {
		return money.AddRates(tx, []money.Rate{{Currency: "EUR", Date: 1, Rate: "1"}, {Currency: "USD", Date: 1, Rate: "2"}, {Currency: "JPY", Date: 1, Rate: "160"}})
	})
}

func (o orchard) state() reports.RollupState {
	o.Settle()
	state, err := reports.RollupStateOf(o.DB.Reader(o.t.Context()), o.ID)
	o.check(err)
	return state
}

func (o orchard) get(query string) apitest.Response {
	o.t.Helper()
	o.Settle()
	return o.Owner.Get("analytics?" + query).Want(http.StatusOK)
}

// want checks the rows of an answer, each written as its values with | between them.
func (o orchard) want(query string, want ...string) apitest.Response {
	o.t.Helper()
	answer := o.get(query)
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
		o.t.Errorf("%s:\n got %q\nwant %q", query, got, want)
	}
	return answer
}

func purchase(id int, amount any) object {
	return object{"type": "conversion", "revenue": amount, "transaction_id": fmt.Sprint("order-", id)}
}

func refund(id int, amount any) object {
	event := purchase(id, amount)
	event["transaction_type"] = "refund"
	return event
}
