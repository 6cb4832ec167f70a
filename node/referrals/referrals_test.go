package referrals_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/testenv/pagetest"
	"tapline/testenv/sdktest"
)

type object = map[string]any

// program is an orchard in which ada has a referral link, and a webhook takes first payments.
type program struct {
	sdktest.Orchard
	link string
}

func start(t *testing.T) program {
	o := sdktest.Start(t, "WEBHOOK_ALLOW_PRIVATE=1")
	o.Owner.Post("webhooks", object{"url": o.URL + "/healthz", "events": []string{"referral.paid"}}).Want(http.StatusCreated)
	o.Owner.Put("apps/"+o.AppID, object{"fraud_block_rules": []string{"referral_same_device"}}).Want(http.StatusOK)
	return program{o, o.SDK.Post("referral-links", object{"customer_id": "ada"}).Field("slug")}
}

// install is on a device that has its customer's name.
func (p program) install(customer string) {
	referrer := p.Tap(p.link)
	p.Advance(time.Minute)
	p.Install(customer, "", "install_referrer", referrer)
}

func (p program) send(device string, events ...string) {
	p.Send(device, "", events...)
	p.Settle()
}

func (p program) refer(customer string) {
	p.install(customer)
	p.send(customer, sdktest.Identify(customer))
}

func purchase(customer, transaction string) string {
	return fmt.Sprintf(`{"type":"conversion","revenue":5,"currency":"EUR","customer_id":%q,"transaction_id":%q}`, customer, transaction)
}

// sell records a purchase of 5 euros as the stores, RevenueCat and Stripe do.
func (p program) sell(customer, transaction storage.Text, change func(*activity.EventReport)) {
	report := activity.EventReport{
		CustomerID: customer, TransactionID: transaction, TransactionType: activity.Purchase, Store: activity.Stripe,
		Revenue: new(5 * money.Unit), Currency: "EUR",
	}
	if change != nil {
		change(&report)
	}
	p.Write(func(tx *storage.Tx) error {
		_, err := ingest.RecordSale(tx, ingest.Sale{AccountID: p.ID, ReportedBy: activity.ReportedByStripe, Report: report})
		return err
	})
}

func (p program) wantAnnounced(customer string, transactions ...string) {
	p.T.Helper()
	p.Want("data ->> '$.payment.transaction_id'", "webhook_deliveries", "AND customer_id = '"+customer+"'", transactions...)
}

func (p program) wantListed(query string, referees ...string) string {
	p.T.Helper()
	var page struct {
		Data []struct {
			Referee string `json:"referee_customer_id"`
		}
		Next string `json:"next_cursor"`
	}
	p.Owner.Get("referrals?" + query).Want(http.StatusOK).Decode(&page)
	var got []string
	for _, referral := range page.Data {
		got = append(got, referral.Referee)
	}
	if fmt.Sprint(got) != fmt.Sprint(referees) {
		p.T.Errorf("%s lists %q, want %q", query, got, referees)
	}
	return page.Next
}

func TestAFirstPaymentIsAnnouncedOnceInEveryOrder(t *testing.T) {
	p := start(t)
	for source, pay := range map[string]func(string){
		"app":    func(c string) { p.send(c, purchase("", c+"-1")) },
		"server": func(c string) { p.send("", purchase(c, c+"-1")) },
		"store":  func(c string) { p.sell(storage.Text(c), storage.Text(c+"-1"), nil) },
	} {
		steps := map[rune]func(string){'i': p.install, 's': func(c string) { p.send(c, sdktest.Identify(c)) }, 'p': pay}
		for order := range strings.FieldsSeq("isp ips sip spi pis psi") {
			customer := source + "-" + order
			for _, step := range order {
				steps[step](customer)
			}
			p.wantAnnounced(customer, customer+"-1")
			p.sell(storage.Text(customer), storage.Text(customer+"-1"), nil)
			p.sell(storage.Text(customer), storage.Text(customer+"-2"), nil)
			p.wantAnnounced(customer, customer+"-1")
		}
	}
	p.wantListed("paid=false")
}

