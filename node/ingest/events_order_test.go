package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

type arrival = func(*storage.Tx) error

// arrivalsOf is the same for every account with one seed. Each arrival was received
// a second after the one before.
func arrivalsOf(o sdktest.Orchard, seed uint64, began storage.Time) (arrivals []arrival) {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(prefix string, n int) storage.Text { return storage.Text(fmt.Sprint(prefix, random.IntN(n))) }
	referralLink(o, "customer0")
	referral, err := links.ByReferrer(o.DB.Reader(o.T.Context()), o.ID, "customer0")
	if err != nil {
		o.T.Fatal(err)
	}
	installOn := map[storage.Text]storage.Text{}
	for i := range 60 {
		at, device, network := began.Add(time.Duration(i)*time.Second), pick("device", 5), []byte(pick("network", 3))
		switch kind := random.IntN(10); {
		case kind < 2 && installOn[device] == "":
			install := installs.Install{ID: fmt.Sprint(i, "@", o.ID), AccountID: o.ID, CreatedAt: at, IPHash: network,
				IsReinstall: random.IntN(5) == 0}
			install.DeviceID, installOn[device] = device, storage.Text(install.ID)
			if random.IntN(4) > 0 {
				install.Matched, install.MatchedLinkSeq, install.MatchedSlug = true, &referral.Seq, "referral"
			}
			arrivals = append(arrivals, func(tx *storage.Tx) error {
				if _, err := storage.Insert(tx, "app_installs", install); err != nil {
					return err
				}
				return ingest.InstallChanged(tx, o.ID, install.ID)
			})
		case kind == 2:
			open := activity.Open{ID: storage.NewID(), AccountID: o.ID, CreatedAt: at, LinkSeq: referral.Seq,
				Slug: "referral", DeviceID: device, IPHash: network}
			ping := activity.Ping{AccountID: o.ID, Received: at, DeviceID: device, AppVersion: pick("v", 9)}
			arrivals = append(arrivals,
				func(tx *storage.Tx) error { return ingest.ApplyOpens(tx, []activity.Open{open}) },
				func(tx *storage.Tx) error { return activity.AddPing(tx, ping) })
		default:
			item := ingest.Item{Report: activity.EventReport{ID: storage.NewID(), ClientEventID: storage.Text(fmt.Sprint("event", i)), SessionID: device}}
			switch report := &item.Report; kind {
			case 3, 4, 5:
				report.Type, report.CustomerID = activity.Identify, pick("customer", 6)
				item.Profile = []activity.Profile{{Name: pick("name", 99)}, {Email: pick("email", 99)}}[random.IntN(2)]
			case 6:
				report.Type, report.Name = activity.ScreenView, pick("screen", 99)
			default:
				subscription := pick("subscription", 2)
				report.Type, report.Revenue, report.Currency = activity.Conversion, new(money.Amount(i)), "EUR"
				report.TransactionID, report.OriginalTransactionID = pick(string(subscription)+"-", 4), subscription
				report.TransactionType = []storage.Text{activity.Purchase, activity.Purchase, activity.Refund}[random.IntN(3)]
			}
			sent := ingest.Batch{AccountID: o.ID, Received: at, DeviceID: device, Items: []ingest.Item{item}}
			if item.Report.Type != activity.ScreenView && random.IntN(2) == 0 {
				sent.InstallID = installOn[device]
			}
			apply := func(tx *storage.Tx) error { return ingest.ApplyBatch(tx, sent) }
			arrivals = append(arrivals, slices.Repeat([]arrival{apply}, 1+random.IntN(2))...)
		}
	}
	return arrivals
}

