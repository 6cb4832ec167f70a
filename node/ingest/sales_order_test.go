package ingest_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tapline/node/decisions/appstore"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/revenue"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

const (
	oneDay = 24 * time.Hour
	month  = 30 * oneDay
)

// life is the reports of one subscription, and what it truly earned.
type life struct {
	*rand.Rand
	o        sdktest.Orchard
	arrivals []arrival
	net      money.Amount
	trials   int
}

func (l *life) maybe() bool { return l.IntN(2) == 0 }

func (l *life) add(a arrival) {
	l.arrivals = append(l.arrivals, slices.Repeat([]arrival{a}, 1+l.IntN(2))...)
}

func (l *life) notice(n ingest.Notice) {
	n.Notification.AccountID, n.Notification.AppID, n.Notification.ID = l.o.ID, l.o.AppID, storage.NewID()
	n.Notification.CreatedAt = l.o.Now()
	l.add(func(tx *storage.Tx) error { _, err := ingest.ApplyNotice(tx, n); return err })
}

func (l *life) fromApple(kind, subtype storage.Text, at storage.Time, t appstore.Transaction) {
	n := appstore.Notification{Type: kind, Subtype: subtype, Transaction: &t}
	entry := revenue.Entry{Store: activity.AppStore, Type: kind, TransactionID: t.ID}
	l.notice(ingest.Notice{Notification: revenue.Notification{Effect: n.Effect(), SentAt: at, Entry: entry}, Sale: n.Sale()})
}

func (l *life) fromPlay(effect, orderID storage.Text, at storage.Time, news revenue.PlayToken) {
	entry := revenue.Entry{Store: activity.Play, TransactionID: orderID}
	n := revenue.Notification{Effect: effect, SentAt: at, PurchaseToken: "token", Entry: entry}
	l.notice(ingest.Notice{Notification: n, Token: news})
}

func (l *life) fromApp(at storage.Time, report activity.EventReport) {
	report.ID, report.Type, report.CustomerID = storage.NewID(), activity.Conversion, "ada"
	batch := ingest.Batch{AccountID: l.o.ID, Received: at, DeviceID: "phone", Items: []ingest.Item{{Report: report}}}
	l.add(func(tx *storage.Tx) error { return ingest.ApplyBatch(tx, batch) })
}

func (l *life) fromRevenueCat(kind storage.Text, at storage.Time, report activity.EventReport) {
	report.TransactionType, report.At, report.CustomerID, report.Environment = kind, at, "ada", activity.Production
	if kind != activity.Purchase {
		report.Terms.AsOf = at
	}
	sale := ingest.Sale{AccountID: l.o.ID, ReportedBy: activity.ReportedByRevenueCat, Report: report}
	l.add(func(tx *storage.Tx) error { _, err := ingest.RecordSale(tx, sale); return err })
}

func priced(store, id, original storage.Text, amount money.Amount) activity.EventReport {
	return activity.EventReport{
		TransactionType: activity.Purchase, Store: store, TransactionID: id, OriginalTransactionID: original,
		Revenue: &amount, Currency: "EUR",
	}
}

func signed(t appstore.Transaction) activity.EventReport {
	report := activity.EventReport{TransactionType: activity.Purchase}
	t.Confirm(&report)
	return report
}

func transaction(claims map[string]any) (t appstore.Transaction) {
	if err := json.Unmarshal(testenv.Must(json.Marshal(claims)), &t); err != nil {
		panic(err)
	}
	return t
}

// onApple plays five periods. Each but a trial can be refunded, and that be reversed, or be cut short by an upgrade.
func (l *life) onApple(starts storage.Time) {
	kind, subtype, level := storage.Text("SUBSCRIBED"), storage.Text(""), 1
	for i := range 5 {
		id, price, isTrial := storage.Text(fmt.Sprint("t", i)), money.Amount(3*level)*money.Unit, i == 0 && l.maybe()
		claims := map[string]any{
			"transactionId": id, "originalTransactionId": "t0", "productId": fmt.Sprint("level", level), "currency": "EUR",
			"environment": "Production", "purchaseDate": int64(starts), "expiresDate": int64(starts.Add(month)),
		}
		if isTrial {
			price, claims["offerDiscountType"], l.trials = 0, "FREE_TRIAL", 1
		}
		claims["price"] = int64(price / 1000)
		if l.maybe() {
			l.fromApple(kind, subtype, starts, transaction(claims))
		} else {
			l.fromApp(starts.Add(time.Second), signed(transaction(claims)))
		}
		if l.maybe() {
			l.fromApp(starts.Add(time.Minute), priced("", id, "t0", 99*money.Unit))
		}
		if l.maybe() {
			l.fromRevenueCat(activity.Purchase, starts, priced(activity.AppStore, id, "t0", price+1))
		}
		var refunded money.Amount
		if !isTrial && l.IntN(3) == 0 {
			refunded = l.refundOnApple(claims, starts.Add(oneDay), price)
		}
		if kind, subtype = "DID_RENEW", ""; i < 4 && l.IntN(3) == 0 {
			kind, subtype, level, starts = "OFFER_REDEEMED", "UPGRADE", level+1, starts.Add(month/3)
			if refunded == 0 {
				refunded = price * 2 / 3
			}
		} else {
			starts = starts.Add(month)
		}
		l.net += price - refunded
	}
}