func TestWhatIsNoFirstPayment(t *testing.T) {
	p := start(t)
	p.refer("bo")
	p.sell("bo", "trial", func(r *activity.EventReport) { r.Trial, r.Revenue = activity.TrialStarted, new(money.Amount) })
	p.sell("bo", "test", func(r *activity.EventReport) { r.Environment = activity.Sandbox })
	p.sell("bo", "refund", func(r *activity.EventReport) { r.TransactionType = activity.Refund })
	p.send("bo", `{"type":"conversion"}`, `{"type":"lead"}`)
	p.wantAnnounced("bo")
	p.wantListed("paid=true")
	p.sell("bo", "real", nil)
	p.wantAnnounced("bo", "real")

	p.send("cy", sdktest.Identify("ada"))
	p.refer("cy")
	p.sell("cy", "rejected", nil)
	p.wantAnnounced("cy")
	p.wantListed("paid=true&status=rejected", "cy")

	p.refer("di")
	p.send("di", purchase("di", "corrected"))
	p.sell("di", "corrected", func(r *activity.EventReport) { r.Environment = activity.Sandbox })
	p.wantListed("paid=false", "di")
	p.sell("di", "later", nil)
	p.wantAnnounced("di", "corrected")
	p.wantListed("paid=false")
}

func TestARenewalAfterAnUpgradeIsNoNews(t *testing.T) {
	p := start(t)
	p.refer("bo")
	p.sell("bo", "first", nil)
	paidAt := p.Owner.Get("referrals").Field("data.0.first_paid_at")
	p.Exec(`DELETE FROM first_payments`)
	p.Exec(`DELETE FROM webhook_deliveries`)
	p.Owner.Get("referrals?paid=true").Has("data.0.first_paid_at", paidAt)
	p.Advance(time.Hour)
	p.sell("bo", "renewal", nil)
	p.wantAnnounced("bo")

	p.Exec(`UPDATE events SET customer_id = NULL`) // as retention does
	p.sell("bo", "another", nil)
	p.wantAnnounced("bo")
	p.Owner.Get("referrals").Has("data.0.first_paid_at", paidAt)
}

func TestErasureReachesAFirstPayment(t *testing.T) {
	p := start(t)
	for _, customer := range []string{"bo", "cy"} {
		p.refer(customer)
		p.send(customer, purchase(customer, customer+"-1"))
	}
	p.Owner.Delete("customers/bo").Want(http.StatusOK)
	p.Want("customer_id", "first_payments", "", "cy")
	p.Want("customer_id", "webhook_deliveries", "", "cy")
	p.Owner.Delete("customers/ada").Want(http.StatusOK)
	p.Want("customer_id", "webhook_deliveries", "")
	p.wantListed("")
}

func TestReferralsAreFilteredAndPaged(t *testing.T) {
	p := start(t)
	p.refer("bo")
	p.send("cy", sdktest.Identify("ada"))
	p.refer("cy")
	p.link = "pears?dec_referrer=eve"
	p.refer("di")
	p.sell("bo", "1", nil)

	p.Owner.Get("referrals").Has("data.1.referrer_customer_id", "ada").Has("data.1.blocked_by", `["referral_same_device"]`).
		Has("data.0.slug", "pears").Has("data.0.first_paid_at", "null")
	if last := p.wantListed("limit=2&cursor="+p.wantListed("limit=2", "di", "cy"), "bo"); last != "" {
		t.Errorf("the last page has the cursor %q", last)
	}
	p.wantListed("referrer_customer_id=ada", "cy", "bo")
	p.wantListed("referee_customer_id=di", "di")
	p.wantListed("link=pears", "di")
	p.wantListed("status=converted&paid=false", "di")
	p.wantListed("flagged=true", "cy")
	p.Owner.Get("referrals?paid=maybe").WantInvalid("paid")
	p.Owner.Get("referrals?status=paid").WantInvalid("status")
	p.NewAccount("rival").Owner.Get("referrals").Has("data", "[]")

	page := pagetest.Enter(t, p.Node, auth.Recipient{Username: "orchard"}).Get("/dashboard/orchard/referrals?q=ada&paid=false").Body
	if !strings.Contains(page, "customers/cy") || strings.Contains(page, "customers/bo") || strings.Contains(page, "customers/di") {
		t.Errorf("the page should list only cy:\n%s", page)
	}
}