func everything(o sdktest.Orchard) []string {
	install := func(column string) string { return fmt.Sprintf("substr(%s, 1, instr(%[1]s, '@'))", column) }
	return slices.Concat(
		o.Rows("created_at; type; client_event_id; customer_id; revenue_base; credit_basis; matched_slug; "+install("install_id"), "events", "ORDER BY 1"),
		o.Rows("customer_id; created_at; updated_at; name; email; signed_up; "+install("first_install_id"), "customers", "ORDER BY 1"),
		o.Rows(referral+"; created_at; "+install("install_id"), "referrals", "ORDER BY 1"),
		o.Rows("session_id; started_at; customer_id; screen_count; screens", "app_sessions", "ORDER BY 1"),
		o.Rows("device_id; created_at; app_version", "device_days", "ORDER BY 1"),
		o.Rows("device_id; created_at", "app_opens", "ORDER BY 1"))
}

func TestAnyOrderOfArrivalEndsInTheSameRows(t *testing.T) {
	testenv.SlowLogic(t, "replays long random histories")
	first := sdktest.Start(t)
	wantSameInAnyOrder(first, 25, first.Now().Add(-time.Hour), arrivalsOf, everything)
	if n := first.Count(`SELECT count(DISTINCT coalesce(fraud_flags, '')) FROM referrals`); n < 3 {
		t.Errorf("the histories made only %d kinds of referral", n)
	}
}

func wantSameInAnyOrder(
	first sdktest.Orchard, seeds uint64, began storage.Time,
	arrivalsOf func(sdktest.Orchard, uint64, storage.Time) []arrival, everything func(sdktest.Orchard) []string,
) {
	t := first.T
	for seed := range seeds {
		var inOrder []string
		for shuffle := range uint64(3) {
			o := sdktest.Plant(t, first.Node, fmt.Sprintf("seed-%d-%d", seed, shuffle))
			arrivals := arrivalsOf(o, seed, began)
			if shuffle > 0 {
				rand.New(rand.NewPCG(seed, shuffle)).Shuffle(len(arrivals), func(a, b int) { arrivals[a], arrivals[b] = arrivals[b], arrivals[a] })
			}
			o.Write(func(tx *storage.Tx) error {
				for _, arrive := range arrivals {
					if err := arrive(tx); err != nil {
						return err
					}
				}
				return nil
			})
			if got := everything(o); shuffle == 0 {
				inOrder = got
			} else if !slices.Equal(got, inOrder) {
				t.Fatalf("seed %d:\nonly in order: %q\nonly shuffled: %q", seed, without(inOrder, got), without(got, inOrder))
			}
		}
	}
}

func without(rows, others []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(others, row) })
}

func TestARecordThatOutlivedTheTombstonesNamesNobody(t *testing.T) {
	o := sdktest.Start(t)
	install, received := o.Install("phone", "pears"), o.Now()
	pears, _ := links.BySlug(o.DB.Reader(t.Context()), o.ID, "pears")
	o.Advance(8*24*time.Hour + time.Minute)
	for _, err := range []error{
		ingest.Batches.Append(o.Outbox, &ingest.Batch{AccountID: o.ID, Received: received, DeviceID: "phone", IPRaw: "192.0.2.1", Items: []ingest.Item{
			{Report: activity.EventReport{ID: "1", Type: activity.Identify, CustomerID: "ada", Metadata: "{}"},
				Profile: activity.Profile{Name: "Ada"}},
			{Report: activity.EventReport{ID: "2", Type: activity.ScreenView, Name: "Home", SessionID: "run"}},
		}}),
		ingest.Opens.Append(o.Outbox, &activity.Open{ID: "3", AccountID: o.ID, CreatedAt: received, LinkSeq: pears.Seq, Slug: "pears", DeviceID: "phone", IPHash: []byte{1}}),
		ingest.Pings.Append(o.Outbox, &activity.Ping{AccountID: o.ID, Received: received, DeviceID: "phone"}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	o.Want("matched_slug; install_id; device_id; customer_id; ip_raw; metadata", "events", "", "pears|"+install+"||||")
	o.Want("slug; device_id; ip_hash", "app_opens", "", "pears||")
	for _, table := range []string{"customers", "app_sessions", "device_days"} {
		o.Want("count(*)", table, "", "0")
	}
}
