package appstore

import (
	"cmp"
	"errors"
	"strings"

	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

const (
	priceUnit = money.Unit / 1000 // in every currency
	wholeSale = 100_000           // in thousandths of a percent
)

// Transaction is one purchase or renewal.
type Transaction struct {
	ID              storage.Text `json:"transactionId"`
	OriginalID      storage.Text `json:"originalTransactionId"`
	BundleID        storage.Text `json:"bundleId"`
	ProductID       storage.Text `json:"productId"`
	ProductType     string       `json:"type"`
	Environment     storage.Text `json:"environment"`
	Ownership       string       `json:"inAppOwnershipType"`
	Quantity        *int64       `json:"quantity"`
	Price           *int64       `json:"price"` // of the whole quantity
	Currency        storage.Text `json:"currency"`
	RefundedPortion *int64       `json:"revocationPercentage"`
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
func (t Transaction) IsShared() bool { return t.Ownership == "FAMILY_SHARED" }

// Confirm writes what Apple says over a conversion, which has its transaction type.
func (t Transaction) Confirm(report *activity.EventReport) {
	report.Store, report.Environment = activity.AppStore, t.Environment
	report.TransactionID, report.OriginalTransactionID = t.ID, t.OriginalID
	report.ProductID, report.Quantity = cmp.Or(t.ProductID, report.ProductID), cmp.Or(t.Quantity, report.Quantity)
	if strings.HasSuffix(t.ProductType, "Subscription") {
		report.PurchaseType = "subscription"
	} else if t.ProductType != "" {
		report.PurchaseType = "one_time"
	}
	if t.Price == nil || t.Currency == "" || report.TransactionType == activity.Cancel {
		return
	}
	amount := money.Amount(*t.Price) * priceUnit
	if t.IsShared() {
		amount = 0
	} else if report.TransactionType == activity.Refund && t.RefundedPortion != nil {
		amount = amount.Scale(decimal.NewFromInt(max(0, min(*t.RefundedPortion, wholeSale))), decimal.NewFromInt(wholeSale))
	}
	report.Revenue, report.Currency = &amount, t.Currency
}
