package webhooks

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

type referralPaidData struct {
	account
	Referral    referralFacts `json:"referral" jsonschema:"The signup of the customer who has paid."`
	Payment     paymentFacts  `json:"payment" jsonschema:"Their first payment."`
	ProcessedAt storage.Time  `json:"processed_at"`
}

type paymentFacts struct {
	EventID       string        `json:"event_id" jsonschema:"The id of its conversion, as in exports."`
	PaidAt        storage.Time  `json:"paid_at" openapi:"required" jsonschema:"Its date, which can be before the signup."`
	Revenue       *money.Amount `json:"revenue" jsonschema:"What was paid, in its own currency."`
	Currency      storage.Text  `json:"currency" jsonschema:"The ISO 4217 code of revenue."`
	ProductID     storage.Text  `json:"product_id" jsonschema:"What was bought. Null if nobody said."`
	TransactionID storage.Text  `json:"transaction_id" jsonschema:"The store's or your own id for it. Null if it has none."`
	ReportedBy    storage.Text  `json:"reported_by" jsonschema:"Who reported it. Anyone can send what an app or a website sends."`
}

func (referralPaidData) ComponentName() string { return "WebhookReferralPaidData" }
func (paymentFacts) ComponentName() string     { return "WebhookPayment" }

// QueueReferralPaid queues ReferralPaid. The caller sees to it that this happens once.
func QueueReferralPaid(tx *storage.Tx, r activity.Referral, e activity.Event) error {
	a, err := audienceOf(tx, r.AccountID, ReferralPaid)
	if a == nil {
		return err
	}
	link, err := linkBySeq(tx, &r.LinkSeq)
	if err != nil {
		return err
	}
	who := namedBy(&r)
	who.DeviceID, who.ClickID = e.DeviceID, e.WebClickID
	payment := paymentFacts{e.ID, e.CreatedAt, e.Revenue, e.Currency, e.ProductID, e.TransactionID, e.Reporter()}
	return a.tell(tx, link, who, referralPaidData{a.account(), factsOfReferral(&r), payment, tx.Now()})
}

func factsOfReferral(r *activity.Referral) referralFacts {
	return referralFacts{
		r.ID, r.ReferrerID, r.RefereeID, r.InstallID, r.MatchSource, r.MatchConfidence,
		orEmpty(r.FraudFlags), r.CreatedAt, linkName{Slug: r.LinkSlug},
	}
}

func namedBy(r *activity.Referral) named {
	return named{InstallID: storage.Text(r.InstallID), CustomerID: r.RefereeID, ReferrerID: r.ReferrerID}
}