func (l *life) refundOnApple(claims map[string]any, at storage.Time, price money.Amount) (refunded money.Amount) {
	paid := transaction(claims)
	claims["revocationDate"], claims["revocationPercentage"] = int64(at), 50_000
	if l.maybe() {
		l.fromApple("REFUND", "", at.Add(time.Second), transaction(claims))
	} else {
		l.fromApp(at.Add(3*oneDay), signed(transaction(claims)))
	}
	if l.maybe() {
		l.fromRevenueCat(activity.Refund, at.Add(time.Minute), priced(activity.AppStore, paid.ID, "t0", price))
	}
	if l.maybe() {
		return price / 2
	}
	l.fromApple("REFUND_REVERSED", "", at.Add(oneDay), paid)
	if l.maybe() {
		return 0
	}
	claims["revocationDate"], claims["revocationPercentage"] = int64(at.Add(2*oneDay)), 100_000
	l.fromApple("REFUND", "", at.Add(2*oneDay), transaction(claims))
	return price
}

// onPlay plays up to four orders, of which some are never reported, and then revokes the last.
func (l *life) onPlay(starts storage.Time) {
	isTest := l.IntN(5) == 0
	l.fromPlay(activity.Purchase, "", starts, revenue.PlayToken{IsTest: isTest})
	var id storage.Text
	var last money.Amount
	for i := range 1 + l.IntN(4) {
		if id, last = "GPA.1", 0; i > 0 {
			id, starts = storage.Text(fmt.Sprint("GPA.1..", i-1)), starts.Add(month)
			l.fromPlay("", "", starts, revenue.PlayToken{Renewals: 1, RenewedAt: starts})
		}
		if i == 0 || l.maybe() {
			last = 5 * money.Unit
			l.fromApp(starts.Add(time.Minute), priced(activity.Play, id, "token", last))
		}
		if l.maybe() {
			last = 4 * money.Unit
			l.fromRevenueCat(activity.Purchase, starts, priced(activity.Play, id, "GPA.1", last))
		}
		l.net += last
	}
	ends := starts.Add(oneDay)
	l.fromPlay(activity.Refund, "", ends, revenue.PlayToken{RevokedAt: ends})
	if l.maybe() {
		l.fromPlay(activity.Refund, id, ends, revenue.PlayToken{Voided: activity.RenewalNumber(id)})
	}
	if l.net -= last; isTest {
		l.net = 0
	}
}

func TestASubscriptionEarnsTheSameInAnyOrderOfItsReports(t *testing.T) {
	testenv.SlowLogic(t, "replays long random histories")
	first := sdktest.Start(t)
	began := first.Now().Add(-6 * month)
	for seed := range uint64(12) {
		var inOrder []string
		for shuffle := range uint64(4) {
			o := sdktest.Plant(t, first.Node, fmt.Sprintf("seed-%d-%d", seed, shuffle))
			l := &life{Rand: rand.New(rand.NewPCG(seed, 0)), o: o}
			[]func(storage.Time){l.onApple, l.onPlay}[seed%2](began)
			if shuffle > 0 {
				rand.New(rand.NewPCG(seed, shuffle)).Shuffle(len(l.arrivals), func(a, b int) {
					l.arrivals[a], l.arrivals[b] = l.arrivals[b], l.arrivals[a]
				})
			}
			for _, arrive := range l.arrivals {
				o.Write(arrive)
			}
			o.Want("sum(revenue_base * iif(transaction_type = 'refund', -1, 1)); count(trial)", "events", "",
				fmt.Sprintf("%d|%d", int64(l.net), 2*l.trials))
			got := o.Rows("transaction_id; transaction_type; created_at; revenue; trial; store; store_environment; "+
				"original_transaction_id; iif(transaction_type = 'purchase', customer_id, NULL); "+
				activity.ReporterSQL("events"), "events", "ORDER BY 1")
			if shuffle == 0 {
				inOrder = got
			} else if !slices.Equal(got, inOrder) {
				t.Fatalf("seed %d:\nonly in order: %q\nonly shuffled: %q", seed, without(inOrder, got), without(got, inOrder))
			}
		}
	}
}
