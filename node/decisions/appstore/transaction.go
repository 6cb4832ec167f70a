package appstore

import (
	"cmp"
	"errors"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

const (
	priceUnit = money.Unit / 1000 // in every currency
	wholeSale = 100_000           // in thousandths of a percent

	introductoryOffer = 1
)

// Transaction is one purchase or renewal.
type Transaction struct {
	ID          storage.Text `json:"transactionId"`
	OriginalID  storage.Text `json:"originalTransactionId"`
	BundleID    storage.Text `json:"bundleId"`
	ProductID   storage.Text `json:"productId"`
	ProductType string       `json:"type"`
	Environment storage.Text `json:"environment"`
	Ownership   string       `json:"inAppOwnershipType"`
	Quantity    *int64       `json:"quantity"`
	Price       *int64       `json:"price"` // of the whole quantity
	Currency    storage.Text `json:"currency"`
	Reason      string       `json:"transactionReason"`
	WasUpgraded bool         `json:"isUpgraded"`
	OfferType   int          `json:"offerType"`
	Discount    string       `json:"offerDiscountType"`

	PurchasedAt     millis `json:"purchaseDate"`
	ExpiresAt       millis `json:"expiresDate"`
	RevokedAt       millis `json:"revocationDate"`
	RevocationType  string `json:"revocationType"`
	RefundedPortion *int64 `json:"revocationPercentage"`
}

// millis is one of Apple's dates. Its StoreKit can write a fraction.
type millis float64

// time is zero for a date that is missing, or beyond any calendar.
func (m millis) time() storage.Time {
	const year9999 = 253_370_764_800_000
	if m < 0 || m > year9999 {
		return 0
	}
	return storage.Time(m)
}

// Transaction verifies a signed transaction.
func (v Verifier) Transaction(jws string) (t Transaction, err error) {
	switch err = v.open(jws, &t); {
	case err != nil:
		return t, err
	case t.ID == "":
		return t, errors.New("names no transaction")
	case t.Environment != activity.Production && t.Environment != activity.Sandbox:
		return t, errors.New("is from neither Production nor Sandbox")
	case t.Price != nil && (*t.Price < 0 || *t.Price > int64(money.Max/priceUnit)):
		return t, errors.New("has a price out of range")
	}
	return t, nil
}

// IsShared reports whether a relative of the buyer received it, and paid nothing.
func (t Transaction) IsShared() bool {
	return t.Ownership == "FAMILY_SHARED" || t.RevocationType == "FAMILY_REVOKE"
}

// isRefunded reports whether Apple has paid any of it back.
func (t Transaction) isRefunded() bool { return t.RevokedAt.time() != 0 && !t.IsShared() }

// Apple named no discount type before late 2023.
func (t Transaction) isFreeTrial() bool {
	isFree := t.Price != nil && *t.Price == 0
	return !t.IsShared() && (t.Discount == "FREE_TRIAL" || t.Discount == "" && t.OfferType == introductoryOffer && isFree)
}

// Confirm writes what Apple says over a conversion, which has its transaction type.
// A transaction that was refunded implies both its purchase and its refund.
func (t Transaction) Confirm(report *activity.EventReport) {
	sent := *report
	t.describe(report)
	if !t.isRefunded() || sent.TransactionType == revenue.Reversal {
		return
	}
	for _, kind := range []storage.Text{activity.Purchase, activity.Refund} {
		if kind == sent.TransactionType {
			continue
		}
		implied := activity.EventReport{TransactionType: kind}
		if kind == activity.Purchase {
			implied.Revenue, implied.Currency = sent.Revenue, sent.Currency
		}
		t.describe(&implied)
		report.Implied = append(report.Implied, implied)
	}
}

func (t Transaction) describe(report *activity.EventReport) {
	report.Store, report.Environment = activity.AppStore, t.Environment
	report.TransactionID, report.OriginalTransactionID = t.ID, t.OriginalID
	report.ProductID, report.Quantity = cmp.Or(t.ProductID, report.ProductID), cmp.Or(t.Quantity, report.Quantity)
	if strings.HasSuffix(t.ProductType, "Subscription") {
		report.PurchaseType = "subscription"
	} else if t.ProductType != "" {
		report.PurchaseType = "one_time"
	}
	switch report.TransactionType {
	case activity.Purchase:
		report.At = t.PurchasedAt.time()
		report.Terms = activity.Terms{
			Starts: report.At, Ends: t.ExpiresAt.time(), IsRenewal: t.Reason == "RENEWAL", WasUpgraded: t.WasUpgraded,
		}
		if t.isFreeTrial() {
			report.Trial = activity.TrialStarted
		}
		t.price(report, activity.InFull)
	case activity.Refund:
		report.At, report.Terms.AsOf = t.RevokedAt.time(), t.RevokedAt.time()
		share := activity.InFull
		if t.RefundedPortion != nil {
			share = activity.Share{Part: max(0, min(*t.RefundedPortion, wholeSale)), Whole: wholeSale}
		}
		if t.price(report, share); report.Revenue == nil {
			report.Terms.Share = share
		}
	}
}

// price leaves the sender's amount on a transaction that has none, as before late 2023.
func (t Transaction) price(report *activity.EventReport, share activity.Share) {
	switch {
	case t.Price != nil && t.Currency != "":
		report.Revenue, report.Currency = share.Of(new(money.Amount(*t.Price)*priceUnit)), t.Currency
	case report.Revenue == nil:
		return
	default:
		report.Terms.PricedBy = activity.ReportedByApp
	}
	if t.IsShared() || t.isFreeTrial() {
		report.Revenue, report.Terms.PricedBy = new(money.Amount), ""
	}
}
